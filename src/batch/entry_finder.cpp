#include "batch/entry_finder.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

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

bool EntryFinder::catchUp(const EntrySpan& span) {
    if (std::exchange(revision_, span.revision) == span.revision) return true;
    scanned_ = 0;
    index_.forget();
    return false;
}

[[gnu::cold]] void EntryFinder::prepare(const SpanEntries& entries) {
    const EntrySpan& span = entries.span;
    if (span.isOneRecord || span.isRestless || (catchUp(span) && index_.isMade())) return;
    std::vector<simd::F32x4> boxes(span.range.count);
    for (uint32_t at = 0; at < boxes.size(); ++at) boxes[at] = boxToFind(entries, at);
    index_.make(boxes);
}

void EntryFinder::count(const SpanEntries& entries, uint32_t scanned) {
    scanned_ += scanned;
    entries.records.tables.work.scanned += scanned;
}

uint32_t EntryFinder::findLast(const SpanEntries& entries, const Box& area, uint32_t first,
                               uint32_t end) {
    const auto limits = std::bit_cast<simd::F32x4>(glm::vec4(area.high, -area.low));
    if (entries.span.isOneRecord)
        return first < end && simd::allLanes(boxToFind(entries, first) <= limits) ? first : kNone;

    catchUp(entries.span);
    const bool isPoint = area.low == area.high;
    if (isPoint && scanned_ > BandIndex::kScansToMake * entries.span.range.count) prepare(entries);
    if (isPoint && index_.isMade()) {
        return index_.findLast(area.low, first, end, [&](uint32_t at) {
            return simd::allLanes(boxToFind(entries, at) <= limits);
        });
    }
    uint32_t at = end;
    uint32_t skipped = 0;
    const RecordTables& tables = entries.records.tables;
    const uint32_t* list = &tables.entries[entries.span.range.first];
    const bool hasOnlyQuads = entries.span.quads == entries.span.range.count;
    while (at-- > first) {
        const auto box =
            hasOnlyQuads ? tables.boxOf(list[at] & entry::kAddress) : boxToFind(entries, at);
        if (simd::allLanes(box <= limits)) {
            count(entries, end - at - skipped);
            return at;
        }
        if (hasOnlyQuads) continue;
        const uint32_t alike = std::min(tables.stubsBefore(list[at]), at - first);
        at -= alike;
        skipped += alike;
    }
    count(entries, end - first - skipped);
    return kNone;
}

}  // namespace quadrille
