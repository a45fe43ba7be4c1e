#include "scene/hit_test.h"

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

glm::dvec2 pointInPlane(const Affine& toTarget, glm::dvec2 point) {
    const std::optional<Affine> inverse = invert(toTarget);
    return inverse ? apply(*inverse, point) : glm::dvec2(kUnset);
}

glm::dvec2 pointInPlane(const glm::mat4& toTarget, glm::dvec2 point) {
    const glm::vec4 found = unprojection(toTarget) * glm::vec4(point, 0, 1);
    return glm::dvec2(found[0], found[1]) / (found[3] > 0 ? found[3] : kUnset);
}

glm::dvec2 pointInNode(const WorldTransform& world, const Camera& camera, glm::dvec2 targetSize,
                       glm::dvec2 point) {
    if (camera.isFlat() && !world.isTilted) {
        return pointInPlane(concatenate(camera.toTarget(targetSize), world.flat), point);
    }
    const Lens lens = camera.optics(targetSize).lens();
    return pointInPlane(lens.toTarget * (toMatrix(translation(-lens.anchor)) * world.deep), point);
}

Box boxToPick(const Stores& stores, Slot slot) {
    const NodeBlock& b = stores.nodes.block(slot);
    if (!isRectangle(b.traits[slot].geometry())) return b.kind[slot]->bounds(stores, slot);
    const simd::F32x4 edges = b.edges[slot];
    return Box::between({edges[0], edges[1]}, {edges[2], edges[3]});
}

bool trianglesHold(const RenderData& data, glm::dvec2 point) {
    for (const TriangleList& list : data.lists.items()) {
        const auto corner = [&](size_t i) {
            return glm::vec2(glm::dvec2(list.points[list.indices[i]]) - point);
        };
        for (size_t i = 0; i + 2 < list.indices.size(); i += 3) {
            if (windingOf(weightsAtZero(corner(i), corner(i + 1), corner(i + 2)))) return true;
        }
    }
    return false;
}

}  // namespace quadrille
