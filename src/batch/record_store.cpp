#include "batch/record_store.h"

#include "core/flag_scan.h"
#include "scene/placement.h"

namespace quadrille {
namespace {

constexpr uint32_t kGranule = RecordTables::kRecordGranule;
constexpr uint32_t kRow = gfx::Table::kWidth;

}  // namespace

RecordBlock& RecordStore::addBlock(Slot slot) {
    const uint32_t index = slot >> kBlockShift;
    if (index >= blocks_.size()) {
        offsets_.resize(index + 1);
        blocks_.resize(index + 1);
    }
    auto block = std::make_unique<RecordBlock>();
    const Slot base = index * kBlockSize;
    offsets_[index] = lease(block->records, kBlockSize, {base, false}) - base;
    return *(blocks_[index] = std::move(block));
}

uint32_t RecordStore::leaseRecords(Slot owner, Lease& records, uint32_t count) {
    return lease(records, count, {owner, true});
}

uint32_t RecordStore::lease(Lease& records, uint32_t count, Owner owner) {
    const uint32_t first = tables.leaseRecords(records, count);
    const uint32_t end = (first + count + kGranule - 1) / kGranule;
    if (end > owners_.size()) owners_.resize(end);
    for (uint32_t granule = first / kGranule; granule < end; ++granule) {
        owners_[granule] = owner;
        owner.first += owner.isOneNode ? 0 : kGranule;
    }
    return first;
}

Slot RecordStore::ownerOf(uint32_t record) const {
    const auto [first, isOneNode] = owners_[record / kGranule];
    return isOneNode ? first : first + record % kGranule;
}

Holdings& RecordStore::holdingsOf(Slot slot) {
    std::unique_ptr<Column<Holdings>>& holdings = blockOf(slot).holdings;
    if (!holdings) holdings = std::make_unique<Column<Holdings>>();
    return (*holdings)[slot];
}

void RecordStore::writeStale() {
    if (!hasStale_) return;
    for (Slot base = 0; const auto& block : blocks_) {
        if (block && block->hasStale) {
            uint8_t* flags = block->stale.items.data();
            const uint32_t record = block->records.first();
            forEachRun(flags, 0, kBlockSize, [&](uint32_t first, uint32_t end, uint8_t parts) {
                writeRun(base + first, base + end, record + first, parts);
            });
            block->stale.items = {};
            block->hasStale = false;
        }
        base += kBlockSize;
    }
    hasStale_ = false;
}

// Calls fill(index, done, out) for each attribute and each row that the records lie in.
template <class Fill>
void RecordStore::writeValues(uint32_t first, uint32_t count, Fill fill) {
    const uint32_t rows = tables.valueRows;
    tables.values.reserve((first + count + kRow - 1) / kRow * rows * kRow);
    for (uint32_t done = 0, length = 0; done < count; done += length) {
        const uint32_t record = first + done;
        length = std::min(count - done, kRow - record % kRow);
        for (uint32_t index = 0; index < rows; ++index) {
            const uint32_t address = (record / kRow * rows + index) * kRow + record % kRow;
            fill(index, done, std::span(tables.values.edit(address, length), length));
        }
    }
}

void RecordStore::measureScales(Slot first, Slot end, uint32_t record) {
    using namespace simd;
    const NodeBlock& b = nodes_.block(first);
    Reductions::Use* use = nullptr;
    for (Slot slot = first; slot < end; ++slot, ++record) {
        if (!b.image[slot]) continue;
        if (!use || use->image != b.image[slot]) use = &tables.reductions.useOf(b.image[slot]);
        // A step of one pixel crosses a side's length times the other axis's, over their area.
        const auto axes = load<F32x4>(&tables.axes[record]);
        const F32x4 squares = axes * axes;
        const F32x4 sides = pick<2, 3, 2, 3>(b.edges[slot]) - b.edges[slot];
        const F32x4 crossed =
            sides * sides * (pick<2, 0, 2, 0>(squares) + pick<3, 1, 3, 1>(squares));
        const float area = axes[0] * axes[3] - axes[1] * axes[2];
        const float most = std::max(crossed[0], crossed[1]);
        if (most > use->squaredShrink * area * area && area != 0)
            use->squaredShrink = most / (area * area);
    }
}

inline void RecordStore::writeRun(Slot first, Slot end, uint32_t record, uint8_t parts) {
    const uint32_t count = end - first;
    if (parts & stale::kPlacement) {
        glm::vec4* axes = parts & stale::kAxes ? tables.axes.edit(record, count) : nullptr;
        glm::vec2* origins = tables.origins.edit(record, count);
        fillPlacements(nodes_, first, end, origins, axes);
        for (Slot slot = first; roundsPixels && slot < end; ++slot)
            origins[slot - first] += roundingOf(nodes_, slot);
    }
    if (parts & stale::kScale) measureScales(first, end, record);
    if (parts & stale::kColor) fillColors(nodes_, first, end, tables.looks.edit(record, count));
    const ExtraBlock* extras = nodes_.block(first).extras.get();
    if (!(parts & stale::kValues) || !extras) return;
    writeValues(record, count, [&](uint32_t index, uint32_t done, std::span<float> out) {
        std::copy_n(&extras->values[index][first + done], out.size(), out.begin());
    });
}

void RecordStore::needValues(uint32_t count) {
    if (count <= tables.valueRows) return;
    // That moves every row.
    tables.valueRows = count;
    for (Slot base = 0; base < blocks_.size() * kBlockSize; base += kBlockSize) {
        if (blocks_[base >> kBlockShift]) markStale(base, base + kBlockSize, stale::kValues);
    }
}

void RecordStore::spreadValues(Slot slot, uint32_t first, uint32_t count) {
    const ExtraBlock& extras = *nodes_.block(slot).extras;
    writeValues(first, count, [&](uint32_t index, uint32_t, std::span<float> out) {
        std::ranges::fill(out, extras.values[index][slot]);
    });
}

}  // namespace quadrille
