#include "scene/assembler.h"

#include "scene/hit_test.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

// Only its shader knows where the vertices of a user's format end up.
bool hasTriangles(const NodeStore& nodes, Slot slot) {
    return nodes.block(slot).traits[slot].geometry() == Geometry::Triangles &&
           !nodes.renderData(slot).format;
}

}  // namespace

Box Assembler::worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const {
    return bounds(stores, slot).transformed(world.flat);
}

Box Assembler::worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const {
    const NodeBlock& b = stores.nodes.block(slot);
    const Material* material = stores.materials.find(b.material(slot));
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    if (!material || !material->effect || material->effect->padding == 0 || !frame)
        return worldBounds(stores, slot, world);
    const Box box = bounds(stores, slot);
    return box.grown(box.size() / frame->worldSize * double{material->effect->padding})
        .transformed(world.flat);
}

double Assembler::nearestDepth(const Stores& stores, Slot slot, const WorldTransform& world) const {
    const Box box = bounds(stores, slot);
    if (!world.isTilted || box.containsNothing()) return 0;
    const glm::dvec2 slope(world.deep[0].z, world.deep[1].z);
    const glm::dvec2 least = glm::min(slope * box.low, slope * box.high);
    return world.deep[3].z + least.x + least.y;
}

bool Assembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return hasTriangles(stores.nodes, slot)
               ? trianglesHold(stores.nodes.renderData(slot), probe.point)
               : boxToPick(stores, slot).contains({probe.point, probe.point});
}

bool Assembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return hasTriangles(stores.nodes, slot) ? marquee.meets(stores.nodes.renderData(slot))
                                            : marquee.meets(boxToPick(stores, slot));
}

}  // namespace quadrille
