#include "scene/assembler.h"

#include "scene/hit_test.h"

namespace quadrille {

Box Assembler::worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const {
    return bounds(stores, slot).transformed(world.flat);
}

bool Assembler::hit(const Stores& stores, Slot slot, glm::dvec2 point) const {
    // Only its shader knows where the vertices of a user's format end up.
    const bool hasTriangles =
        stores.nodes.block(slot).traits[slot].geometry() == Geometry::Triangles &&
        !stores.nodes.renderData(slot).format;
    return hasTriangles ? trianglesHold(stores.nodes.renderData(slot), point)
                        : bounds(stores, slot).contains({point, point});
}

}  // namespace quadrille
