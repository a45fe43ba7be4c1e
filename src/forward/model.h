// What the batcher hands to the views: packed geometry and the state to draw it with. From here on
// nothing knows of nodes.
#pragma once

#include "core/recycle_pool.h"
#include "gfx/data_texture.h"
#include "gfx/vertex_array.h"
#include "material/material.h"

namespace quadrille {

// Vertex streams, and the tables that place each cell of four vertices in the world.
struct VertexSource {
    gfx::VertexArray* vertices = nullptr;
    gfx::DataTexture* origins = nullptr;
    gfx::DataTexture* axes = nullptr;
};

// A range of a source's indices.
struct InputAssembler {
    const VertexSource* source = nullptr;
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
};

struct Model {
    InputAssembler input;
    Material material;
};

// Models in draw order. They are kept until the batcher packs again.
using RenderScene = RecyclePool<Model>;

}  // namespace quadrille
