#include "batch/cell_finder.h"

#include "forward/cell_box.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

constexpr uint32_t kScansToIndex = 8;

[[gnu::noinline]] simd::F32x4 boxToFind(const PageCells& cells, uint32_t cell) {
    if (const Slot slot = cells.occupants[cell];
        !cells.isQuad(cell) && slot < kSlotCount && cells.nodes.block(slot).renderData[slot]) {
        if (const std::optional<Box>& own = cells.nodes.renderData(slot).hitBounds) {
            const Box box = own->transformed(layerTransform(cells.nodes, slot));
            return std::bit_cast<simd::F32x4>(glm::vec4(box.low, -box.high));
        }
    }
    return cellBox(cells.source.origins, cells.source.axes, cell);
}

}  // namespace

Affine PageCells::placementOf(uint32_t cell) const {
    const float* sides = source.axes + size_t{4} * cell;
    const float* origin = source.origins + size_t{2} * cell;
    return {sides[0], sides[1], sides[2], sides[3], origin[0], origin[1]};
}

int32_t CellFinder::bandOf(float coordinate) const {
    const float band = std::floor(coordinate * bandsToUnit_);
    return band > -1e9F ? static_cast<int32_t>(std::min(band, 1e9F)) : -1'000'000'000;
}

[[gnu::cold]] void CellFinder::index(const PageCells& cells) {
    const auto count = static_cast<uint32_t>(cells.occupants.size());
    // Bands are twice as wide as the harmonic mean of the cells, which a few backdrops do not move.
    float sized = 0;
    float sum = 0;
    for (uint32_t cell = 0; cell < count; ++cell) {
        const simd::F32x4 box = boxToFind(cells, cell);
        const float size = -(box[0] + box[1] + box[2] + box[3]);
        if (!(size > 0)) continue;
        sum += 1 / size;
        ++sized;
    }
    bandsToUnit_ = sum / std::max(sized, 1.0F);
    sets_.assign(size_t{2} * kBands * (count / 64 + 1), 0);
    words_ = count / 64 + 1;
    for (uint32_t cell = 0; cell < count; ++cell) {
        const simd::F32x4 box = boxToFind(cells, cell);
        for (uint32_t axis = 0; axis < 2; ++axis) {
            const int32_t low = bandOf(box[axis]);
            const int32_t high = std::min(bandOf(-box[axis + 2]), low + int32_t{kBands} - 1);
            for (int32_t band = low; band <= high; ++band)
                setOf(axis, band)[cell / 64] |= uint64_t{1} << cell % 64;
        }
    }
}

uint32_t CellFinder::findLast(const PageCells& cells, glm::vec2 point, uint32_t first,
                              uint32_t end) {
    if (std::exchange(revision_, cells.source.revision) != cells.source.revision)
        scanned_ = words_ = 0;
    if (words_ == 0 && scanned_ > kScansToIndex * cells.occupants.size()) index(cells);

    const simd::F32x4 limits{point.x, point.y, -point.x, -point.y};
    uint32_t cell = end;
    if (words_ > 0) {
        const uint64_t* column = setOf(0, bandOf(point.x));
        const uint64_t* row = setOf(1, bandOf(point.y));
        uint64_t below = (uint64_t{1} << end % 64) - 1;
        for (uint32_t word = end / 64 + 1; word-- > first / 64; below = UINT64_MAX) {
            for (uint64_t set = column[word] & row[word] & below; set != 0;) {
                const int bit = 63 - std::countl_zero(set);
                set ^= uint64_t{1} << bit;
                cell = 64 * word + bit;
                if (cell >= first && simd::allLanes(boxToFind(cells, cell) <= limits)) return cell;
            }
        }
        return kNoCell;
    }
    const float* origins = cells.source.origins;
    const float* axes = cells.source.axes;
    const bool hasOnlyQuads = cells.source.isQuad.empty();
    while (cell-- > first) {
        const auto box = hasOnlyQuads ? cellBox(origins, axes, cell) : boxToFind(cells, cell);
        if (!simd::allLanes(box <= limits)) continue;
        scanned_ += end - cell;
        return cell;
    }
    scanned_ += end - first;
    return kNoCell;
}

}  // namespace quadrille
