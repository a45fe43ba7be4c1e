// The two vertex streams that shaders/sprite.vert reads. Neither changes when a node moves or
// turns: that rewrites only the placement of its cells, which is 8 or 24 bytes for four vertices.
#pragma once

#include <array>
#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <span>

#include "core/simd.h"
#include "gfx/vertex_format.h"

namespace quadrille {

using VertexPoint = glm::vec2;  // before placement

// The points of quads: top left, top right, bottom left, bottom right.
inline void writeUnitSquares(std::span<VertexPoint> out) {
    for (uint32_t i = 0; i < out.size(); ++i) out[i] = {i & 1U, i >> 1U & 1U};
}

struct VertexStyle {
    glm::u16vec2 uv{};     // 0 to 65,535 across the frame
    glm::u16vec4 frame{};  // left, top, right, bottom in texels, and the texture unit
    uint32_t color = 0;    // premultiplied RGBA, red in the low byte
};

// Edges are at most 16,384, which leaves the top bit of each free for a bit of the texture unit.
// These are a VertexStyle's bits for a unit and a colour, to be joined with the rest by "or".
inline simd::U32x4 styleBits(uint32_t unit, uint32_t color) {
    constexpr std::array<uint32_t, 4> kTwoBits{0, 0x8000, 0x80000000, 0x80008000};
    return simd::U32x4{0, kTwoBits[unit & 3U], kTwoBits[unit >> 2U], color};
}

inline constexpr gfx::VertexFormat kPointFormat{gfx::AttributeType::Float2};
inline constexpr gfx::VertexFormat kStyleFormat{
    gfx::AttributeType::UnitU16x2, gfx::AttributeType::U16x4, gfx::AttributeType::UnitU8x4};

static_assert(kPointFormat.stride() == sizeof(VertexPoint));
static_assert(kStyleFormat.stride() == sizeof(VertexStyle));

}  // namespace quadrille
