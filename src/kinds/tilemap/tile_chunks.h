// The gids of one layer, in squares that exist only where a tile has been set.
#pragma once

#include <array>
#include <map>
#include <utility>

#include "kinds/tilemap/tile_grid.h"

namespace quadrille {

class TileChunks {
public:
    static constexpr int kSide = 16;

    TileChunks() = default;
    TileChunks(const TileChunks&) = delete;
    TileChunks& operator=(const TileChunks&) = delete;

    // The cells of the chunks that these cells are in.
    static CellRange around(const CellRange& cells) {
        if (cells.isEmpty()) return {};
        return {cells.low & ~(kSide - 1), cells.high | (kSide - 1)};
    }

    uint32_t get(glm::ivec2 cell) const {
        const auto found = chunks_.find(keyOf(cell));
        return found == chunks_.end() ? 0 : found->second[placeOf(cell)];
    }

    // Returns whether that changed it.
    bool set(glm::ivec2 cell, uint32_t gid) {
        if (gid == 0 && get(cell) == 0) return false;
        if (!last_ || last_->first != keyOf(cell)) {
            extent_ = extent_ | around({cell, cell});
            last_ = &*chunks_.try_emplace(keyOf(cell)).first;
        }
        return std::exchange(last_->second[placeOf(cell)], gid) != gid;
    }

    const CellRange& extent() const { return extent_; }

    // Calls visit(cell, gid) for each tile in the chunks that meet these cells. Its cost follows
    // the chunks that it finds, and not the size of the range or of the layer.
    template <class Visit>
    void forEach(const CellRange& cells, Visit visit) const {
        const auto [low, high] = around(cells & extent_);
        for (auto at = chunks_.lower_bound(keyOf(low)); at != chunks_.end();) {
            const glm::ivec2 corner(at->first.second, at->first.first);
            if (corner.y > high.y) return;
            if (corner.x < low.x || corner.x > high.x) {
                at = chunks_.lower_bound({corner.y + (corner.x > high.x ? kSide : 0), low.x});
                continue;
            }
            for (int i = 0; i < kSide * kSide; ++i) {
                const uint32_t gid = at->second[i];
                if (gid != 0) visit(corner + glm::ivec2(i % kSide, i / kSide), gid);
            }
            ++at;
        }
    }

private:
    using Key = std::pair<int, int>;  // the row and the column of its first cell
    using Chunks = std::map<Key, std::array<uint32_t, size_t{kSide} * kSide>>;

    static Key keyOf(glm::ivec2 cell) { return {cell.y & ~(kSide - 1), cell.x & ~(kSide - 1)}; }
    static int placeOf(glm::ivec2 cell) {
        return (cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1));
    }

    Chunks chunks_;
    Chunks::value_type* last_ = nullptr;  // that was written to
    CellRange extent_;
};

}  // namespace quadrille
