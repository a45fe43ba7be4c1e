// The columns in which nodes live, 4,096 nodes to a block. A block never moves, so JavaScript can
// keep a node's address and write its properties without a call into wasm.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>

#include "core/blend_mode.h"
#include "core/flag_scan.h"
#include "core/inherited.h"
#include "core/simd.h"
#include "material/frame_store.h"
#include "scene/assembler.h"
#include "scene/node_input.h"
#include "scene/render_data.h"
#include "scene/traits.h"

namespace quadrille {

using NodeId = Handle<struct NodeTag>;

inline constexpr uint32_t kBlockShift = 12;
inline constexpr uint32_t kBlockSize = 1U << kBlockShift;

// An inherited global z, or an anchor or size that follows the frame.
inline constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();

// Whoever writes a property also sets its flag in the node's `dirty` column.
using DirtyFlags = uint16_t;
namespace dirty {
inline constexpr DirtyFlags kPosition = 1U << 0U;   // x, y, a pivot and a Depth
inline constexpr DirtyFlags kBasis = 1U << 1U;      // scale, skew
inline constexpr DirtyFlags kColor = 1U << 2U;      // opacity, tint
inline constexpr DirtyFlags kContent = 1U << 3U;    // frame, anchor, size, material
inline constexpr DirtyFlags kOrder = 1U << 4U;      // localZ
inline constexpr DirtyFlags kStructure = 1U << 5U;  // visible, blend, global z, mask
inline constexpr DirtyFlags kTurn = 1U << 6U;       // rotation
inline constexpr DirtyFlags kValues = 1U << 7U;     // an effect's attributes
inline constexpr DirtyFlags kTransform = kPosition | kBasis | kTurn;
inline constexpr DirtyFlags kAll = kTransform | kColor | kContent | kOrder | kStructure;
}  // namespace dirty

// Names a chunk of a layer's draw order.
using ChunkId = uint16_t;
inline constexpr ChunkId kNoChunk = UINT16_MAX;
inline constexpr ChunkId kManyChunks = UINT16_MAX - 1;  // for a batch with several slices

// Slots [first, end).
struct SlotRange {
    Slot first = 0;
    Slot end = 0;

    bool contains(Slot from, Slot to) const { return first <= from && to <= end; }
};

struct Pose {
    double rotation;
    double opacity;
};

struct Depth {
    double z = 0;
    double rotationX = 0;
    double rotationY = 0;

    bool tilts() const { return z != 0 || rotationX != 0 || rotationY != 0; }
};

struct Clock {
    double scale = 1;
};

struct ZOrder {
    double local;
    double global;
};

template <class T>
struct Column {
    T& operator[](Slot slot) { return items[slot & (kBlockSize - 1)]; }
    const T& operator[](Slot slot) const { return items[slot & (kBlockSize - 1)]; }
    // The first slot before `end` whose value is not that of `first`, or `end`.
    Slot endOfRun(Slot first, Slot end) const {
        return first + skipEqual(&(*this)[first], 1, end - first, (*this)[first]);
    }

    alignas(64) std::array<T, kBlockSize> items;
    // Columns a power of two apart would put all of one node's values in the same cache set.
    std::array<std::byte, 64> stagger;
};

// What few nodes have. A block gets these columns when the first of its nodes needs one.
struct ExtraBlock {
    std::array<Column<float>, kMaxNodeValues> values;
    Column<MaterialId> material;
};

struct NodeBlock {
    // Properties. Numbers are doubles, so that each reads back in JavaScript as it was written, and
    // come in pairs, so that one index finds them all.
    Column<glm::dvec2> position, scale, skew, anchor, size;
    Column<Pose> pose;
    Column<ZOrder> z;
    Column<float> scaleZ;
    Column<uint32_t> tint;  // 0xAARRGGBB, not premultiplied
    Column<FrameId> frame;
    Column<uint32_t> mask;
    Column<uint8_t> hasMask;
    Column<uint8_t> visible;
    Column<BlendMode> blend;
    Column<DirtyFlags> dirty;

    // The tree, kept by NodeStore.
    Column<uint16_t> generation;
    Column<BranchId> parent;
    Column<BranchId> branch;  // its own, once it has had children
    Column<BranchId> layer;   // the one that it is drawn in, if any
    Column<Assembler*> kind;
    Column<uint32_t> kindData;  // names what its kind keeps for it, or is zero
    Column<uint32_t> indexInParent;

    // Derived from the properties while a frame is drawn.
    Column<simd::F32x4> edges;  // left, top, right, bottom of a quad, in the node's space
    Column<simd::F32x4> scaledEdges;
    Column<uint8_t> skewed;
    Column<simd::F32x4> axes;  // its top and left sides as vectors, in the parent's space
    Column<glm::vec2> corner;  // from the node's position to its top left, in the parent's space
    Column<Traits> traits;
    Column<gfx::ImageId> image;
    Column<RenderDataId> renderData;
    Column<ChunkId> chunk;  // that holds it while it is shown; a hidden node's may be out of date

    // Its longest run of leaves in one layer that each have a record, once that is known.
    std::optional<SlotRange> leafRun;
    uint32_t departures = 0;  // goes up when one of its nodes leaves a layer

    std::unique_ptr<ExtraBlock> extras;
    std::unique_ptr<Column<Depth>> depths;  // likewise
    std::unique_ptr<Column<Clock>> clocks;
    // Likewise: the point of the node's space that lies at its position.
    std::unique_ptr<Column<glm::dvec2>> pivots;
    // Likewise: the point of the node's space from which its `edges` are counted.
    std::unique_ptr<Column<glm::dvec2>> edgeOrigins;
    std::unique_ptr<Column<Handle<NodeInput>>> inputs;

    bool is(Slot slot, Container what) const { return kind[slot]->options.container == what; }
    Depth depthOf(Slot slot) const { return depths ? (*depths)[slot] : Depth{}; }
    glm::dvec2 pivotOf(Slot slot) const { return pivots ? (*pivots)[slot] : glm::dvec2(0); }
    MaterialId material(Slot slot) const { return extras ? extras->material[slot] : MaterialId{}; }
};

}  // namespace quadrille
