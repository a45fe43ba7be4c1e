// One step of a frame's draw order. Commands are plain records that the queue owns, and they last
// until the scene's structure changes.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/blend_mode.h"

namespace quadrille {

enum class CommandType : uint8_t {
    Quad,       // a run of plain quads
    Triangles,  // one node's RenderData
    Primitive,  // points, lines or triangles in buffers of their own
    Custom,     // a callback
    Batch,      // a slice of a retained layer
    Group,      // a nested queue, inside a clip or under filters
    Source,     // the quads of one node's QuadSource
    Mesh,       // a run of meshes, billboards and models
};

enum class Space : uint8_t { Flat, Opaque3d, Transparent3d };

// That of the commands in the 3D buckets, which lie between those below zero and those at it.
inline constexpr double kGlobalZOf3d = -std::numeric_limits<double>::denorm_min();

struct RenderCommand {
    double globalZ = 0;
    // Its nodes, as a range of the queue's list.
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t index = 0;  // of a batch's slice, or a group's queue
    uint32_t mask = 1;
    uint32_t material = 0;  // the bits of its handle
    uint32_t tilt = 0;      // among its layer's
    bool filters = false;   // for a group: whether that is what it is for
    CommandType type = CommandType::Quad;
    BlendMode blend = BlendMode::Normal;
    Space space = Space::Flat;
};

static_assert(std::is_trivially_copyable_v<RenderCommand>);

}  // namespace quadrille
