// The one interface between the renderer and the kinds of node. Each node points to the Assembler
// of its kind, and a frame calls that for a whole run or list of nodes at a time. The methods stand
// in the order in which a frame calls them, and assembler/steps.h has what each is given.
//
// The base class is itself a kind: one that draws nothing.
#pragma once

#include <span>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "material/mesh_data.h"

namespace quadrille {

class Marquee;
class MaterialStore;
class NodeStore;
class QuadSource;
class UpdateStep;
struct AdvanceStep;
struct ModelStep;
struct Model;
struct NodeBlock;
struct PrepareStep;
struct RenderCommand;
struct StartStep;
struct Stores;
struct Lens;
struct WorldTransform;

// What a node does to its descendants, beyond placing and tinting them.
enum class Container : uint8_t { None, Clip, Batch, Target };

// The nodes in slots [first, end) of one block. They have one kind, and lie in one layer.
struct NodeRun {
    NodeBlock& block;
    Slot first;
    Slot end;
};

// A visible node of a layer, with what it inherits.
struct ShownNode {
    Slot slot;
    uint32_t mask;
    bool isTilted;
    bool isIsolated;  // filters, or a kept picture, can bring into view what lies outside it
    bool isDisplaced = false;  // its effect can move it anywhere
};

// When a frame calls prepare() for a node. Each takes in those before it.
enum class Prepares : uint8_t {
    Never,
    ForView,  // when it, a neighbour in the draw order or any view has changed
    Always,
};

// One texel of an image, as the host has it.
struct ImageTexel {
    gfx::ImageId image;
    glm::ivec2 at;
    bool isStored;  // false in the clear margin that a packer trimmed away
};

// Where a pick lands in a node's own space.
struct Probe {
    glm::dvec2 point;
    glm::dmat2 pixel{1.0};  // the steps there for one CSS pixel across the view, and one down it
};

struct KindOptions {
    Container container = Container::None;
    Prepares prepares = Prepares::Never;
    bool drawsForParent = false;  // programs do not know its nodes, and pick their parents
};

class Assembler {
public:
    Assembler() = default;
    explicit Assembler(KindOptions given) : options(given) {}
    virtual ~Assembler() = default;
    Assembler(const Assembler&) = delete;
    Assembler& operator=(const Assembler&) = delete;

    // Sets up a new node. It may run out of memory, and must then leave the node as it was.
    virtual void start(NodeStore&, Slot) {}
    // Frees what `NodeBlock::kindData` names, as its node is destroyed. It must not allocate.
    virtual void release(uint32_t /*data*/) {}

    // Lets time pass.
    virtual void advance(const AdvanceStep&) {}
    // These two run on every frame: the first for nodes that follow a camera, and the second, once
    // all of those have moved, for nodes that write new vertices.
    virtual void moveNodes(const StartStep&) {}
    virtual void fillBuffers(const StartStep&) {}
    // Says what each node draws, after its content has been marked dirty.
    virtual void updateRenderData(NodeRun, UpdateStep&) {}
    // Completes the command of a node that draws meshes.
    virtual void record(RenderCommand&) const {}
    // For a node that draws Geometry::Source.
    virtual QuadSource* sourceAt(uint32_t /*data*/) { return nullptr; }
    // Tells the kind what the views see of one layer, so that it can make only what is needed, at
    // the right scale. Returns whether to be called for them in the next frame too, whatever
    // changes.
    virtual bool prepare(std::span<const ShownNode>, const PrepareStep&) { return false; }
    // Completes the model of a node that has a draw of its own: a primitive, a callback or meshes.
    virtual void fillModel(Model&, const ModelStep&) {}
    // Adds what a node that draws meshes is made of, when `world` places it.
    virtual void addInstances(const Stores&, Slot, const glm::mat4& /*world*/, MeshList&) const {}

    // The rest read a node as it is now, so they hold between frames.

    // Around what the node itself draws, in its own space.
    virtual Box bounds(const Stores&, Slot) const { return {}; }
    // The same, in the world. By default it is the box around bounds().
    virtual Box worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const;
    // The same, with whatever it draws outside its bounds. A CSS pixel counts as one unit.
    virtual Box worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const;
    // The least z of what it draws, in the world.
    virtual double nearestDepth(const Stores& stores, Slot slot, const WorldTransform& world) const;
    // Whether it holds a point of its own space. By default that is decided by its triangles if it
    // draws any, and otherwise by bounds().
    virtual bool hit(const Stores& stores, Slot slot, const Probe& probe) const;
    // The same for any point of a marquee. By default, by the same triangles or bounds.
    virtual bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const;
    // The texel that it shows at a point that it holds, for the alpha of a stencil. Without one,
    // the node counts as opaque there.
    virtual std::optional<ImageTexel> texelAt(const Stores&, Slot, glm::dvec2 /*point*/) const {
        return std::nullopt;
    }
    // For a node that draws meshes: whether the box around them, as a lens sees them, meets an area
    // of the target. `world` is measured from the lens's anchor.
    virtual bool spansArea(const Stores&, Slot, const glm::mat4& /*world*/, const Lens&,
                           const Box& /*area*/) const {
        return false;
    }
    // For one of its mesh instances. `toRay` projects that so that a ray lands on x = y = 0.
    // Returns the depth, from -1 to 1, of the first face that the ray meets.
    virtual std::optional<float> hitDepth(const MaterialStore&, const MeshInstance&,
                                          const glm::mat4& /*toRay*/, bool /*isMirrored*/) const {
        return std::nullopt;
    }

    const KindOptions options;
};

}  // namespace quadrille
