// Marks: quads whose coverage the fragment shader works out, so that their edges are smooth at any
// scale. kinds/shape/mark_writer.h has their layouts, and shaders/mark.vert reads them.
#pragma once

#include <vector>

#include "material/frame_store.h"

namespace quadrille {

// The parts of the shader that some marks need.
namespace mark_feature {
inline constexpr uint8_t kBoxes = 1;
inline constexpr uint8_t kLines = 2;
inline constexpr uint8_t kCells = 4;
inline constexpr uint8_t kShadows = 8;
inline constexpr uint8_t kSeries = 16;  // points and lines that come straight from arrays
}  // namespace mark_feature

// What packing must know of one node's marks.
struct MarkSummary {
    // The heads from `first` on show this frame, until the next such run.
    struct Run {
        uint32_t first;
        FrameId frame;
    };

    uint32_t headCount = 0;
    uint8_t features = 0;
    uint8_t lastSkips = 0;     // heads at the end that are no quads, and are not counted
    bool hasSkips = false;     // among the others
    bool hasPictures = false;  // and not only gradients
    float reach = 0;           // in CSS pixels, how far outside its box it may draw or be picked
    std::vector<Run> runs;

    // Whether as many heads are sure to make the same entries, in the same state.
    bool packsLike(const MarkSummary& other) const {
        return !hasSkips && !other.hasSkips && runs.empty() && other.runs.empty() &&
               features == other.features && hasPictures == other.hasPictures &&
               reach == other.reach;
    }
};

// One node's marks on their way to the GPU's table of data.
struct Marks {
    using Texel = glm::uvec4;
    // In a head's z, above the index in `rest` of its style.
    static constexpr uint32_t kFirstFlag = 1U << 26U;
    static constexpr uint32_t kSkip = 1U << 31U;  // it is no quad, and only its neighbours read it

    std::vector<Texel> heads;  // one for each quad; the w is left for the node's record
    std::vector<Texel> rest;
    MarkSummary summary;
    Box box;     // around them, in the node's space; their coordinates start at its low corner
    Box bounds;  // across which an effect's `uv` runs
};

}  // namespace quadrille
