// An animation as a patchwork for each of its frames, which any number of figures can show.
#pragma once

#include "assembler/update_step.h"

namespace quadrille {

struct BakedClip {
    static constexpr uint32_t kMaxTexels = 1U << 22U;

    // False, with nothing added, if that would pass kMaxTexels.
    bool add(const Patchwork& frame);
    // Gives all frames one box and, where it can, the same rooms. Playing then changes no entry.
    void finish();

    uint32_t frameAt(double time) const {
        const auto last = static_cast<double>(frames.size() - 1);
        return static_cast<uint32_t>(time >= duration ? last
                                                      : std::min(std::round(time * rate), last));
    }

    double rate = 1;  // frames to a second
    double duration = 0;
    std::vector<Patchwork> frames;
    uint32_t texelCount = 0;
    PatchworkCopies copies;
};

}  // namespace quadrille
