#include "kinds/shape/series_assembler.h"

#include "assembler/update_step.h"
#include "forward/draw_list.h"
#include "kinds/shape/series_marks.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

// In pixels, how far a window reaches past each view.
constexpr double kWindowMargin = kPreciseSpan / 8;

// What the views need of one block, in the node's space.
struct Needs {
    Box seen;            // cut to the block's bounds
    Box wanted;          // with room to pan
    glm::dvec2 scale{};  // the most pixels to a unit

    bool isPrecise(const Box& box) const {
        return glm::all(glm::lessThanEqual(box.size() * scale, glm::dvec2(kPreciseSpan)));
    }
    // Views that are far apart may want more than floats can span.
    bool areMetBy(const Box& box) const {
        return (seen.containsNothing() || box.contains(seen)) &&
               (isPrecise(box) || glm::all(glm::lessThanEqual(box.size(), 2.0 * wanted.size())));
    }
};

Needs needsOf(const Series& series, uint32_t index, ShownNode shown, const PrepareStep& step) {
    Needs needs;
    const Affine toRecords = layerTransform(step.stores.nodes, shown.slot);
    const std::optional<Affine> toNode = invert(toRecords);
    const Box bounds = series.boundsOf(index);
    const double reach = std::max(series.reachOf(index), series.hitWidth / 2);
    for (const Sight& sight : step.sights) {
        if (!toNode || !(sight.mask & shown.mask)) continue;
        const glm::dmat2 toPixels = sight.toPixels * glm::dmat2(toRecords);
        const glm::dvec2 scale(glm::length(toPixels[0]), glm::length(toPixels[1]));
        const auto around = [&](double pixels) {
            pixels += series.isOnScreen ? reach * sight.resolution : 0;
            return sight.area.grown(glm::dvec2(pixels / sight.scale))
                .transformed(*toNode)
                .grown(glm::dvec2(series.isOnScreen ? 0 : reach));
        };
        const Box wanted = around(kWindowMargin);
        // Rounding could bring a far edge of the block into view.
        if ((wanted & bounds.grown(bounds.size() * 1e-6)).containsNothing()) continue;
        needs.scale = glm::max(needs.scale, scale);
        needs.wanted |= wanted;
        if (const Box seen = around(2 * kMaxFilterPadding) & bounds; !seen.containsNothing())
            needs.seen |= seen;
    }
    return needs;
}

}  // namespace

void SeriesBlockAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    NodeStore& nodes = step.stores.nodes;
    for (Slot slot = run.first; slot < run.end; ++slot) {
        const auto [owner, index, window] = dataAt(run.block.kindData[slot]);
        const auto& series = nodes.data<Series>(owner);
        const SeriesPart part =
            window ? cropper_.crop(series, index, *window) : series.partOf(index);
        const Box bounds = part.extent.box.grown(glm::dvec2(series.isOnScreen ? 0 : part.reach));
        const bool isLost =
            series.mode == Series::Mode::Picture && !step.stores.frames.find(series.picture);
        if (isLost) step.reportDestroyedFrame(series.picture);
        if (isLost || bounds.containsNothing()) {
            step.dropMarks(run.block, slot);
            continue;
        }
        const glm::dvec2 size = bounds.size();
        const Box box{bounds.low,
                      bounds.low + glm::dvec2(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1)};
        writer_.begin(step.stores.frames, box);
        writeSeriesMarks(series, part, writer_);
        step.drawMarks(run.block, slot, writer_.marks(), box);
        nodes.editRenderData(slot).hitBounds =
            box.grown(glm::dvec2(series.isOnScreen ? 0 : series.hitWidth / 2));
    }
}

bool SeriesBlockAssembler::prepare(std::span<const ShownNode> blocks, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    for (const ShownNode shown : blocks) {
        auto& [owner, index, window] = nodes.data<SeriesBlock>(shown.slot);
        const auto& series = nodes.data<Series>(owner);
        const Box bounds = series.boundsOf(index);
        const Needs needs =
            step.knowsViewsOf(shown) ? needsOf(series, index, shown, step) : Needs{bounds, bounds};
        if (needs.wanted.containsNothing()) continue;
        if (needs.isPrecise(bounds) ? !window : needs.areMetBy(window ? *window & bounds : bounds))
            continue;
        window = needs.isPrecise(bounds) ? std::nullopt : std::optional(needs.wanted);
        step.update.redraw(shown.slot);
    }
    return false;
}

Box SeriesBlockAssembler::bounds(const Stores& stores, Slot slot) const {
    const auto& [owner, index, window] = stores.nodes.data<SeriesBlock>(slot);
    const auto& series = stores.nodes.data<Series>(owner);
    return series.boundsOf(index);
}

Box SeriesBlockAssembler::worldInk(const Stores& stores, Slot slot,
                                   const WorldTransform& world) const {
    const auto& [owner, index, window] = stores.nodes.data<SeriesBlock>(slot);
    const auto& series = stores.nodes.data<Series>(owner);
    return worldBounds(stores, slot, world)
        .grown(glm::dvec2(series.isOnScreen ? series.reachOf(index) : 0));
}

bool SeriesBlockAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    const auto& [owner, index, window] = stores.nodes.data<SeriesBlock>(slot);
    auto& series = stores.nodes.data<Series>(owner);
    const bool isHit = series.findInBlock(index, probe).has_value();
    if (isHit) series.lastHit = probe;
    return isHit;
}

bool SeriesBlockAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    const auto& [owner, index, window] = stores.nodes.data<SeriesBlock>(slot);
    const auto& series = stores.nodes.data<Series>(owner);
    return series.touchesBlock(index, marquee) || series.findInBlock(index, marquee.corner());
}

bool SeriesAssembler::reserve(NodeStore& nodes, Slot slot, size_t count) {
    auto& series = nodes.data<Series>(slot);
    if (!series.group) {
        const NodeId group = nodes.create();
        if (!group) return false;
        nodes.setKind(group, groups_);
        nodes.attach(group, NodeId::of(slot, nodes.block(slot).generation[slot]));
        series.group = group;
    }
    const size_t blocks = SeriesPositions::blocksFor(count);
    series.blocks.reserve(blocks);
    while (series.blocks.size() < blocks) {
        const NodeId node = nodes.create();
        if (!node) return false;
        nodes.setKind(node, blocks_);
        nodes.data<SeriesBlock>(node.slot()) = {slot, static_cast<uint32_t>(series.blocks.size())};
        nodes.attach(node, series.group);
        series.blocks.push_back({node});
    }
    return true;
}

void SeriesAssembler::refresh(NodeStore& nodes, Slot slot, size_t first, size_t end) {
    auto& series = nodes.data<Series>(slot);
    for (; series.blocks.size() > series.positions.blockCount(); series.blocks.pop_back())
        nodes.destroy(series.blocks.back().node);
    // A block reads two points of the next, and one of the last.
    const size_t firstBlock = (std::max<size_t>(first, 2) - 2) / Series::kBlockPoints;
    const size_t endBlock = std::min(first == end ? SIZE_MAX : SeriesPositions::blocksFor(end + 1),
                                     series.blocks.size());
    for (size_t i = firstBlock; i < endBlock; ++i) {
        if (first < end) series.measureSizes(i);
        const Slot block = series.blocks[i].node.slot();
        // The blend mode of an isolated node is for its picture.
        const BlendMode blend =
            nodes.branchOf(slot).isolation.isOn ? BlendMode::Normal : nodes.block(slot).blend[slot];
        const bool reblends = std::exchange(nodes.block(block).blend[block], blend) != blend;
        nodes.markDirty(block, dirty::kContent | (reblends ? dirty::kStructure : 0));
    }
}

std::optional<uint32_t> SeriesAssembler::indexAt(const NodeStore& nodes, Slot slot,
                                                 glm::dvec2 point) {
    const auto& series = nodes.data<Series>(slot);
    Probe probe{point, glm::inverse(series.toScreen.value_or(glm::dmat2(1.0)) *
                                    glm::dmat2(worldTransform(nodes, slot)))};
    // For the point of a pointer's event, it sees through the camera that the event came through.
    if (const std::optional<Probe>& hit = series.lastHit;
        hit && glm::length(glm::inverse(hit->pixel) * (point - hit->point)) < 0.1)
        probe.pixel = hit->pixel;
    std::optional<Series::Find> best;
    for (size_t i = series.blocks.size(); i-- > 0 && !(best && best->distance == 0);) {
        const std::optional<Series::Find> found = series.findInBlock(i, probe);
        if (found && (!best || found->distance < best->distance)) best = found;
    }
    return best ? std::optional(best->index) : std::nullopt;
}

// Sizes on the screen need a scale for indexAt, which has no camera. It is that of the first one.
bool SeriesAssembler::prepare(std::span<const ShownNode> all, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    for (const ShownNode shown : all) {
        nodes.data<Series>(shown.slot).lastHit.reset();
        const auto sight = std::ranges::find_if(
            step.sights, [&](const Sight& each) { return (each.mask & shown.mask) != 0; });
        const std::optional<Affine> fromWorld = invert(worldTransform(nodes, shown.slot));
        if (sight == step.sights.end() || !fromWorld) continue;
        nodes.data<Series>(shown.slot).toScreen = sight->toPixels / sight->resolution *
                                                  glm::dmat2(layerTransform(nodes, shown.slot)) *
                                                  glm::dmat2(*fromWorld);
    }
    return false;
}

}  // namespace quadrille
