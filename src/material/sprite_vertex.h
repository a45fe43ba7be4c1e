// The two vertex streams that shaders/sprite.vert reads. Neither changes when a node moves or
// turns: that rewrites only the placement of its cells, which is 8 or 24 bytes for four vertices.
#pragma once

#include <array>
#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "core/simd.h"
#include "gfx/vertex_format.h"

namespace quadrille {

// The points of quads: top left, top right, bottom left, bottom right, and so on.
inline glm::vec2 unitCorner(uint32_t vertex) {
    return {vertex & 1U, vertex >> 1U & 1U};
}

// Appends the indices of `count` quads, of which the first has the vertices of cell `cell`.
inline void appendQuadIndices(std::vector<uint16_t>& out, uint32_t cell, uint32_t count) {
    for (uint32_t vertex = cell * 4; vertex < (cell + count) * 4; vertex += 4) {
        for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) {
            out.push_back(static_cast<uint16_t>(vertex + corner));
        }
    }
}

// The values of MeshPoint::kind.
namespace point_kind {
inline constexpr float kRadial =
    1;  // a shape with a radial gradient; any other shape or quad has 0
// The rest are for the triangles of assemblers. The first stay inside their stored frame. Outside
// it, the others are transparent, or repeat.
inline constexpr float kInside = -1;
inline constexpr float kGlyph = -1.25;  // see assembler/glyph_builder.h
inline constexpr float kClear = -2;
inline constexpr float kRepeat = -3;
inline constexpr float kMirror = -4;
}  // namespace point_kind

// A point of a page that has more than quads.
struct MeshPoint {
    glm::vec2 point{};
    // 1 on the outer rim of a fading edge. Below 0 on the inner, by the share of the thickness that
    // the rim has room to move in by.
    float side = 0;
    float kind = 0;
    // The directions of the edges that meet here, with the inside on their right. One that is twice
    // as long as a unit lies inside the shape, and does not fade. From an assembler, the two are
    // SpriteFrame::untrimmedInImage.
    glm::vec2 arriving{};
    glm::vec2 leaving{};
    // Its place in a gradient, which ends where x + y, or for a radial one the length, is 1; and
    // how fast each of the two changes along its own axis. From an assembler, the first is its UV.
    glm::vec2 paint{};
    glm::vec2 paintSlope{};
    glm::vec2 thickness{};  // along each axis

    bool operator==(const MeshPoint&) const = default;
};

struct VertexStyle {
    glm::u16vec2 uv{};     // 0 to 65,535 across the frame
    glm::u16vec4 frame{};  // left, top, right, bottom in texels, and the texture unit
    uint32_t color = 0;    // premultiplied RGBA, red in the low byte
};

// Joined with a cell's texture unit. Its colour then has no alpha, so normal blending adds it.
inline constexpr uint8_t kAddsBit = 16;

inline uint32_t colorFor(uint32_t unit, uint32_t color) {
    return unit & kAddsBit ? color & 0xFFFFFFU : color;
}

// Edges are at most 16,384, which leaves the top bit of each free for a bit of the texture unit.
// These are a VertexStyle's bits for a unit and a colour, to be joined with the rest by "or".
inline simd::U32x4 styleBits(uint32_t unit, uint32_t color) {
    constexpr std::array<uint32_t, 4> kTwoBits{0, 0x8000, 0x80000000, 0x80008000};
    return simd::U32x4{0, kTwoBits[unit & 3U], kTwoBits[unit >> 2U & 3U], colorFor(unit, color)};
}

inline constexpr gfx::VertexFormat kPointFormat{gfx::kFloat2};
inline constexpr gfx::VertexFormat kStyleFormat{
    gfx::AttributeType{gfx::Scalar::U16, 2, gfx::Reading::Normalized},
    gfx::AttributeType{gfx::Scalar::U16, 4}, gfx::kUnitBytes4};
inline constexpr gfx::VertexFormat kMeshPointFormat{gfx::kFloat4, gfx::kFloat4, gfx::kFloat4,
                                                    gfx::kFloat2};

static_assert(kMeshPointFormat.stride() == sizeof(MeshPoint));
static_assert(kStyleFormat.stride() == sizeof(VertexStyle));

}  // namespace quadrille
