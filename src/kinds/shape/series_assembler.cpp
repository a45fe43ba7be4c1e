#include "kinds/shape/series_assembler.h"

#include "assembler/update_step.h"
#include "scene/marquee.h"

namespace quadrille {

void SeriesBlockAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    NodeStore& nodes = step.stores.nodes;
    for (Slot slot = run.first; slot < run.end; ++slot) {
        const auto [owner, index] = dataAt(run.block.kindData[slot]);
        const auto& series = nodes.data<Series>(owner);
        const Box bounds = series.boundsOf(index);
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
        series.writeBlock(index, writer_);
        step.drawMarks(run.block, slot, writer_.marks(), box);
        nodes.editRenderData(slot).hitBounds =
            box.grown(glm::dvec2(series.isOnScreen ? 0 : series.hitWidth / 2));
    }
}

Box SeriesBlockAssembler::bounds(const Stores& stores, Slot slot) const {
    const auto [owner, index] = stores.nodes.data<SeriesBlock>(slot);
    const auto& series = stores.nodes.data<Series>(owner);
    return series.boundsOf(index);
}

bool SeriesBlockAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    const auto [owner, index] = stores.nodes.data<SeriesBlock>(slot);
    auto& series = stores.nodes.data<Series>(owner);
    const bool isHit = series.findInBlock(index, probe).has_value();
    if (isHit) series.lastHit = probe;
    return isHit;
}

bool SeriesBlockAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    const auto [owner, index] = stores.nodes.data<SeriesBlock>(slot);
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
