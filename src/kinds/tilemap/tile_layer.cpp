#include "kinds/tilemap/tile_layer.h"

#include <numeric>

#include "scene/node_math.h"

namespace quadrille {
namespace {

// On each side of a view's middle, for a repeated image under a deep zoom.
constexpr int kMostRepeats = 1024;

}  // namespace

void TileLayer::repeat(uint32_t gid, glm::bvec2 axes) {
    grid_ = {.tileSize = tiles_->find(gid)->size, .origin = grid_.origin};
    repeats_ = axes;
    set({0, 0}, gid);
}

bool TileLayer::set(glm::ivec2 cell, uint32_t gid) {
    if ((gid & tile_bits::kGid) == 0) gid = 0;
    if (gid != 0 && gid != lastSet_) {
        const TileSet::Tile* tile = tiles_->find(gid);
        if (!tile) return false;
        // Most of a map's tiles differ only in their picture.
        const bool isPlacedAlike = lastTile_ && ((gid ^ lastSet_) & ~tile_bits::kGid) == 0 &&
                                   tile->size == lastTile_->size &&
                                   tile->offset == lastTile_->offset && tile->steps.empty();
        if (!isPlacedAlike) widenReach(*tile, gid);
        lastSet_ = gid;
        lastTile_ = tile;
    }
    if (!chunks_.set(cell, gid)) return true;
    bounds_.reset();
    isUnchecked_ = true;
    for (const CellRange& window : windows_) isEdited_ |= window.contains({cell, cell});
    return true;
}

void TileLayer::widenReach(const TileSet::Tile& tile, uint32_t gid) {
    const auto widen = [&](const TileSet::Tile& shown) {
        const Affine placement = placementOf({{0, 0}, gid, &shown});
        reach_ |= Box{{0, 0}, {1, 1}}.transformed(
            concatenate(translation(-grid_.boxOf(glm::ivec2(0)).low), placement));
    };
    widen(tile);
    for (const TileStep& step : tile.steps) widen(*tiles_->find(static_cast<uint32_t>(step.gid)));
}

Affine TileLayer::placementOf(const Quad& quad) const {
    using namespace tile_bits;
    glm::dvec2 size = quad.shown->size;
    glm::dmat2 axes(size.x, 0, 0, size.y);
    const bool isHexagonal = grid_.is(Orientation::Hexagonal);
    if ((quad.gid & kDiagonal) && !isHexagonal) {
        axes = {0, size.x, size.y, 0};
        size = {size.y, size.x};
    }
    const glm::dvec2 flips(quad.gid & kFlipX ? -1 : 1, quad.gid & kFlipY ? -1 : 1);
    axes = {axes[0] * flips, axes[1] * flips};
    if (isHexagonal) {
        constexpr double kSine = std::numbers::sqrt3 / 2;
        if (quad.gid & kDiagonal) axes = glm::dmat2(0.5, kSine, -kSine, 0.5) * axes;
        if (quad.gid & kTurn120) axes = glm::dmat2(-0.5, kSine, -kSine, -0.5) * axes;
    }
    const glm::dvec2 centre = grid_.footOf(quad.cell) + glm::dvec2(size.x, -size.y) / 2.0;
    return {axes[0], axes[1], centre + quad.shown->offset - (axes[0] + axes[1]) / 2.0};
}

// The cells whose tiles could show in an area.
CellRange TileLayer::windowFor(const Box& area) const {
    if (reach_.containsNothing()) return {};
    const Box reach{glm::min(reach_.low, 0.0), glm::max(reach_.high - grid_.tileSize, 0.0)};
    const CellRange cells = grid_.cellsIn({area.low - reach.high, area.high - reach.low});
    if (!repeats_.x && !repeats_.y) return TileChunks::around(cells & chunks_.extent());
    const glm::ivec2 middle = (cells.low + cells.high) / 2 * glm::ivec2(repeats_);
    const glm::ivec2 most = glm::ivec2(repeats_) * kMostRepeats;
    return cells & CellRange{middle - most, middle + most};
}

// Whether the quads take in all that is seen, and not far more.
bool TileLayer::holds(std::span<const Box> areas) const {
    if (areas.size() != windows_.size()) return false;
    for (size_t i = 0; i < areas.size(); ++i) {
        const CellRange wanted = windowFor(areas[i]);
        if (!windows_[i].contains(wanted) || windows_[i].count() > 4 * wanted.count() + 1024) {
            return false;
        }
    }
    return true;
}

void TileLayer::gatherWindow(size_t index) {
    const CellRange window = windows_[index];
    const auto add = [&](glm::ivec2 cell, uint32_t gid) {
        for (const CellRange& earlier : std::span(windows_).first(index)) {
            if (earlier.contains({cell, cell})) return;
        }
        quads_.push_back({cell, gid, tiles_->find(gid)});
    };
    if (!repeats_.x && !repeats_.y) {
        chunks_.forEach(window, add);
        return;
    }
    for (int y = window.low.y; y <= window.high.y; ++y) {
        for (int x = window.low.x; x <= window.high.x; ++x) add({x, y}, lastSet_);
    }
}

void TileLayer::gather(std::span<const Box> areas) {
    windows_.clear();
    quads_.clear();
    for (size_t i = 0; i < areas.size(); ++i) {
        windows_.push_back(windowFor(areas[i]));
        if (isUsable_) gatherWindow(i);
    }
    order_.resize(quads_.size());
    std::iota(order_.begin(), order_.end(), 0);
    const bool overlap =
        !grid_.is(Orientation::Orthogonal) || !Box{{0, 0}, grid_.tileSize}.contains(reach_);
    if (overlap)
        sorter_.sort(order_, [this](uint32_t i) { return grid_.drawOrder(quads_[i].cell); });

    animated_.clear();
    for (uint32_t i = 0; i < order_.size(); ++i) {
        if (!quads_[order_[i]].shown->steps.empty()) animated_.push_back(i);
    }
    repainted_.reserve(animated_.capacity());
    animate();
    repainted_.clear();
}

QuadSource::Change TileLayer::animate() {
    Change change = Change::None;
    nextChange_ = Box::kFar;
    for (const uint32_t index : animated_) {
        Quad& quad = quads_[order_[index]];
        const TileSet::Tile& next = tiles_->shownAt(*tiles_->find(quad.gid), time_, nextChange_);
        const TileSet::Tile& last = *std::exchange(quad.shown, &next);
        if (&next == &last) continue;
        repainted_.push_back(index);
        const bool isAlike = next.picture.image == last.picture.image && next.size == last.size;
        change = std::max(change, isAlike ? Change::Repainted : Change::Layout);
    }
    return change;
}

QuadSource::Change TileLayer::refresh(const SourceNode& node, std::span<const Box> areas) {
    repainted_.clear();
    isUnchecked_ = false;
    const bool mayBeLost =
        std::exchange(frameRevision_, node.frames.revision()) != node.frames.revision();
    if (mayBeLost && isUsable_ && !tiles_->isUsable(node.frames)) {
        isUsable_ = false;
        gather(areas);
        return Change::Lost;
    }
    if (!std::exchange(isEdited_, false) && holds(areas)) {
        return time_ >= nextChange_ ? animate() : Change::None;
    }
    gather(areas);
    return Change::Layout;
}

Box TileLayer::bounds(const SourceNode&) const {
    if (bounds_) return *bounds_;
    Box box;
    chunks_.forEach(chunks_.extent(), [&](glm::ivec2 cell, uint32_t gid) {
        box |= Box{{0, 0}, {1, 1}}.transformed(placementOf({cell, gid, tiles_->find(gid)}));
    });
    return *(bounds_ = box);
}

// Corners are rounded to floats before the axes are taken from them, so neighbours share theirs.
void TileLayer::place(const SourceNode& node, QuadPlaces out) const {
    const NodeBlock& b = node.nodes.block(node.slot);
    const Affine toRecords =
        concatenate(node.nodes.branch(b.parent[node.slot]).world, localTransform(b, node.slot));
    for (size_t i = 0; i < count(); ++i) {
        const Affine tile = concatenate(toRecords, placementOf(quads_[order_[i]]));
        const glm::vec2 origin = tile[2];
        simd::store(out.origins + 2 * i, origin);
        simd::store(out.axes + 4 * i, glm::vec4(glm::vec2(tile[2] + tile[0]) - origin,
                                                glm::vec2(tile[2] + tile[1]) - origin));
    }
}

}  // namespace quadrille
