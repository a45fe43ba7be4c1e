#include "kinds/tilemap/tile_set.h"

namespace quadrille {

TileSet::TileSet(const FrameStore& frames, const TileGrid& grid, std::span<const TileRow> rows,
                 std::span<const TileStep> steps)
    : grid_(grid), tiles_(rows.size()), steps_(steps.begin(), steps.end()) {
    for (Tile* tile = tiles_.data(); const TileRow& row : rows) {
        const FrameId id{static_cast<uint32_t>(row.frame)};
        if (frames_.empty() || frames_.back() != id) frames_.push_back(id);
        const FrameLayout& layout = frames[id].layout;
        const glm::dvec2 offset = frames[id].offset + layout.origin;
        const Box texels{row.texels.low * layout.scale, row.texels.high * layout.scale};
        tile->picture = {{texels.low + offset, texels.high + offset}, frames[id].image};
        tile->gid = static_cast<uint32_t>(row.gid);
        tile->size = row.size;
        const glm::vec2 density = glm::abs(texels.size()) / glm::max(row.size, 1e-9);
        density_ = std::max({density_, density.x, density.y});
        tile->offset = row.offset;
        tile->steps = std::span(steps_).subspan(static_cast<size_t>(row.firstStep),
                                                static_cast<size_t>(row.endStep - row.firstStep));
        for (const TileStep& step : tile->steps) {
            tile->period += step.seconds > 0 ? step.seconds : Box::kFar;
        }
        ++tile;
    }
}

const TileSet::Tile* TileSet::find(uint32_t gid) const {
    gid &= tile_bits::kGid;
    // Most maps number their tiles from one with no gaps.
    if (gid - 1 < tiles_.size() && tiles_[gid - 1].gid == gid) return &tiles_[gid - 1];
    const auto found = std::ranges::lower_bound(tiles_, gid, {}, &Tile::gid);
    return found != tiles_.end() && found->gid == gid ? &*found : nullptr;
}

const TileSet::Tile& TileSet::shownAt(const Tile& tile, double time, double& until) const {
    // Without it, six steps of a sixtieth could fall just short of a tenth.
    constexpr double kSlack = 1e-9;
    double left = tile.steps.empty() ? 0 : -std::fmod(time + kSlack, tile.period);
    for (const auto& [gid, seconds] : tile.steps) {
        left += seconds;
        if (left <= 0 && seconds > 0) continue;
        if (seconds > 0) until = std::min(until, time + left - kSlack);
        return *find(static_cast<uint32_t>(gid));
    }
    return *find(tile.gid);
}

bool TileSet::isUsable(const FrameStore& frames) const {
    return std::ranges::all_of(frames_, [&](FrameId id) { return frames.find(id) != nullptr; });
}

}  // namespace quadrille
