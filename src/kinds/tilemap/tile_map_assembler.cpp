#include "kinds/tilemap/tile_map_assembler.h"

namespace quadrille {
namespace {

std::optional<glm::dvec2> viewCentre(Slot slot, const StartStep& step) {
    const NodeStore& nodes = step.stores.nodes;
    std::optional<uint32_t> mask;
    for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
        if (nodes.roleOf(slot) == Role::Target) return nodes.data<Target>(slot).size / 2.0;
        const NodeBlock& b = nodes.block(slot);
        if (step.overlay != kNoBranch && b.branch[slot] == step.overlay)
            return step.screenSize / 2.0;
        if (!mask && b.hasMask[slot]) mask = b.mask[slot];
    }
    for (const Camera& camera : step.cameras) {
        if (!(static_cast<uint32_t>(camera.mask) & mask.value_or(1))) continue;
        const NodeId target{static_cast<uint32_t>(camera.target)};
        return camera.centre(nodes.alive(target) ? nodes.data<Target>(target.slot()).size
                                                 : step.screenSize);
    }
    return std::nullopt;
}

// Gives a layer this move in place of its last.
void drift(NodeStore& nodes, Slot slot, glm::dvec2 move) {
    NodeBlock& b = nodes.block(slot);
    // Few bits of fraction keep the sums exact, so the layer's own position is never disturbed.
    move = glm::round(move * 1024.0) / 1024.0;
    const glm::dvec2 last = std::isnan(b.anchor[slot].x) ? glm::dvec2(0) : b.anchor[slot];
    if (move == last) return;
    b.position[slot] = (b.position[slot] - last) + move;
    b.anchor[slot] = move;
    nodes.markDirty(slot, dirty::kPosition);
}

}  // namespace

void TileMapAssembler::setParallax(NodeStore& nodes, Slot map, NodeId layer, glm::dvec2 share) {
    std::vector<TileMap::Drifter>& drifters = nodes.data<TileMap>(map).drifters;
    std::erase_if(drifters, [&](const TileMap::Drifter& drifter) {
        return drifter.node == layer || !nodes.alive(drifter.node);
    });
    if (!nodes.alive(layer)) return;
    if (share == glm::dvec2(0)) {
        drift(nodes, layer.slot(), {0, 0});
        return;
    }
    setMoving(nodes, map, true);
    drifters.push_back({layer, share});
}

void TileMapAssembler::moveNodes(const StartStep& step) {
    NodeStore& nodes = step.stores.nodes;
    forEachMoving([&](Slot slot, const TileMap& map) {
        if (!step.renderer.owns(slot)) return;
        const std::optional<glm::dvec2> centre = viewCentre(slot, step);
        const std::optional<glm::dvec2> inMap = centre ? toLocal(nodes, slot, *centre) : centre;
        if (!inMap) return;
        for (const auto& [node, share] : map.drifters) {
            drift(nodes, node.slot(), share * (*inMap - map.parallaxOrigin));
        }
    });
}

}  // namespace quadrille
