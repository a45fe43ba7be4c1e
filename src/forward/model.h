// What the batcher hands to the views: geometry, the state to draw it with, and the groups around
// it. From here on nothing knows of nodes.
#pragma once

#include <optional>
#include <variant>

#include "core/recycle_pool.h"
#include "forward/drawers.h"
#include "forward/entry_span.h"
#include "material/draw_state.h"

namespace quadrille {

// A range of some vertices, or of their indices.
struct InputAssembler {
    gfx::VertexArray* vertices = nullptr;
    gfx::IndexBuffer* indices = nullptr;
    Topology topology = Topology::Triangles;
    uint32_t first = 0;
    uint32_t count = 0;
};

struct RenderScene;

// A model is one of these.
namespace model {

// Quads, grids and triangles.
struct Entries {
    const RenderScene* scene = nullptr;
    uint32_t firstSpan = 0;  // among the scene's
    uint32_t endSpan = 0;
    uint32_t count = 0;
    bool fillsView = false;  // their unit square is stretched over the viewport
    mutable uint32_t boundsRevision = 0;
    mutable Box bounds;
};

// Triangles in a vertex format of the user's.
struct OwnFormat {
    InputAssembler input;
    EntrySpan* span = nullptr;  // for picking
};

struct Primitive {
    InputAssembler input;
    Box bounds;
    float pointSize = 1;
};

struct Custom {
    CustomDrawer* drawer = nullptr;
};

struct Meshes {
    std::span<const Slot> nodes;
    MeshSpan meshes;
    MeshDrawer::Make makeDrawer = nullptr;
};

// Stands for a range of another scene's models.
struct Slice {
    double globalZ = 0;
    const RenderScene* scene = nullptr;
    uint32_t first = 0;
    uint32_t end = 0;
};

struct EnterClip {
    enum class Shape : uint8_t { None, Rect, Stencil };

    Shape shape = Shape::None;
    bool inverted = false;
    float radius = 0;
    float alphaThreshold = 0;
    Box rect;
    const RenderScene* stencil = nullptr;
};

// What follows is drawn as one picture. Its model's transform is from the space that the filters'
// lengths are in, and its colour is the tint of what it holds.
struct EnterPicture {
    std::span<const MaterialId> filters;
    float opacity = 1;
    bool fillsView = false;  // it takes the viewport for its bounds
    bool hasMask = false;
    bool masksByLuminance = false;
    const RenderScene* mask = nullptr;  // null if it has been destroyed
    Affine ownTransform{1.0};           // from the node's own space to its scene's
    uint32_t key = 0;                   // the same from frame to frame, and small
    uint32_t revision = 0;              // as in Isolation
};

// Ends either of those.
struct LeaveGroup {};

using Any = std::variant<Entries, OwnFormat, Primitive, Custom, Meshes, Slice, EnterClip,
                         EnterPicture, LeaveGroup>;

}  // namespace model

// Where the node of a model is, for one that has no records. It is renewed for each frame.
struct ModelPose {
    Affine transform{1.0};  // from its own space to its scene's
    float scaleZ = 1;
    std::optional<glm::mat4> lift;  // for a tilted one, which then follows the transform
    glm::vec4 color{};              // premultiplied
};

struct Model {
    model::Any what;
    uint32_t mask = UINT32_MAX;  // a view keeps it if their masks meet
    Slot subject = 0;            // its first node
    Slot tilt = kNoSlot;         // for one with a pose, or of meshes
    DrawState state;
    ModelPose pose;

    template <class T>
    const T* as() const {
        return std::get_if<T>(&what);
    }
    template <class T>
    T* as() {
        return std::get_if<T>(&what);
    }
    bool hasRecords() const { return as<model::Entries>() || as<model::OwnFormat>(); }
    bool fillsView() const { return as<model::Entries>() && as<model::Entries>()->fillsView; }
    bool isGroupEdge() const {
        return as<model::EnterClip>() || as<model::EnterPicture>() || as<model::LeaveGroup>();
    }
    // Whether its records say where it is drawn.
    bool hasKnownBounds() const {
        return as<model::Entries>() && !fillsView() && !state.effect->movesVertices &&
               !state.hasTilts;
    }
};

// One layer's models in draw order. They are kept until that order, or a state in it, changes.
struct RenderScene {
    std::span<EntrySpan* const> spansOf(const model::Entries& entries) const {
        return std::span(spans).subspan(entries.firstSpan, entries.endSpan - entries.firstSpan);
    }

    RecyclePool<Model> models;
    std::vector<EntrySpan*> spans;
    // For a stencil or a mask: where its records count from, in the space of a node that uses it.
    glm::dvec2 origin{};
    uint32_t revision = 0;   // changes when any span's does
    uint64_t changedAt = 0;  // goes up with any change that could show
};

}  // namespace quadrille
