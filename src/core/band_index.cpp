#include "core/band_index.h"

#include <algorithm>
#include <cmath>

namespace quadrille {

int32_t BandIndex::bandOf(float coordinate) const {
    const float band = std::floor(coordinate * bandsToUnit_);
    return band > -1e9F ? static_cast<int32_t>(std::min(band, 1e9F)) : -1'000'000'000;
}

void BandIndex::make(std::span<const simd::F32x4> boxes) {
    // Bands are twice as wide as the harmonic mean of the boxes, which a few backdrops do not move.
    float sized = 0;
    float sum = 0;
    for (const simd::F32x4 box : boxes) {
        const float size = -(box[0] + box[1] + box[2] + box[3]);
        if (!(size > 0)) continue;
        sum += 1 / size;
        ++sized;
    }
    bandsToUnit_ = sum / std::max(sized, 1.0F);
    const auto count = static_cast<uint32_t>(boxes.size());
    sets_.assign(size_t{2} * kBands * (count / 64 + 1), 0);
    words_ = count / 64 + 1;
    for (uint32_t at = 0; at < count; ++at) {
        for (uint32_t axis = 0; axis < 2; ++axis) {
            const int32_t low = bandOf(boxes[at][axis]);
            const int32_t high = std::min(bandOf(-boxes[at][axis + 2]), low + int32_t{kBands} - 1);
            for (int32_t band = low; band <= high; ++band)
                setOf(axis, band)[at / 64] |= uint64_t{1} << at % 64;
        }
    }
}

}  // namespace quadrille
