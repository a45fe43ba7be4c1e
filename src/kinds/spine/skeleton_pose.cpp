#include "kinds/spine/skeleton_pose.h"

namespace quadrille {
namespace {

using namespace simd;

F32x4 pairAt(const void* from) {
    return std::bit_cast<F32x4>(F64x2{load<double>(from), 0});
}

// The sum of its two halves is the point that the bone takes `offset` to.
F32x4 placeHalves(const SkeletonPose::Bone& bone, F32x4 offset) {
    return load<F32x4>(&bone.axes) * pick<0, 0, 1, 1>(offset) + pairAt(&bone.origin);
}

}  // namespace

Box SkeletonPose::looseBounds(const Attachments& attachments) const {
    float reach = 0;
    float weightError = 0;
    forEachStep(attachments, [&](const Step& step) {
        if (step.op != Op::Draw) return;
        float moved = 0;
        for (size_t i = 0; step.deform && i < step.attachment->influences.size(); ++i)
            moved = std::max({moved, std::abs(step.deform[i].x), std::abs(step.deform[i].y)});
        reach = std::max(reach, step.attachment->reach + moved);
        weightError = std::max(weightError, step.attachment->weightError);
    });
    F32x4 low = F32x4{} + std::numeric_limits<float>::infinity();
    F32x4 high = -low;
    for (const Bone& bone : bones()) {
        const F32x4 sides = absolute(load<F32x4>(&bone.axes)) * reach;
        const F32x4 margin = sides + pick<2, 3, 0, 1>(sides);
        low = minimum(low, pairAt(&bone.origin) - margin);
        high = maximum(high, pairAt(&bone.origin) + margin);
    }
    const Box box{{low[0], low[1]}, {high[0], high[1]}};
    if (box.containsNothing()) return box;
    return box.grown(glm::max(glm::abs(box.low), glm::abs(box.high)) * (2.0 * weightError));
}

uint64_t SkeletonPose::layout(const Attachments& attachments) const {
    uint64_t hash = 1;
    bool clips = false;
    const auto add = [&](uint64_t value) {
        hash = (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15;
    };
    forEachStep(attachments, [&](const Step& step) {
        clips |= step.op == Op::Clip;
        if (step.op != Op::Draw) return;
        add(uint64_t{step.draw->attachment.bits} << 32U | step.draw->extra);
        // A patch has the dark colour times this.
        if (step.draw->extra != 0) add(std::bit_cast<uint32_t>(step.draw->color.a));
    });
    return clips ? 0 : hash;
}

void SkeletonPose::skin(const Step& step, glm::vec2* out) const {
    const Attachment& attachment = *step.attachment;
    const Attachment::Influence* influences = attachment.influences.data();
    const glm::vec2* deform = step.deform;
    const Bone* all = bones().data();
    const auto put = [&](uint32_t vertex, F32x4 halves) {
        storeLow(out + vertex, halves + pick<2, 3, 0, 1>(halves));
    };
    const uint32_t count = attachment.vertexCount();
    if (!attachment.isWeighted()) {
        const Bone bone = all[step.draw->bone];
        for (uint32_t i = 0; i < count; ++i)
            put(i, placeHalves(bone, deform ? pairAt(deform + i) : pairAt(influences + i)));
        return;
    }
    const uint32_t* ends = attachment.ends.data();
    for (uint32_t vertex = 0, at = 0; vertex < count; ++vertex) {
        F32x4 sum{};
        for (const uint32_t end = ends[vertex]; at < end; ++at) {
            F32x4 offset = pairAt(influences + at);
            if (deform) offset += pairAt(deform + at);
            sum += placeHalves(all[influences[at].bone], offset) * influences[at].weight;
        }
        put(vertex, sum);
    }
}

}  // namespace quadrille
