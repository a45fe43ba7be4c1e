// What draws a node that has depth. Without one, the node is its geometry and its material.
#pragma once

#include "core/slot_pool.h"
#include "material/mesh_data.h"

namespace quadrille {

class MeshSource {
public:
    virtual ~MeshSource() = default;

    // Returns bits from animation_event, of which kFrame says that it has moved.
    virtual uint32_t advance(double seconds) = 0;
    // Adds its parts, each a copy of `whole` with a place, a geometry and a material of its own.
    // One with joints has its sphere too. Their poses last until the next call.
    virtual void addParts(const MeshInstance& whole, const SlotPool<MeshGeometry>& geometries,
                          std::vector<MeshInstance>& parts) = 0;
};

}  // namespace quadrille
