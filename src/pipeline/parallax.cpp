#include "pipeline/parallax.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

std::optional<glm::dvec2> viewCentre(const NodeStore& nodes, Slot slot,
                                     std::span<const Camera> cameras, glm::dvec2 screenSize) {
    std::optional<uint32_t> mask;
    for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
        if (nodes.roleOf(slot) == Role::Target) return nodes.data<Target>(slot).size / 2.0;
        const NodeBlock& b = nodes.block(slot);
        if (!mask && b.hasMask[slot]) mask = b.mask[slot];
    }
    for (const Camera& camera : cameras) {
        if (!(static_cast<uint32_t>(camera.mask) & mask.value_or(1))) continue;
        const NodeId target{static_cast<uint32_t>(camera.target)};
        return camera.centre(nodes.alive(target) ? nodes.data<Target>(target.slot()).size
                                                 : screenSize);
    }
    return std::nullopt;
}

}  // namespace

void followParallax(NodeStore& nodes, const LayerSet& layers, std::span<const Camera> cameras,
                    glm::dvec2 screenSize) {
    nodes.eachFrame().forEach([&](Slot slot) {
        if (nodes.block(slot).kind[slot] != NodeKind::Map) return;
        const auto& map = nodes.data<TileMap>(slot);
        if (map.drifters.empty() || !layers.owns(slot)) return;
        const std::optional<glm::dvec2> centre = viewCentre(nodes, slot, cameras, screenSize);
        const std::optional<glm::dvec2> inMap = centre ? toLocal(nodes, slot, *centre) : centre;
        if (!inMap) return;
        for (const auto& [node, share] : map.drifters) {
            drift(nodes, node.slot(), share * (*inMap - map.parallaxOrigin));
        }
    });
}

}  // namespace quadrille
