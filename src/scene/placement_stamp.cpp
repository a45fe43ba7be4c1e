#include "scene/placement_stamp.h"

#include "scene/containers.h"
#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

double placementStamp(const NodeStore& nodes, Slot slot, std::span<const Camera> cameras) {
    uint64_t hash = 0;
    // It takes only doubles and floats, which leave no padding.
    const auto add = [&hash](const auto& numbers) {
        for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof numbers / 8>>(numbers))
            hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
    };
    for (const Camera& camera : cameras) add(camera);
    for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
        const NodeBlock& b = nodes.block(slot);
        const NodeInput* input = nodes.inputOf(slot);
        add(localTransform(b, slot));
        if (isTilted(b, slot)) add(localMatrix(b, slot));
        add(glm::dvec4(slot, b.visible[slot] ? b.pose[slot].opacity : -1.0,
                       b.hasMask[slot] ? b.mask[slot] : -1.0, input && !input->isPickable));
        if (!b.is(slot, Container::Clip)) continue;
        const Clip& clip = nodes.data<Clip>(slot);
        add(clip.rect.value_or(Box{}));
        add(glm::dvec2(clip.radius, clip.inverted));
    }
    return static_cast<double>(hash >> 11);
}

}  // namespace quadrille
