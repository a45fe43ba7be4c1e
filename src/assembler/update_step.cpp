#include "assembler/update_step.h"

namespace quadrille {
namespace {

constexpr uint8_t kResized = chunk_change::kMoved | chunk_change::kReshaped;

simd::F32x4 edgesFrom(const Box& box) {
    return std::bit_cast<simd::F32x4>(glm::vec4(box.low, box.high));
}

// From the first band that covers anything to the last.
Box extentOf(const Grid& grid) {
    Box extent{grid.bands[0].place.low, grid.bands[0].place.low};
    for (const int axis : {0, 1}) {
        bool isFirst = true;
        for (const Grid::Band& band : grid.bands) {
            if (band.place.low[axis] == band.place.high[axis]) continue;
            if (std::exchange(isFirst, false)) extent.low[axis] = band.place.low[axis];
            extent.high[axis] = band.place.high[axis];
        }
    }
    return extent;
}

// In texels to a unit, where the frame has one. Past it, a triangle counts as a sliver.
constexpr double kMostDensity = 4;

// No less than the most that u and v change over a unit, in any direction and any triangle.
glm::dvec2 steepestUvs(const TriangleList& list) {
    using namespace simd;
    F32x4 most{};
    const auto add = [&](F32x4 a, F32x4 b) {
        const F32x4 crossed = a * pick<1, 0, 1, 0>(b);
        const F32x4 area = absolute(pick<0, 0, 0, 0>(crossed) - pick<1, 1, 1, 1>(crossed));
        const F32x4 slopes =
            pick<2, 3, 2, 3>(a) * pick<1, 1, 0, 0>(b) - pick<2, 3, 2, 3>(b) * pick<1, 1, 0, 0>(a);
        most = maximum(most, area > 0 ? absolute(slopes) / area : F32x4{});
    };
    const auto at = [&](uint16_t index) { return load<F32x4>(&list.points[index]); };
    for (const glm::u16vec4 patch : list.patches) {
        const F32x4 shared = at(patch.z) - at(patch.y);
        add(shared, at(patch.x) - at(patch.y));
        add(shared, at(patch.w) - at(patch.y));
    }
    return {most[0] + most[2], most[1] + most[3]};
}

}  // namespace

void UpdateStep::run(NodeRun nodes, Journal& journal) {
    journal_ = &journal;
    data_.enterBlock(nodes.first);
    nodes.block.kind[nodes.first]->updateRenderData(nodes, *this);
}

NodeBlock& UpdateStep::enter(Slot slot) {
    NodeBlock& b = stores.nodes.block(slot);
    journal_ = stores.nodes.branch(b.layer[slot]).journal;
    data_.enterBlock(slot);
    stores.nodes.noteChangeOf(slot);
    return b;
}

void UpdateStep::redraw(Slot slot) {
    NodeBlock& b = enter(slot);
    b.kind[slot]->updateRenderData({b, slot, slot + 1}, *this);
    b.dirty[slot] &= ~dirty::kContent;
}

void UpdateStep::dropFrame(NodeBlock& b, Slot slot) {
    b.frame[slot] = {};
    device_.report({Status::TextureDestroyed});
}

void UpdateStep::reportDestroyedFrame(FrameId frame) {
    device_.reportOnce({Status::TextureDestroyed, frame.bits});
}

// An effect may draw where the picture is clear, so trimming must not show.
Box UpdateStep::withPadding(const NodeBlock& b, Slot slot, const SpriteFrame& frame) const {
    const Material* material = stores.materials.find(b.material(slot));
    if (!material) return frame.stored;
    return Box{{0, 0}, {1, 1}}.grown(double{material->effect->padding} / frame.worldSize);
}

[[gnu::noinline]] void UpdateStep::move(NodeBlock& b, Slot slot, simd::F32x4 edges) {
    setEdges(b, slot, edges);
    records_.markStale(slot, slot + 1, stale::kPlacement | stale::kScale);
    journal_->mark(b.chunk[slot], kResized);
}

void UpdateStep::changeImage(const NodeBlock& b, Slot slot) {
    records_.markStale(slot, slot + 1, stale::kScale);
    repack(b, slot);
}

void UpdateStep::repack(const NodeBlock& b, Slot slot) const {
    journal_->mark(b.chunk[slot], chunk_change::kRepack);
}

void UpdateStep::changeGeometry(NodeBlock& b, Slot slot, Geometry geometry) {
    const bool hadRecord = b.traits[slot].hasRecord();
    b.traits[slot].setGeometry(geometry);
    b.leafRun.reset();
    if (b.traits[slot].hasRecord()) records_.markStale(slot, slot + 1, stale::kAll);
    if (hadRecord && geometry == Geometry::None) data_.release(slot);
    if (!(b.dirty[slot] & dirty::kStructure)) stores.nodes.noteEdit(slot, *journal_);
}

void UpdateStep::drawGrid(NodeBlock& b, Slot slot, const SpriteFrame& frame, const Grid& grid) {
    const Box extent = extentOf(grid);
    place(b, slot, edgesFrom(extent));
    setImage(b, slot, frame.image);
    for (const Grid::Band& band : grid.bands)
        noteDensity(frame.image, densityOf(band.texels.size(), band.place.size()));
    data_.writeGrid(slot, grid, extent);
    draw(b, slot, Geometry::Grid);
}

void UpdateStep::drawWindow(NodeBlock& b, Slot slot, const SpriteFrame& frame,
                            const Window& window) {
    const Box uvs = Box::between(window.uvs.low, window.uvs.high);
    // A scrolling pattern passes through its stored frame, and must not be packed again for that.
    const Outside outside = frame.outsideFor(uvs, window.repeats);
    const bool isPattern = window.repeats || outside != Outside::Never;
    place(b, slot, edgesFrom(window.place));
    setImage(b, slot, frame.image);
    noteDensity(frame.image, densityOf(uvs.size() * frame.layout.sourceSize, window.place.size()));
    data_.writeWindow(slot, window.uvs, outside);
    draw(b, slot, isPattern ? Geometry::Pattern : Geometry::Window);
}

void UpdateStep::drawVertices(NodeBlock& b, Slot slot, const SpriteFrame& frame,
                              const VertexData& data) {
    RenderData& cut = stores.nodes.editRenderData(slot);
    using enum TriangleCutter::Result;
    const TriangleCutter::Result result = cutter_.cut(data, frame, cut);
    if (result == BadIndex) device_.reportOnce({Status::IndexOutOfRange, slot});
    // The record of a user's format is only the unit square.
    cut.hitBounds = data.format ? std::optional(data.bounds()) : std::nullopt;
    const uint32_t address = data_.addressOf(slot);
    writeTriangles(b, slot, cut, cut.unitSquare());
    const bool hadSlivers = cut.hasSlivers;
    if (!hadSlivers) measureTriangles(b, slot, frame, cut);
    if (result != SameEntries || data_.addressOf(slot) != address || cut.hasSlivers != hadSlivers)
        repack(b, slot);
}

void UpdateStep::measureTriangles(NodeBlock& b, Slot slot, const SpriteFrame& frame,
                                  RenderData& data) {
    setImage(b, slot, frame.image);
    for (const TriangleList& list : data.lists.items()) {
        const glm::dvec2 densities = steepestUvs(list) * frame.layout.sourceSize;
        const double density = std::max(densities.x, densities.y);
        data.hasSlivers |= density > kMostDensity * frame.layout.scale;
        if (!data.hasSlivers) noteDensity(frame.image, static_cast<float>(density));
    }
}

void UpdateStep::drawTriangles(NodeBlock& b, Slot slot, const Box& box) {
    writeTriangles(b, slot, stores.nodes.editRenderData(slot), box);
    repack(b, slot);
}

void UpdateStep::writeTriangles(NodeBlock& b, Slot slot, RenderData& data, const Box& box) {
    // Text is blank between a change and its new glyphs, and mostly comes back where it was.
    place(b, slot, data.lists.items().empty() ? b.edges[slot] : edgesFrom(box));
    data_.writeTriangles(slot, data);
    if (data.isTooLarge) device_.reportOnce({Status::TooManyVertices});
    draw(b, slot, Geometry::Triangles);
}

// Edges are floats, so a box that is far from the node's origin for its size is counted from its
// own corner.
void UpdateStep::placePrecisely(NodeBlock& b, Slot slot, const Box& box) {
    const bool isFar = glm::any(glm::greaterThan(glm::abs(box.low), 16.0 * glm::abs(box.size())));
    const glm::dvec2 origin = isFar ? box.low : glm::dvec2(0);
    if (isFar && !b.edgeOrigins) b.edgeOrigins = std::make_unique<Column<glm::dvec2>>();
    const simd::F32x4 edges = edgesFrom({box.low - origin, box.high - origin});
    if (b.edgeOrigins && std::exchange((*b.edgeOrigins)[slot], origin) != origin)
        move(b, slot, edges);
    place(b, slot, edges);
}

void UpdateStep::drawMarks(NodeBlock& b, Slot slot, const Marks& marks,
                           const std::optional<Box>& place) {
    if (marks.heads.empty()) return dropMarks(b, slot);
    const uint32_t address = data_.addressOf(slot);
    if (!data_.writeMarks(slot, marks)) {
        device_.reportOnce({Status::TooManyVertices});
        return dropMarks(b, slot);
    }
    RenderData& data = stores.nodes.editRenderData(slot);
    const uint32_t headCount = marks.heads.size() - marks.summary.lastSkips;
    const bool keepsEntries = data_.addressOf(slot) == address && data.fillsView == !place &&
                              data.marks.headCount == headCount &&
                              data.marks.packsLike(marks.summary);
    data.marks = marks.summary;
    data.marks.headCount = headCount;
    data.fillsView = !place;
    placePrecisely(b, slot, place.value_or(marks.box));
    journal_->mark(b.chunk[slot], keepsEntries ? kResized : chunk_change::kRepack);
    draw(b, slot, Geometry::Triangles);
}

void UpdateStep::dropMarks(NodeBlock& b, Slot slot) {
    MarkSummary& summary = stores.nodes.editRenderData(slot).marks;
    summary.runs.clear();
    summary.headCount = 0;
    data_.release(slot);
    place(b, slot, b.edges[slot]);
    repack(b, slot);
    draw(b, slot, Geometry::Triangles);
}

void UpdateStep::awaitPrepare(NodeBlock& b, Slot slot) {
    stores.nodes.editRenderData(slot);
    place(b, slot, b.edges[slot]);
    journal_->mark(b.chunk[slot], kResized);
    draw(b, slot, Geometry::Triangles);
}

void UpdateStep::drawPatchwork(Slot slot, const PatchworkChoice& choice, float shrink) {
    auto& own = records_.stateOf<PatchworkRecords>(slot);
    const Patchwork& patchwork = choice.chosen();
    for (const PatchRun& run : patchwork.runs) {
        if (run.isIn(device_.images())) continue;
        device_.reportOnce({Status::TextureDestroyed, run.units[0].bits});
        return hidePatchwork(slot);
    }
    const uint32_t head = own.upload(records_.tables, choice);
    if (head == 0) {
        device_.reportOnce({Status::TooManyVertices});
        return hidePatchwork(slot);
    }
    NodeBlock& b = enter(slot);
    place(b, slot, edgesFrom(patchwork.box));
    data_.setPicture(slot, head);
    const bool hasOtherRooms = own.fitRooms(choice, device_.images());
    uint32_t& entries = stores.nodes.editRenderData(slot).patchworkEntries;
    if (!std::exchange(own.isShown, true) || hasOtherRooms || entries == 0) {
        entries = std::max(own.entryCount(), 1U);
        repack(b, slot);
    }
    measurePatchwork(slot, patchwork.density, shrink);
}

void UpdateStep::hidePatchwork(Slot slot) {
    if (std::exchange(records_.stateOf<PatchworkRecords>(slot).isShown, false))
        repack(enter(slot), slot);
}

void UpdateStep::measurePatchwork(Slot slot, float density, float shrink) {
    for (const auto& [index, run] : records_.stateOf<PatchworkRecords>(slot).rooms()) {
        for (const gfx::ImageId image : run.images()) {
            noteDensity(image, density);
            float& most = records_.tables.reductions.useOf(image).squaredShrink;
            most = std::max(most, shrink * shrink);
        }
    }
}

}  // namespace quadrille
