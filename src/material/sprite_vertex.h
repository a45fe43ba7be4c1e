// A vertex of anything that is not a quad, as shaders/record.glsl reads it from a table. It is in
// its node's space, so it does not change when the node moves, turns or fades.
#pragma once

#include <array>
#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <vector>

namespace quadrille {

// The points of quads: top left, top right, bottom left, bottom right, and so on.
inline glm::vec2 unitCorner(uint32_t vertex) {
    return {vertex & 1U, vertex >> 1U & 1U};
}

// Appends the two triangles of each of `count` quads, whose vertices are numbered from zero.
inline void appendQuadIndices(std::vector<uint16_t>& out, uint32_t count) {
    for (uint32_t vertex = 0; vertex < count * 4; vertex += 4) {
        for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) {
            out.push_back(static_cast<uint16_t>(vertex + corner));
        }
    }
}

// The values of TrianglePoint::kind.
namespace point_kind {
inline constexpr float kRadial =
    1;  // a shape with a radial gradient; any other shape or quad has 0
// The rest are for the triangles of assemblers. The first stay inside their stored frame. Outside
// it, the others are transparent, or repeat.
inline constexpr float kInside = -1;
inline constexpr float kClear = -2;
inline constexpr float kRepeat = -3;
inline constexpr float kMirror = -4;
}  // namespace point_kind

struct TrianglePoint {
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
};

// A rectangle of an image that the shader keeps sharp: on whole pixels, or as a distance field.
struct GlyphQuad {
    uint32_t color = UINT32_MAX;  // premultiplied RGBA, red in the low byte
    glm::vec4 place{};            // left, top, right, bottom, in the node's space
    glm::vec4 texels{};           // the same, in the image
    // For a distance field: 1 if it has one channel and 2 if three, and the texels that its values
    // span, which is negative if they fall inwards.
    glm::vec2 field{};
    glm::vec2 edge{};  // texels by which a field's edge is moved out, and over which it fades
};

struct VertexStyle {
    glm::u16vec2 uv{};     // 0 to 65,535 across the frame
    glm::u16vec4 frame{};  // left, top, right, bottom in texels
    uint32_t color = 0;    // premultiplied RGBA, red in the low byte
};

}  // namespace quadrille
