#include "scene/node_kinds.h"

namespace quadrille {

void Primitive::setGeometry(std::span<const PrimitiveVertex> from,
                            std::span<const uint32_t> order) {
    static uint32_t lastRevision = 0;
    revision = ++lastRevision;

    vertices.clear();
    indices.clear();
    if (order.empty() || from.size() < 0xFFFF) {
        vertices.assign(from.begin(), from.end());
        indices.assign(order.begin(), order.end());
    } else {
        for (const uint32_t index : order) vertices.push_back(from[index]);
    }
    bounds = {};
    for (const PrimitiveVertex& vertex : vertices) bounds.add(vertex.position);
}

}  // namespace quadrille
