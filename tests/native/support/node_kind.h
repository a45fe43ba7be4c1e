// The kinds of node, as the tests and the naive renderer name them.
#pragma once

#include <cstdint>

namespace quadrille::test {

enum class NodeKind : uint8_t {
    Plain,  // a group or a sprite
    Shape,
    Fill,
    Primitive,
    Custom,
    Clip,
    Batch,
    Target,
    Assembled,  // has a VertexBuilder
    Label,
    Particles,
    Tiles,
    Map,
    Mesh,
    Billboard,
    Light,
};

}  // namespace quadrille::test
