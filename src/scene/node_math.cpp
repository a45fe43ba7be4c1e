#include "scene/node_math.h"

#include "core/series.h"
#include "scene/node_space.h"

namespace quadrille {

Box localBounds(const Stores& stores, Slot slot) {
    const NodeStore& nodes = stores.nodes;
    const FrameStore& frames = stores.frames;
    const NodeBlock& b = nodes.block(slot);
    if (b.kind[slot] == NodeKind::Shape) return nodes.renderData(slot).bounds;
    if (b.kind[slot] == NodeKind::Primitive) return nodes.data<Primitive>(slot).bounds;
    if (b.kind[slot] == NodeKind::Label) return nodes.data<Label>(slot).box;
    if (b.kind[slot] == NodeKind::Assembled) return nodes.renderData(slot).source.bounds();
    if (b.kind[slot] == NodeKind::Particles || b.kind[slot] == NodeKind::Tiles) {
        return nodes.renderData(slot).quads->bounds({nodes, frames, slot});
    }

    const Box unit{{0, 0}, {1, 1}};
    if (b.kind[slot] == NodeKind::Fill && !fillsView(b, slot)) {
        return unit.transformed(scaleAndMove(b.size[slot], {0, 0}));
    }
    const SpriteFrame* frame = frames.find(b.frame[slot]);
    if (!frame) return {};
    const Rect rect = spriteRect(b, slot, frame->layout);
    const std::optional<Box> own =
        b.renderData[slot] ? nodes.renderData(slot).extent : std::nullopt;
    const glm::dvec2 scale = own ? rect.size / frame->layout.worldSize() : rect.size;
    return own.value_or(unit).transformed(scaleAndMove(scale, rect.position));
}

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
        if (isTilted(nodes.block(slot), slot)) return worldMatrix(nodes, node).flattened();
        transform = concatenate(localTransform(nodes.block(slot), slot), transform);
    }
    return transform;
}

glm::dvec3 toGlobal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const Vector deep = worldMatrix(nodes, slot) * std::bit_cast<Vector>(glm::vec4(point, 0, 1));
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
        Matrix deep;
        bool isTilted;
        Box limit;
    };
    const Affine rootWorld = worldTransform(nodes, slot);
    const Matrix rootDeep = worldMatrix(nodes, slot);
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
        Box own;
        if (b.kind[node] == NodeKind::Mesh || b.kind[node] == NodeKind::Billboard) {
            const auto [low, high] = boxOfInstances(stores, node, deep);
            own = {{low[0], low[1]}, {high[0], high[1]}};
        } else {
            own = localBounds(stores, node).transformed(world);
        }
        if (!(own & limit).containsNothing()) bounds |= own & limit;

        if (b.kind[node] == NodeKind::Clip) {
            const Clip& clip = nodes.data<Clip>(node);
            if (clip.rect && !clip.inverted) limit = limit & clip.rect->transformed(world);
        }
        for (const Slot child : nodes.branch(b.branch[node]).children) {
            if (child == kNoSlot || nodes.roleOf(child) == Role::Target) continue;
            const NodeBlock& below = nodes.block(child);
            if (!below.visible[child]) continue;
            const Matrix inner = deep * localMatrix(below, child);
            const bool tilted = wasTilted || isTilted(below, child);
            const Affine flat =
                tilted ? inner.flattened() : concatenate(world, localTransform(below, child));
            stack.push_back({child, flat, inner, tilted, limit});
        }
    }
    return bounds.containsNothing() ? Rect{rootWorld[2]} : Rect{bounds.low, bounds.size()};
}

}  // namespace quadrille
