#include "scene/node_math.h"

#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <utility>

namespace quadrille {
namespace {

glm::dmat3x2 worldTransform(const NodeStore& nodes, Slot slot) {
    glm::dmat3x2 transform(1.0);
    for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
        transform = concatenate(localTransform(nodes.block(slot), slot), transform);
    }
    return transform;
}

}  // namespace

glm::dmat3x2 localTransform(const NodeBlock& b, Slot slot) {
    const simd::F64x2 angles = axisAngles(b, slot);
    return {glm::dvec2(std::cos(angles[0]), std::sin(angles[0])) * b.scale[slot].x,
            glm::dvec2(-std::sin(angles[1]), std::cos(angles[1])) * b.scale[slot].y,
            b.position[slot]};
}

glm::dvec2 toGlobal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    return worldTransform(nodes, slot) * glm::dvec3(point, 1);
}

std::optional<glm::dvec2> toLocal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const glm::dmat3x2 world = worldTransform(nodes, slot);
    const glm::dmat2 basis(world);
    if (!std::isnormal(glm::determinant(basis))) return std::nullopt;
    return glm::inverse(basis) * (point - world[2]);
}

Rect worldBounds(const NodeStore& nodes, const FrameStore& frames, Slot slot) {
    const glm::dmat3x2 rootWorld = worldTransform(nodes, slot);
    glm::dvec2 low(std::numeric_limits<double>::infinity());
    glm::dvec2 high = -low;

    std::vector<std::pair<Slot, glm::dmat3x2>> stack{{slot, rootWorld}};
    while (!stack.empty()) {
        const auto [node, world] = stack.back();
        stack.pop_back();
        const NodeBlock& b = nodes.block(node);
        if (const SpriteFrame* frame = frames.find(b.frame[node])) {
            const Rect rect = spriteRect(b, node, frame->layout);
            for (uint32_t i = 0; i < 4; ++i) {
                const glm::dvec2 corner = rect.position + rect.size * glm::dvec2(i & 1U, i >> 1U);
                const glm::dvec2 point = world * glm::dvec3(corner, 1);
                low = glm::min(low, point);
                high = glm::max(high, point);
            }
        }
        for (const Slot child : nodes.branch(b.branch[node]).children) {
            if (child == kNoSlot || !nodes.block(child).visible[child]) continue;
            stack.emplace_back(child,
                               concatenate(world, localTransform(nodes.block(child), child)));
        }
    }
    return low.x <= high.x ? Rect{low, high - low} : Rect{rootWorld[2]};
}

}  // namespace quadrille
