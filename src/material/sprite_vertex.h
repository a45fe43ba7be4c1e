// A vertex of anything that is not a quad, as shaders/record.glsl reads it from a table. It is in
// its node's space, so it does not change when the node moves, turns or fades.
#pragma once

#include <array>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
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

// What a triangle shows outside its stored frame. The shaders number these from -1 downwards.
enum class Outside : uint8_t {
    Never,  // it does not go there
    Clear,
    Repeat,
    Mirror,
};

// A rectangle of an image that the shader keeps sharp: on whole pixels, or as a distance field.
struct GlyphQuad {
    glm::vec4 place{};              // left, top, right, bottom, in the node's space
    glm::vec4 texels{};             // the same corners in the image, as in QuadPicture
    glm::uvec4 colors{UINT32_MAX};  // of each unitCorner: premultiplied RGBA, red in the low byte
    // These are pairs of half floats. For a distance field: 1 if it has one channel and 2 if three,
    // and the texels that its values span, which is negative if they fall inwards.
    uint32_t field = 0;
    uint32_t edge = 0;  // texels by which a field's edge is moved out, and over which it fades
};

}  // namespace quadrille
