#include "pipeline/area_finder.h"

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

bool AreaFinder::isFar(const NodeInput& input, glm::dvec2 inParent) const {
    const NodeBlock& b = nodes_.block(input.node);
    if (nodes_.parentOf(input.node) == kNoSlot || isTilted(b, input.node)) return false;
    const glm::dvec2 offset = inParent - b.position[input.node];
    const glm::dvec2 scaled =
        b.scale[input.node] * (input.reach + glm::length(b.pivotOf(input.node)));
    return glm::dot(offset, offset) > 1.001 * glm::dot(scaled, scaled);
}

void AreaFinder::prepare(WorldCache& worlds) {
    scanned_ = 0;
    restless_.reset();
    layers_.clear();
    std::vector<std::vector<simd::F32x4>> boxes;
    nodes_.inputs().forEach([&](NodeInput& input) {
        const Slot slot = input.node;
        const BranchId layer = nodes_.block(slot).layer[slot];
        if (!input.hitArea || !renderer_.draws(slot)) return;
        input.isLoose = true;
        if (nodes_.parentOf(slot) == kNoSlot || !nodes_.branch(layer).hasOwnSpace() ||
            worlds.of(nodes_, slot).isTilted)
            return;
        const size_t at = std::ranges::find(layers_, layer, &Indexed::id) - layers_.begin();
        if (at == layers_.size()) {
            layers_.push_back({layer});
            boxes.emplace_back();
        }
        const Box box = input.hitArea->bounds().transformed(layerTransform(nodes_, slot));
        // For the rounding to floats.
        const Box wide = box.grown(1e-6 * (glm::abs(box.low) + glm::abs(box.high)));
        boxes[at].push_back(std::bit_cast<simd::F32x4>(glm::vec4(wide.low, -wide.high)));
        layers_[at].nodes.push_back(slot);
    });
    for (size_t i = 0; i < layers_.size(); ++i) layers_[i].index.make(boxes[i]);
    for (const Indexed& layer : layers_) {
        for (const Slot slot : layer.nodes) nodes_.editInput(slot).isLoose = false;
    }
    nodes_.relistLooseAreas();
}

}  // namespace quadrille
