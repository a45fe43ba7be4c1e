// The arrays of a Polyline or of Points. They are cut into blocks, and each block is a hidden node.
// So a block has a record of its own, which keeps its floats precise, is culled by itself,
// and is all that an edit to it uploads.
#pragma once

#include "kinds/shape/mark_writer.h"
#include "kinds/shape/series_positions.h"
#include "scene/node_store.h"

namespace quadrille {

inline constexpr uint32_t kMaxSeriesPoints = 8'000'000;

struct SeriesArrays {
    // False for a gap, and past either end.
    bool isPoint(size_t index) const {
        return index < positions.size() && !std::isnan(positions[index].x + positions[index].y);
    }

    SeriesPositions positions;
    // Each of these two is empty, or has one for each position.
    std::vector<uint32_t> colors;  // 0xAARRGGBB
    std::vector<float> sizes;
};

// What one block draws: these points, or the segments that start at them.
struct SeriesPart {
    const SeriesArrays* arrays;
    size_t first;
    size_t count;
    double reach;  // how far from them
    SeriesPositions::Extent extent;
};

struct Series : SeriesArrays {
    enum class Mode : uint8_t { Strip, Segments, Circle, Square, Picture };
    static constexpr uint32_t kBlockPoints = SeriesPositions::kBlockPoints;

    struct Block {
        NodeId node;
        float largest = 0;  // of `sizes`
    };
    struct Find {
        uint32_t index;
        double distance;  // from what is drawn, in the units of its size
    };

    bool isLine() const { return mode == Mode::Strip || mode == Mode::Segments; }
    double sizeAt(size_t index) const { return sizes.empty() ? size : sizes[index]; }
    // How far a block may draw from its points.
    double reachOf(uint32_t block) const {
        return (sizes.empty() ? size : blocks[block].largest) / 2 * std::max(aspect, 1.0);
    }
    Box boundsOf(uint32_t block) const {
        return positions.extentOf(block).box.grown(glm::dvec2(isOnScreen ? 0 : reachOf(block)));
    }

    void measureSizes(uint32_t index);
    SeriesPart partOf(uint32_t block) const;
    // The last point or segment that holds the probe, or else the nearest within `hitWidth`.
    std::optional<Find> findInBlock(uint32_t index, const Probe& probe) const;
    // Whether the marquee touches the outline of one of its points or segments.
    bool touchesBlock(uint32_t index, const Marquee& marquee) const;

    uint32_t color = UINT32_MAX;
    double size = 1;
    double hitWidth = 0;
    Mode mode = Mode::Strip;
    bool isOnScreen = false;
    bool isSmooth = true;
    FrameId picture;
    double aspect = 1;  // its height to its width

    NodeId group;  // the hidden parent of the blocks, which keeps them behind the node's children
    std::vector<Block> blocks;
    std::optional<glm::dmat2> toScreen;  // from the world to CSS pixels, in the last frame
    std::optional<Probe> lastHit;        // since the views last changed
};

}  // namespace quadrille
