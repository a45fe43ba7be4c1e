#include "scene/node_math.h"
#include "core/series.h"

namespace quadrille {
namespace {

// Of what the node itself draws, in its own space.
Box localBounds(const NodeStore& nodes, const FrameStore& frames, Slot slot) {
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

}  // namespace

Affine localTransform(const NodeBlock& b, Slot slot) {
    const simd::F64x2 angles = axisAngles(b, slot);
    if (angles[0] == 0 && angles[1] == 0) return scaleAndMove(b.scale[slot], b.position[slot]);
    const glm::dvec2 down = unitVector(angles[1]);
    return {unitVector(angles[0]) * b.scale[slot].x, glm::dvec2(-down.y, down.x) * b.scale[slot].y,
            b.position[slot]};
}

Affine worldTransform(const NodeStore& nodes, Slot slot) {
    Affine transform(1.0);
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        transform = concatenate(localTransform(nodes.block(slot), slot), transform);
    }
    return transform;
}

glm::dvec2 toGlobal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    return apply(worldTransform(nodes, slot), point);
}

std::optional<glm::dvec2> toLocal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const std::optional<Affine> inverse = invert(worldTransform(nodes, slot));
    if (!inverse) return std::nullopt;
    return apply(*inverse, point);
}

Rect worldBounds(const NodeStore& nodes, const FrameStore& frames, Slot slot) {
    struct Visit {
        Slot node;
        Affine world;
        Box limit;
    };
    const Affine rootWorld = worldTransform(nodes, slot);
    Box bounds;
    std::vector<Visit> stack{{slot, rootWorld, {glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)}}};
    while (!stack.empty()) {
        auto [node, world, limit] = stack.back();
        stack.pop_back();
        const Box own = localBounds(nodes, frames, node).transformed(world) & limit;
        if (!own.containsNothing()) bounds |= own;

        const NodeBlock& b = nodes.block(node);
        if (b.kind[node] == NodeKind::Clip) {
            const Clip& clip = nodes.data<Clip>(node);
            if (clip.rect && !clip.inverted) limit = limit & clip.rect->transformed(world);
        }
        for (const Slot child : nodes.branch(b.branch[node]).children) {
            if (child == kNoSlot || nodes.roleOf(child) == Role::Target) continue;
            const NodeBlock& below = nodes.block(child);
            if (!below.visible[child]) continue;
            stack.push_back({child, concatenate(world, localTransform(below, child)), limit});
        }
    }
    return bounds.containsNothing() ? Rect{rootWorld[2]} : Rect{bounds.low, bounds.size()};
}

}  // namespace quadrille
