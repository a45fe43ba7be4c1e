#include "forward/entry_drawer.h"

#include "material/sprite_vertex.h"

namespace quadrille {

EntryDrawer::EntryDrawer(gfx::Device& device, RecordTables& tables, uint32_t quadsPerDraw)
    : tables_(tables),
      quadsPerDraw_(quadsPerDraw),
      unread_(device, gfx::VertexFormat(gfx::kUnitBytes4)),
      indices_(device),
      vertices_(device, {&unread_}) {}

// No shader reads the vertices. But desktop GL has no draws without attribute zero, and browsers
// are slow to make up for that.
void EntryDrawer::uploadQuads() {
    if (!unread_.reserve(size_t{4} * quadsPerDraw_)) return;
    std::vector<uint16_t> indices;
    appendQuadIndices(indices, quadsPerDraw_);
    indices_.replace(indices);
}

uint32_t EntryDrawer::asInstances(std::span<const EntryRange> ranges, gfx::DrawCall& call) {
    start(ranges);
    const uint32_t most = std::min(kPiece, quadsPerDraw_);
    pieces_.clear();
    while (!ranges_.empty()) {
        const EntryRange piece = take(most);
        if (piece.count == 0) continue;
        pieces_.push_back(piece.first);
        pieces_.push_back(piece.count);
    }
    call.vertices = &vertices_;
    call.indices = &indices_;
    call.count = most * kIndicesPerQuad;
    call.instances = static_cast<uint32_t>(pieces_.size() / 2);
    return tables_.writeEntries(copies_.add(), pieces_).first;
}

void EntryDrawer::start(std::span<const EntryRange> ranges) {
    uploadQuads();
    ranges_ = ranges;
    taken_ = 0;
}

bool EntryDrawer::next(gfx::DrawCall& call) {
    uint32_t quads = 0;
    for (pieceCount_ = 0; !ranges_.empty() && quads < quadsPerDraw_; ++pieceCount_)
        quads += addPiece(quads, std::min(kPiece, quadsPerDraw_ - quads));
    call.vertices = &vertices_;
    call.indices = &indices_;
    call.count = quads * kIndicesPerQuad;
    return quads > 0;
}

EntryRange EntryDrawer::take(uint32_t most) {
    if (ranges_.empty()) return {};
    const EntryRange range = ranges_.front();
    const EntryRange part{range.first + taken_, std::min(most, range.count - taken_)};
    taken_ += part.count;
    if (taken_ == range.count) {
        ranges_ = ranges_.subspan(1);
        taken_ = 0;
    }
    return part;
}

uint32_t EntryDrawer::addPiece(uint32_t firstQuad, uint32_t most) {
    EntryRange first = take(most);
    EntryRange second = take(most - first.count);
    uint32_t count = first.count + second.count;
    if (count < most && !ranges_.empty()) {
        std::array<uint32_t, kPiece> list;
        count = 0;
        const auto append = [&](EntryRange range) {
            for (uint32_t i = range.first; i < range.end(); ++i) list[count++] = tables_.entries[i];
        };
        append(first);
        append(second);
        while (count < most && !ranges_.empty()) append(take(most - count));
        first = tables_.writeEntries(copies_.add(), std::span(list).first(count));
        second = {};
    }
    const uint32_t split = firstQuad + first.count;
    if (firstQuad == 0) base_ = first.first;
    directory_[pieceCount_] =
        glm::ivec3(first.first - firstQuad - base_, second.count > 0 ? split : kQuadsPerDraw,
                   second.count > 0 ? second.first - split - base_ : 0);
    return count;
}

}  // namespace quadrille
