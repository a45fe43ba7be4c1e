// Everything that one draw depends on.
#pragma once

#include <array>
#include <span>

#include "core/topology.h"
#include "gfx/program.h"
#include "gfx/render_target.h"
#include "gfx/state_cache.h"
#include "gfx/table.h"
#include "gfx/vertex_array.h"

namespace quadrille::gfx {

// Which pixels a draw may touch.
struct Coverage {
    glm::ivec4 scissor{};  // x, y from the top left, width, height
    StencilState stencil;

    bool operator==(const Coverage&) const = default;
};

struct NamedImage {
    std::string_view name;
    ImageId image;
};

// The device copies what the spans hold. Names and objects must last until it has submitted.
struct DrawCall {
    Program* program = nullptr;
    std::span<const UniformValue> uniforms;
    std::span<const ImageId> images;             // by texture unit
    std::span<const RenderTarget* const> drawn;  // in place of those
    std::span<const NamedImage> extraImages;
    std::array<Table*, kTableUnits> tables{};  // qu_table0, qu_table1 and so on
    const RenderTarget* shadows = nullptr;
    BlendState blend;
    DepthState depth;
    Cull cull = Cull::None;
    Coverage coverage;
    Topology topology = Topology::Triangles;
    VertexArray* vertices = nullptr;  // null for vertices that have no attributes
    IndexBuffer* indices = nullptr;   // null to draw the vertices in order
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t instances = 0;
    bool hasWideIndices = false;  // of 32 bits, which only instances may have
};

}  // namespace quadrille::gfx
