#include "kinds/spine/skinner.h"

#include <ranges>

#include "core/color.h"
#include "scene/hit_test.h"

namespace quadrille {
namespace {

// Clipping can multiply triangles. A pose that passes this is past any GPU's table, and stops.
constexpr uint32_t kMostClippedTexels = 1U << 22U;

glm::uvec4 patchOf(glm::u16vec4 indices, uint32_t list, uint32_t dark) {
    return {std::bit_cast<glm::uvec2>(indices), list, dark};
}

}  // namespace

Box withSomeSize(const Box& bounds) {
    if (bounds.containsNothing()) return {{0, 0}, {1, 1}};
    return {bounds.low, glm::max(bounds.high, bounds.low + 1.0)};
}

void Skinner::build(const SkeletonPose& pose, const Attachments& attachments, uint64_t knownLayout,
                    Patchwork& out) {
    out_ = &out;
    out.layout = pose.layout(attachments);
    out.hasLayout = out.layout == 0 || out.layout != knownLayout;
    out.runs.clear();
    out.patches.truncate(0);
    out.points.truncate(0);
    out.texels.truncate(0);
    patchCount_ = 0;
    isClipping_ = false;
    low_ = simd::F32x4{} + std::numeric_limits<float>::infinity();
    high_ = -low_;
    sampleTexels_ = sampleArea_ = 0;

    using enum SkeletonPose::Op;
    pose.forEachStep(attachments, [&](const SkeletonPose::Step& step) {
        if (step.op == Draw) {
            draw(pose, step);
        } else if (step.op == Run) {
            startRun(step.blend, step.section);
        } else if (step.op == Clip) {
            startClip(pose, step);
        } else {
            isClipping_ = false;
        }
    });
    const simd::F32x4 low = simd::minimum(low_, simd::pick<2, 3, 0, 1>(low_));
    const simd::F32x4 high = simd::maximum(high_, simd::pick<2, 3, 0, 1>(high_));
    out.bounds = {{low[0], low[1]}, {high[0], high[1]}};
    if (!std::isfinite(out.bounds.size().x + out.bounds.size().y)) out.bounds = {};
    out.box = withSomeSize(out.bounds);
    out.density = sampleArea_ > 0 ? std::sqrt(sampleTexels_ / sampleArea_) : 0;
}

void Skinner::startRun(BlendMode blend, uint32_t section) {
    out_->runs.push_back({.first = patchCount_, .section = section, .blend = blend});
}

void Skinner::skinApart(const SkeletonPose& pose, const SkeletonPose::Step& step) {
    skinned_.resize(step.attachment->vertexCount());
    pose.skin(step, skinned_.data());
}

void Skinner::startClip(const SkeletonPose& pose, const SkeletonPose::Step& step) {
    using enum PolygonClipper::Mode;
    const uint32_t bits = step.draw->extra;
    skinApart(pose, step);
    clipper_.start(skinned_, bits & SkeletonPose::kInverse  ? OutsideHull
                             : bits & SkeletonPose::kConvex ? InsideHull
                                                            : Inside);
    isClipping_ = true;
}

void Skinner::measure(glm::vec2* points, uint32_t count) {
    using namespace simd;
    points[(count - 1) | 1U] = points[count - 1];
    F32x4 low = low_;
    F32x4 high = high_;
    for (uint32_t i = 0; i < count; i += 2) {
        low = minimum(low, load<F32x4>(points + i));
        high = maximum(high, load<F32x4>(points + i));
    }
    low_ = low;
    high_ = high;
}

void Skinner::draw(const SkeletonPose& pose, const SkeletonPose::Step& step) {
    using namespace simd;
    const Attachment& attachment = *step.attachment;
    if (attachment.patches.empty()) return;
    if (PatchRun& last = out_->runs.back(); !last.addImage(attachment.image)) {
        startRun(last.blend, last.section);
        out_->runs.back().addImage(attachment.image);
    }
    const F32x4 color =
        minimum(F32x4{1, 1, 1, 1}, maximum(F32x4{}, load<F32x4>(&step.draw->color)));
    const uint32_t dark =
        step.draw->extra == 0 ? 0 : packColor(unpackColor(step.draw->extra) * color[3]);
    const glm::uvec4 head(std::bit_cast<glm::uvec2>(attachment.frame), attachment.image.slot(),
                          packColor(premultiply(color)));

    glm::vec2* points = nullptr;
    if (isClipping_) {
        skinApart(pose, step);
        points = skinned_.data();
        drawClipped(attachment, head, dark);
    } else {
        if (out_->hasLayout) addLayout(attachment, out_->points.size(), dark);
        *out_->points.add(1) = head;
        points = out_->points.addPairs(attachment.vertexCount());
        pose.skin(step, points);
        measure(points, attachment.vertexCount());
        patchCount_ += attachment.patches.size();
    }
    PatchRun& run = out_->runs.back();
    run.room = run.count = patchCount_ - run.first;
    run.hasDark |= dark != 0;

    const glm::u16vec4 sample = attachment.sample;
    const float area = std::abs(doubleArea(points[sample.x], points[sample.y], points[sample.z]));
    // What is scaled to nothing, as artists do to hide it, is not reduced.
    sampleTexels_ += area > 0 ? attachment.sampleTexels : 0;
    sampleArea_ += area;
}

void Skinner::addLayout(const Attachment& attachment, uint32_t list, uint32_t dark) {
    out_->texels.add(1);
    std::ranges::copy(attachment.texels, out_->texels.addPairs(attachment.vertexCount()));
    glm::uvec4* patch = out_->patches.add(attachment.patches.size());
    for (const glm::u16vec4 indices : attachment.patches) *patch++ = patchOf(indices, list, dark);
}

void Skinner::drawClipped(const Attachment& attachment, glm::uvec4 head, uint32_t dark) {
    uint32_t list = 0;
    uint32_t first = UINT16_MAX;  // the index of the next vertex in that list
    const auto keep = [&](std::span<const glm::vec4> polygon) {
        const auto count = static_cast<uint32_t>(polygon.size());
        if (out_->points.size() > kMostClippedTexels) return;
        if (first + count > UINT16_MAX) {
            list = out_->points.size();
            *out_->points.add(1) = head;
            out_->texels.add(1);
        }
        first = 2 * (out_->points.size() - list - 1);
        glm::vec2* points = out_->points.addPairs(count);
        glm::vec2* texels = out_->texels.addPairs(count);
        for (uint32_t i = 0; i < count; ++i) {
            points[i] = polygon[i];
            texels[i] = {polygon[i].z, polygon[i].w};
        }
        measure(points, count);
        // A fan, two triangles at a time.
        for (uint32_t i = 1; i + 1 < count; i += 2) {
            const glm::uvec4 corners(i, 0, i + 1, std::min(i + 2, count - 1));
            *out_->patches.add(1) = patchOf(corners + first, list, dark);
            ++patchCount_;
        }
        first += count + 1;
    };
    const auto at = [&](uint16_t i) { return glm::vec4(skinned_[i], attachment.texels[i]); };
    for (const glm::u16vec4 patch : attachment.patches) {
        clipper_.cut({at(patch.x), at(patch.y), at(patch.z)}, keep);
        if (patch.w != patch.z) clipper_.cut({at(patch.z), at(patch.y), at(patch.w)}, keep);
    }
}

std::optional<PatchworkHit> findHit(const Patchwork& patchwork, uint32_t section,
                                    glm::dvec2 point) {
    if (!patchwork.bounds.contains({point, point})) return std::nullopt;
    const glm::vec4 origin(point, 0, 0);
    for (const PatchRun& run : std::views::reverse(patchwork.runs)) {
        if (run.section != section) continue;
        for (uint32_t i = run.first + run.count; i-- > run.first;) {
            const glm::uvec4 patch = patchwork.patches.items()[i];
            const auto indices = std::bit_cast<glm::u16vec4>(glm::uvec2(patch));
            const glm::uvec4* list = &patchwork.points.items()[patch.z];
            const auto* points = reinterpret_cast<const glm::vec2*>(list + 1);
            const auto* texels =
                reinterpret_cast<const glm::vec2*>(&patchwork.texels.items()[patch.z + 1]);
            const auto at = [&](uint16_t k) { return glm::vec4(points[k], texels[k]) - origin; };
            for (const uint16_t apex : {indices.w, indices.x}) {
                const glm::vec4 a = at(apex);
                const glm::vec4 b = at(indices.y);
                const glm::vec4 c = at(indices.z);
                const glm::vec3 weights = weightsAtZero(a, b, c);
                const float sum = weights.x + weights.y + weights.z;
                if (windingOf(weights) == 0 || doubleArea(a, b, c) == 0) continue;
                const glm::vec4 mixed = (a * weights.x + b * weights.y + c * weights.z) / sum;
                return PatchworkHit{*std::ranges::find(run.images(), list->z, &gfx::ImageId::slot),
                                    {mixed.z, mixed.w}};
            }
        }
    }
    return std::nullopt;
}

}  // namespace quadrille
