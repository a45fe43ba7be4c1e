// How vertices are joined. The order is that of GL's own constants.
#pragma once

#include <cstdint>

namespace quadrille {

enum class Topology : uint8_t {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
};

}  // namespace quadrille
