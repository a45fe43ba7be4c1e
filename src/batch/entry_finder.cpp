#include "batch/entry_finder.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

constexpr uint32_t kScansToIndex = 8;

[[gnu::noinline]] simd::F32x4 boxToFind(const SpanEntries& entries, uint32_t at) {
    if (!entries.isRectangle(at)) {
        const Slot slot = entries.ownerOf(at);
        if (const std::optional<Box>& own = entries.nodes.renderData(slot).hitBounds) {
            const Box box = own->transformed(layerTransform(entries.nodes, slot));
            return std::bit_cast<simd::F32x4>(glm::vec4(box.low, -box.high));
        }
    }
    const RecordTables& tables = entries.records.tables;
    return tables.boxOf(tables.recordOf(entries[at]));
}

}  // namespace

Affine SpanEntries::placementOf(uint32_t index) const {
    const uint32_t record = records.tables.recordOf((*this)[index]);
    const glm::vec4 sides = records.tables.axes[record];
    return {{sides.x, sides.y}, {sides.z, sides.w}, glm::dvec2(records.tables.origins[record])};
}

int32_t EntryFinder::bandOf(float coordinate) const {
    const float band = std::floor(coordinate * bandsToUnit_);
    return band > -1e9F ? static_cast<int32_t>(std::min(band, 1e9F)) : -1'000'000'000;
}

[[gnu::cold]] void EntryFinder::index(const SpanEntries& entries) {
    const uint32_t count = entries.span.range.count;
    // Bands are twice as wide as the harmonic mean of the boxes, which a few backdrops do not move.
    float sized = 0;
    float sum = 0;
    for (uint32_t at = 0; at < count; ++at) {
        const simd::F32x4 box = boxToFind(entries, at);
        const float size = -(box[0] + box[1] + box[2] + box[3]);
        if (!(size > 0)) continue;
        sum += 1 / size;
        ++sized;
    }
    bandsToUnit_ = sum / std::max(sized, 1.0F);
    sets_.assign(size_t{2} * kBands * (count / 64 + 1), 0);
    words_ = count / 64 + 1;
    for (uint32_t at = 0; at < count; ++at) {
        const simd::F32x4 box = boxToFind(entries, at);
        for (uint32_t axis = 0; axis < 2; ++axis) {
            const int32_t low = bandOf(box[axis]);
            const int32_t high = std::min(bandOf(-box[axis + 2]), low + int32_t{kBands} - 1);
            for (int32_t band = low; band <= high; ++band)
                setOf(axis, band)[at / 64] |= uint64_t{1} << at % 64;
        }
    }
}

uint32_t EntryFinder::findLast(const SpanEntries& entries, const Box& area, uint32_t first,
                               uint32_t end) {
    const auto limits = std::bit_cast<simd::F32x4>(glm::vec4(area.high, -area.low));
    if (entries.span.isOneRecord)
        return first < end && simd::allLanes(boxToFind(entries, first) <= limits) ? first : kNone;

    const glm::vec2 point = area.low;
    const bool isPoint = area.low == area.high;
    if (std::exchange(revision_, entries.span.revision) != entries.span.revision)
        scanned_ = words_ = 0;
    if (isPoint && words_ == 0 && scanned_ > kScansToIndex * entries.span.range.count)
        index(entries);

    uint32_t at = end;
    if (isPoint && words_ > 0) {
        const uint64_t* column = setOf(0, bandOf(point.x));
        const uint64_t* row = setOf(1, bandOf(point.y));
        uint64_t below = (uint64_t{1} << end % 64) - 1;
        for (uint32_t word = end / 64 + 1; word-- > first / 64; below = UINT64_MAX) {
            for (uint64_t set = column[word] & row[word] & below; set != 0;) {
                const int bit = 63 - std::countl_zero(set);
                set ^= uint64_t{1} << bit;
                at = 64 * word + bit;
                if (at >= first && simd::allLanes(boxToFind(entries, at) <= limits)) return at;
            }
        }
        return kNone;
    }
    const RecordTables& tables = entries.records.tables;
    const uint32_t* list = &tables.entries[entries.span.range.first];
    const bool hasOnlyQuads = entries.span.quads == entries.span.range.count;
    while (at-- > first) {
        const auto box =
            hasOnlyQuads ? tables.boxOf(list[at] & entry::kAddress) : boxToFind(entries, at);
        if (!simd::allLanes(box <= limits)) continue;
        scanned_ += end - at;
        return at;
    }
    scanned_ += end - first;
    return kNone;
}

}  // namespace quadrille
