// Every tile that one map can show, and the grid that they stand on. It never changes.
#pragma once

#include <span>
#include <vector>

#include "kinds/tilemap/tile_grid.h"
#include "material/frame_store.h"

namespace quadrille {

// These two are as JavaScript writes them: nothing but doubles.
struct TileRow {
    double gid = 0;
    double frame = 0;  // the bits of the frame of its whole image
    Box texels;
    glm::dvec2 size{};
    glm::dvec2 offset{};
    double firstStep = 0;
    double endStep = 0;
};

struct TileStep {
    double gid = 0;
    double seconds = 0;  // with none, the animation stays there
};

class TileSet {
public:
    struct Tile {
        QuadPicture picture;
        uint32_t gid = 0;
        glm::dvec2 size{};
        glm::dvec2 offset{};
        std::span<const TileStep> steps;
        double period = 0;
    };

    // The rows are in the order of their gids, and have every gid that a step names.
    TileSet(const FrameStore& frames, const TileGrid& grid, std::span<const TileRow> rows,
            std::span<const TileStep> steps);
    TileSet(const TileSet&) = delete;
    TileSet& operator=(const TileSet&) = delete;

    // Null if there is none. It ignores the bits for turning.
    const Tile* find(uint32_t gid) const;
    // What the tile shows at this time. `until` is brought forward to when that next changes.
    const Tile& shownAt(const Tile& tile, double time, double& until) const;
    bool isUsable(const FrameStore& frames) const;

    // The most texels that any tile has to a unit.
    float density() const { return density_; }
    const TileGrid& grid() const { return grid_; }

private:
    TileGrid grid_;
    float density_ = 1;
    std::vector<Tile> tiles_;
    std::vector<TileStep> steps_;
    std::vector<FrameId> frames_;
};

}  // namespace quadrille
