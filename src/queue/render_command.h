// One step of the draw order. Commands are plain values, and each lasts until an edit touches its
// chunk.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/blend_mode.h"
#include "core/inherited.h"

namespace quadrille {

enum class CommandType : uint8_t {
    Quad,       // a run of plain quads
    Triangles,  // one node's RenderData, or its grid
    Primitive,  // points, lines or triangles in buffers of their own
    Custom,     // a callback
    Batch,      // a slice of a retained layer
    Group,      // a nested queue, inside a clip or under filters
    Source,     // the quads of one node's QuadSource
    Mesh,       // a run of meshes, billboards and models
    Empty,      // a node that draws nothing, but of which a frame must know
};

enum class Space : uint8_t { Flat, Opaque3d, Transparent3d };

// That of the commands in the 3D buckets, which lie between those below zero and those at it.
inline constexpr double kGlobalZOf3d = -std::numeric_limits<double>::denorm_min();

struct RenderCommand {
    Inherited inherited;
    // Its nodes, as a range of its list's.
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t queue = 0;     // for a group
    uint32_t material = 0;  // the bits of its handle
    CommandType type = CommandType::Quad;
    BlendMode blend = BlendMode::Normal;
    Space space = Space::Flat;
    bool isPrepared = false;  // its node's kind asks to be told what the views see
    // For a slice of a batch.
    bool isFirstSlice = false;
    bool hasSiblings = false;

    // Whether it can be a part of the run before it.
    bool continues(const RenderCommand& last) const {
        return (type == CommandType::Quad || type == CommandType::Mesh) && last.type == type &&
               last.inherited == inherited && last.blend == blend && last.material == material &&
               last.space == space && !isPrepared && !last.isPrepared;
    }
};

static_assert(std::is_trivially_copyable_v<RenderCommand>);

}  // namespace quadrille
