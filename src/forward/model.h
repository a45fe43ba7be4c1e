// What the batcher hands to the views: packed geometry, the state to draw it with, and the clips
// around it. From here on nothing knows of nodes.
#pragma once

#include <glm/vec4.hpp>

#include "core/affine.h"
#include "core/recycle_pool.h"
#include "core/topology.h"
#include "forward/drawers.h"
#include "gfx/data_texture.h"
#include "gfx/vertex_array.h"
#include "material/draw_state.h"

namespace quadrille {

inline constexpr uint32_t kIndicesPerQuad = 6;
// How many draws back a view looks for one to join.
inline constexpr size_t kLookBack = 10;
// Copying the indices of a larger model on every frame would cost more than its own draw.
inline constexpr uint32_t kMostJoinedIndices = 2048 * kIndicesPerQuad;

// The clips that the shader applies to one scene's cells.
struct ClipSource {
    gfx::DataTexture* table = nullptr;
    std::vector<glm::vec4> boxes;  // all that each can keep, as low x, low y, -high x, -high y
    uint32_t shapeCount = 1;       // the most that any has
};

// The cells of one page. Each lies within the unit square that its origin and axes place.
struct CellSource {
    gfx::DataTexture* table = nullptr;
    glm::vec4 tableLayout{};
    const ClipSource* clips = nullptr;  // also tells one scene's pages from another's
    const float* clipOf = nullptr;      // for each cell; null if none is clipped
    const float* origins = nullptr;     // 2 for each cell
    const float* axes = nullptr;        // 4 for each cell
    std::span<const uint16_t> indices;
    // Where each cell's indices start, and where the last one's end. Empty if all are quads.
    std::span<const uint32_t> starts;
    std::span<const uint8_t> isQuad;  // likewise
    uint32_t revision = 0;            // never the same for two states of a renderer's pages

    uint32_t start(uint32_t cell) const {
        return starts.empty() ? cell * kIndicesPerQuad : starts[cell];
    }
};

// A range of some vertices, or of their indices.
struct InputAssembler {
    gfx::VertexArray* vertices = nullptr;
    gfx::IndexBuffer* indices = nullptr;
    Topology topology = Topology::Triangles;
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t quads = 0;
    const uint16_t* list = nullptr;  // what `indices` holds, if that is not the page's own
};

enum class ModelType : uint8_t {
    Cells,
    ViewFill,  // cells whose unit square is stretched over the viewport
    Primitive,
    Custom,
    Meshes,
    Batch,  // stands for a range of another scene's models
    EnterClip,
    EnterFilters,
    LeaveGroup,  // either of those
};

struct Model;
// Models in draw order. They are kept until the batcher packs again.
using RenderScene = RecyclePool<Model>;

struct ClipShape {
    enum class Type : uint8_t { None, Rect, Stencil };

    Type type = Type::None;
    bool inverted = false;
    float radius = 0;
    float alphaThreshold = 0;
};

struct Model {
    ModelType type = ModelType::Cells;
    uint32_t mask = UINT32_MAX;  // a view keeps it if their masks meet
    InputAssembler input;
    DrawState state;

    // For cells.
    const CellSource* cells = nullptr;
    uint32_t firstCell = 0;
    uint32_t endCell = 0;
    mutable uint32_t boundsRevision = 0;

    // Of cells, once they have been measured; or a primitive's, or a clip's rectangle.
    mutable Box bounds;

    uint32_t subject = 0;  // whatever it was made for, or what its first cell was

    // For cells that have tilts, and for the other types, which have one tilt or none.
    gfx::DataTexture* tilts = nullptr;
    uint32_t tilt = 0;
    const glm::mat4* lift = nullptr;

    // The rest is for the other types, and is renewed for each frame.
    uint32_t slice = 0;     // which part of a batch
    Affine transform{1.0};  // from its own space to its scene's
    float scaleZ = 1;
    glm::vec4 color{};  // premultiplied
    float pointSize = 1;
    CustomDrawer* customDrawer = nullptr;
    MeshDrawer::Make makeMeshDrawer = nullptr;
    ClipShape clip;
    // For these, the transform is from the space that their lengths are in, and the colour's alpha
    // is the opacity of their result.
    std::span<const MaterialId> filters;
    bool filtersView = false;  // they take the viewport for their bounds
    // A batch's or a stencil's models, or the instances of meshes, whose nodes are its cells.
    const std::vector<MeshInstance>* instances = nullptr;
    const RenderScene* inner = nullptr;
    uint32_t innerFirst = 0;
    uint32_t innerEnd = 0;

    bool isGroupEdge() const { return type >= ModelType::EnterClip; }
    // Whether its cells' placements say where it is drawn.
    bool hasKnownBounds() const {
        return type == ModelType::Cells && !state.effect->movesVertices && !state.hasTilts;
    }
};

}  // namespace quadrille
