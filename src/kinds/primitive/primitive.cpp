#include "kinds/primitive/primitive.h"

namespace quadrille {

void Primitive::setGeometry(std::span<const PrimitiveVertex> from,
                            std::span<const uint32_t> order) {
    static uint32_t lastRevision = 0;
    revision = ++lastRevision;

    // First, so that running out of memory changes nothing.
    const bool isIndexed = order.empty() || from.size() < 0xFFFF;
    vertices.reserve(isIndexed ? from.size() : order.size());
    indices.reserve(isIndexed ? order.size() : 0);
    vertices.clear();
    indices.clear();
    if (isIndexed) {
        vertices.assign(from.begin(), from.end());
        indices.assign(order.begin(), order.end());
    } else {
        for (const uint32_t index : order) vertices.push_back(from[index]);
    }
    bounds = {};
    for (const PrimitiveVertex& vertex : vertices) bounds.add(vertex.position);
}

}  // namespace quadrille
