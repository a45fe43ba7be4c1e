#include "kinds/spine/baked_clip.h"

#include "kinds/spine/skinner.h"

namespace quadrille {

bool BakedClip::add(const Patchwork& frame) {
    if (texelCount + frame.texelCount() > kMaxTexels) return false;
    Patchwork& kept = frames.emplace_back(frame);
    kept.patches.shrink();
    kept.points.shrink();
    kept.texels.shrink();
    texelCount += frame.texelCount();
    return true;
}

void BakedClip::finish() {
    Box bounds;
    std::vector<PatchRun> most = frames.front().runs;
    const auto isLike = [&](const Patchwork& frame) {
        return std::ranges::equal(frame.runs, most, {}, &PatchRun::blend, &PatchRun::blend);
    };
    bool imagesFit = true;
    for (const Patchwork& frame : frames) {
        bounds |= frame.bounds;
        if (!isLike(frame)) continue;
        for (size_t i = 0; const PatchRun& run : frame.runs) {
            PatchRun& all = most[i++];
            all.room = std::max(all.room, run.count);
            all.hasDark |= run.hasDark;
            for (const gfx::ImageId image : run.images()) imagesFit &= all.addImage(image);
        }
    }
    for (Patchwork& frame : frames) {
        frame.box = withSomeSize(bounds);
        if (!imagesFit || !isLike(frame)) continue;
        for (size_t i = 0; PatchRun& run : frame.runs) {
            const PatchRun own = std::exchange(run, most[i++]);
            run.first = own.first;
            run.count = own.count;
        }
    }
}

}  // namespace quadrille
