#include "scene/node_math.h"

#include <ranges>

#include "scene/node_space.h"
#include "scene/world_cache.h"

namespace quadrille {

glm::dmat2 turnedAxes(simd::F64x2 angles) {
    const glm::dvec2 down = unitVector(angles[1]);
    return {angles[0] == angles[1] ? down : unitVector(angles[0]), {-down.y, down.x}};
}

WorldTransform WorldTransform::below(const NodeBlock& b, Slot slot) const {
    const Affine placed = concatenate(flat, localTransform(b, slot));
    if (isTilted || quadrille::isTilted(b, slot))
        return {placed, deep * localMatrix(b, slot), true};
    return {placed, toMatrix(placed, deep[2][2] * b.scaleZ[slot]), false};
}

namespace {

// Calls visit(block, slot) for a node and then its ancestors. False if it stops at a tilted one.
template <class Visit>
bool climbWhileFlat(const NodeStore& nodes, Slot slot, Visit visit) {
    for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
        const NodeBlock& b = nodes.block(slot);
        if (b.is(slot, Container::Target)) break;
        if (isTilted(b, slot)) return false;
        visit(b, slot);
    }
    return true;
}

// For a tilted node, `flat` is what it looks like along z.
WorldTransform worldOf(const NodeStore& nodes, Slot node) {
    Affine flat(1.0);
    float scaleZ = 1;
    const bool isFlat = climbWhileFlat(nodes, node, [&](const NodeBlock& b, Slot slot) {
        flat = concatenate(localTransform(b, slot), flat);
        scaleZ *= b.scaleZ[slot];
    });
    if (isFlat) return {flat, toMatrix(flat, scaleZ), false};
    const glm::mat4 deep = worldMatrix(nodes, node);
    return {flattened(deep), deep, true};
}

// In the node's units.
double reachOfFilters(const Stores& stores, Slot slot) {
    double reach = 0;
    for (const MaterialId id : stores.nodes.branchOf(slot).isolation.filters) {
        if (const Material* filter = stores.materials.find(id)) reach += paddingOf(*filter);
    }
    return reach;
}

Measure boundsUnder(const Stores& stores, Slot slot, const WorldTransform& root,
                    bool isInk = false) {
    const NodeStore& nodes = stores.nodes;
    struct Visit {
        Slot node;
        WorldTransform world;
        Box limit;
        glm::dvec2 margin{};
    };
    Box bounds;
    uint32_t count = 0;
    double nearness = 0;
    // It is kept, so that measuring on every frame allocates nothing.
    static std::vector<Visit> stack;
    stack.clear();
    for (Visit visit{slot, root, {glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)}};;
         stack.pop_back()) {
        auto& [node, world, limit, margin] = visit;
        ++count;
        const NodeBlock& b = nodes.block(node);
        if (isInk) margin += reachOfFilters(stores, node) * largestScale(world.flat);
        const Assembler& kind = *b.kind[node];
        const Box own = (isInk ? kind.worldInk(stores, node, world).grown(margin)
                               : kind.worldBounds(stores, node, world)) &
                        limit;
        if (!own.containsNothing()) bounds |= own;
        if (isInk && !own.containsNothing())
            nearness = std::max(nearness, -kind.nearestDepth(stores, node, world));

        if (b.is(node, Container::Clip)) {
            const Clip& clip = nodes.data<Clip>(node);
            if (clip.rect && !clip.inverted)
                limit = limit & clip.rect->transformed(world.flat).grown(margin);
        }
        for (const Slot child : nodes.branchOf(node).children) {
            if (child == kNoSlot || nodes.roleOf(child) == Role::Target) continue;
            if (!nodes.block(child).visible[child]) continue;
            WorldTransform inner = world.below(nodes.block(child), child);
            if (inner.isTilted) inner.flat = flattened(inner.deep);
            stack.push_back({child, inner, limit, margin});
        }
        if (stack.empty()) break;
        visit = stack.back();
    }
    return {bounds.containsNothing() ? Rect{root.flat[2]} : Rect{bounds.low, bounds.size()}, count,
            nearness};
}

}  // namespace

Affine worldTransform(const NodeStore& nodes, Slot slot) {
    return worldOf(nodes, slot).flat;
}

glm::dvec3 toGlobal(const NodeStore& nodes, Slot node, glm::dvec2 point) {
    glm::dvec2 placed = point;
    const bool isFlat = climbWhileFlat(nodes, node, [&](const NodeBlock& b, Slot slot) {
        placed = apply(localTransform(b, slot), placed);
    });
    if (isFlat) return {placed, 0};
    const glm::mat4 deep = worldMatrix(nodes, node);
    return {apply(flattened(deep), point), (deep * glm::vec4(point, 0, 1))[2]};
}

std::optional<glm::dvec2> toLocal(const NodeStore& nodes, Slot slot, glm::dvec2 point) {
    const std::optional<Affine> inverse = invert(worldTransform(nodes, slot));
    if (!inverse) return std::nullopt;
    return apply(*inverse, point);
}

glm::dvec2 roundedPosition(const NodeStore& nodes, Slot slot) {
    // It is kept, so that following a node allocates nothing.
    static std::vector<Slot> path;
    path.clear();
    for (Slot step = slot; step != kNoSlot; step = nodes.parentOf(step)) path.push_back(step);
    Affine world(1.0);
    glm::dvec2 origin{};
    glm::dvec2 pivot{};
    for (const Slot step : std::views::reverse(path)) {
        const NodeBlock& b = nodes.block(step);
        const glm::dvec2 position = apply(world, b.position[step]);
        pivot = origin + toWholeUnits(position - world[2]);
        world = concatenate(world, localTransform(b, step));
        origin = pivot + toWholeUnits(world[2] - position);
    }
    return pivot;
}

Measure worldBounds(const Stores& stores, Slot slot) {
    return boundsUnder(stores, slot, worldOf(stores.nodes, slot));
}

Measure inkBounds(const Stores& stores, Slot slot) {
    return boundsUnder(stores, slot, worldOf(stores.nodes, slot), true);
}

Measure localBounds(const Stores& stores, Slot slot) {
    return boundsUnder(stores, slot, {});
}

double paceOf(const NodeStore& nodes, Slot slot) {
    double pace = 1;
    for (; nodes.hasClocks() && slot != kNoSlot; slot = nodes.parentOf(slot)) {
        if (const auto& clocks = nodes.block(slot).clocks) pace *= (*clocks)[slot].scale;
    }
    return std::min(pace, kFastestPace);
}

}  // namespace quadrille
