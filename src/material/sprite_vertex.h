// The two vertex streams that shaders/sprite.vert reads. Positions have a stream to themselves,
// because moving is what sprites mostly do: it rewrites 8 bytes a vertex in place of 24.
#pragma once

#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>

#include "gfx/vertex_format.h"

namespace quadrille {

using VertexPosition = glm::vec2;  // world space

struct VertexStyle {
    glm::u16vec2 uv{};     // 0 to 65,535 across the frame
    glm::u16vec4 frame{};  // left, top, right, bottom in texels, plus unitBits()
    uint32_t color = 0;    // premultiplied RGBA, red in the low byte
};

// Edges are at most 16,384, which leaves the top bit of each free for a bit of the texture unit.
constexpr glm::u16vec4 unitBits(uint32_t unit) {
    return {(unit & 1U) << 15U, (unit & 2U) << 14U, (unit & 4U) << 13U, (unit & 8U) << 12U};
}

inline constexpr gfx::VertexFormat kPositionFormat{gfx::AttributeType::Float2};
inline constexpr gfx::VertexFormat kStyleFormat{
    gfx::AttributeType::UnitU16x2, gfx::AttributeType::U16x4, gfx::AttributeType::UnitU8x4};

static_assert(kPositionFormat.stride() == sizeof(VertexPosition));
static_assert(kStyleFormat.stride() == sizeof(VertexStyle));

}  // namespace quadrille
