// Shader sources, by stage. An Effect belongs to no context; ProgramCache links its passes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace quadrille {

// A view draws its stages in order, and each stage draws the passes that name it.
enum class Stage : uint8_t { Opaque, Transparent };

struct Pass {
    Stage stage = Stage::Transparent;
    // GLSL ES 3.00, without the version and precision lines.
    std::string_view vertex;
    std::string_view fragment;
};

struct Effect {
    std::vector<Pass> passes;
};

// Textured, tinted triangles in the two streams of sprite_vertex.h.
const Effect& spriteEffect();
// Vertices with a position and a colour.
const Effect& primitiveEffect();
// One colour over the whole target, from three vertices.
const Pass& coverPass();
// The same, but only inside or outside a rounded rectangle.
const Pass& rectMaskPass();

}  // namespace quadrille
