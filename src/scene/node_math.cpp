#include "scene/node_math.h"

#include "scene/node_space.h"
#include "scene/world_cache.h"

namespace quadrille {

Affine localTransform(const NodeBlock& b, Slot slot) {
    const simd::F64x2 angles = axisAngles(b, slot);
    if (angles[0] == 0 && angles[1] == 0) return scaleAndMove(b.scale[slot], b.position[slot]);
    const glm::dvec2 down = unitVector(angles[1]);
    return {unitVector(angles[0]) * b.scale[slot].x, glm::dvec2(-down.y, down.x) * b.scale[slot].y,
            b.position[slot]};
}

Affine worldTransform(const NodeStore& nodes, Slot node) {
    Affine transform(1.0);
    for (Slot slot = node; slot != kNoSlot && nodes.roleOf(slot) != Role::Target;
         slot = nodes.parentOf(slot)) {
        if (isTilted(nodes.block(slot), slot)) return flattened(worldMatrix(nodes, node));
        transform = concatenate(localTransform(nodes.block(slot), slot), transform);
    }
    return transform;
}

glm::dvec3 toGlobal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const glm::vec4 deep = worldMatrix(nodes, slot) * glm::vec4(point, 0, 1);
    return {apply(worldTransform(nodes, slot), point), deep[2]};
}

std::optional<glm::dvec2> toLocal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const std::optional<Affine> inverse = invert(worldTransform(nodes, slot));
    if (!inverse) return std::nullopt;
    return apply(*inverse, point);
}

Rect worldBounds(const Stores& stores, Slot slot) {
    const NodeStore& nodes = stores.nodes;
    struct Visit {
        Slot node;
        Affine world;
        glm::mat4 deep;
        bool isTilted;
        Box limit;
    };
    const Affine rootWorld = worldTransform(nodes, slot);
    const glm::mat4 rootDeep = worldMatrix(nodes, slot);
    Box bounds;
    std::vector<Visit> stack{{slot,
                              rootWorld,
                              rootDeep,
                              rootDeep[2][0] != 0 || rootDeep[2][1] != 0,
                              {glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)}}};
    while (!stack.empty()) {
        auto [node, world, deep, wasTilted, limit] = stack.back();
        stack.pop_back();
        const NodeBlock& b = nodes.block(node);
        const Box own = b.kind[node]->worldBounds(stores, node, {world, deep, wasTilted});
        if (!(own & limit).containsNothing()) bounds |= own & limit;

        if (b.is(node, Container::Clip)) {
            const Clip& clip = nodes.data<Clip>(node);
            if (clip.rect && !clip.inverted) limit = limit & clip.rect->transformed(world);
        }
        for (const Slot child : nodes.branch(b.branch[node]).children) {
            if (child == kNoSlot || nodes.roleOf(child) == Role::Target) continue;
            const NodeBlock& below = nodes.block(child);
            if (!below.visible[child]) continue;
            const glm::mat4 inner = deep * localMatrix(below, child);
            const bool tilted = wasTilted || isTilted(below, child);
            const Affine flat =
                tilted ? flattened(inner) : concatenate(world, localTransform(below, child));
            stack.push_back({child, flat, inner, tilted, limit});
        }
    }
    return bounds.containsNothing() ? Rect{rootWorld[2]} : Rect{bounds.low, bounds.size()};
}

}  // namespace quadrille
