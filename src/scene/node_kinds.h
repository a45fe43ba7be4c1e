// What makes a node more than a group or a sprite, and the data that each such kind keeps.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "core/topology.h"
#include "material/frame_store.h"
#include "scene/mesh_source.h"

namespace quadrille {

using NodeId = Handle<struct NodeTag>;

enum class NodeKind : uint8_t {
    Plain,  // a group or a sprite
    Shape,
    Fill,  // a shape in the unit square, stretched to the node's size or over the whole view
    Primitive,
    Custom,
    Clip,
    Batch,
    Target,
    Assembled,  // has a frame as a sprite does, and no rectangle
    Label,
    Particles,  // has a frame, and a QuadSource
    Tiles,      // has only a QuadSource
    Map,
    Mesh,
    Billboard,
    Light,
};

inline constexpr uint32_t kMaxClipDepth = 64;

// With neither a rectangle nor a stencil, nothing is clipped.
struct Clip {
    std::optional<Box> rect;
    double radius = 0;
    NodeId stencil;
    float alphaThreshold = 0.5F;
    bool inverted = false;
};

struct Primitive {
    Topology topology = Topology::Triangles;
    float pointSize = 1;
    std::vector<PrimitiveVertex> vertices;
    std::vector<uint16_t> indices;  // none draws the vertices in order
    Box bounds;
    uint32_t revision = 0;  // never the same for two sets of vertices on a page

    // Indices are spelled out as vertices if any is too large for 16 bits.
    void setGeometry(std::span<const PrimitiveVertex> from, std::span<const uint32_t> order);
};

// A node whose children are drawn into an image.
struct Target {
    gfx::ImageId image;
    glm::dvec2 size{};  // in world units
    bool autoUpdate = true;
    bool clears = true;
    bool wantsUpdate = false;
    bool wantsErase = false;
};

// Text is laid out by the host, which makes its glyphs only when a view is about to show them.
struct Label {
    Box box;                   // of its lines
    Box reach;                 // of all that it may draw
    bool followsScale = true;  // false for glyphs that are the same at any scale

    // What its glyphs were made for. Zero pixels to a unit means that there are none.
    double scale = 0;
    Box covered;

    // The scale that views last wanted, and for how many looks it has stayed so.
    double wanted = 0;
    uint32_t calm = UINT32_MAX;
    bool isZooming = false;
};

class TileSet;

struct TileMap {
    // It moves by this share of the way from the parallax origin to the middle of the view. The
    // move is a part of its position, and is kept in its anchor, for which a group has no use.
    struct Drifter {
        NodeId node;
        glm::dvec2 share{};
    };

    std::shared_ptr<const TileSet> tiles;
    glm::dvec2 parallaxOrigin{};
    std::vector<Drifter> drifters;
};

// A mesh, a billboard or a model.
struct Solid {
    Handle<MeshGeometry> geometry;
    Handle<Material> material;
    std::shared_ptr<MeshSource> source;
    bool castsShadow = false;
    bool reports = false;  // its source's events
};

using KindData =
    std::variant<std::monostate, Clip, Primitive, Target, Label, TileMap, Solid, Light>;

}  // namespace quadrille
