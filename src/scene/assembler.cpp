#include "scene/assembler.h"

#include "scene/hit_test.h"

namespace quadrille {

Box Assembler::worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const {
    return bounds(stores, slot).transformed(world.flat);
}

bool Assembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    const glm::dvec2 point = probe.point;
    const NodeBlock& b = stores.nodes.block(slot);
    const Geometry geometry = b.traits[slot].geometry();
    if (isCells(geometry)) {
        const simd::F32x4 edges = b.edges[slot];
        Box box;
        box.add({edges[0], edges[1]});
        box.add({edges[2], edges[3]});
        return box.contains({point, point});
    }
    // Only its shader knows where the vertices of a user's format end up.
    const bool hasTriangles =
        geometry == Geometry::Triangles && !stores.nodes.renderData(slot).format;
    return hasTriangles ? trianglesHold(stores.nodes.renderData(slot), point)
                        : bounds(stores, slot).contains({point, point});
}

}  // namespace quadrille
