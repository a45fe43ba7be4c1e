#include "kinds/spine/skinner.h"

#include <ranges>

#include "core/color.h"
#include "scene/hit_test.h"

namespace quadrille {
namespace {

// Clipping can multiply triangles. A pose that passes this is past any GPU's table, and stops.
constexpr uint32_t kMostClippedVertices = 1U << 22U;

glm::uvec4 patchOf(glm::u16vec4 indices, uint32_t list, uint32_t dark) {
    return {std::bit_cast<glm::uvec2>(indices), list, dark};
}

glm::vec4 floatsAt(const glm::uvec4& texel) {
    return std::bit_cast<glm::vec4>(texel);
}

}  // namespace

Box withSomeSize(const Box& bounds) {
    if (bounds.containsNothing()) return {{0, 0}, {1, 1}};
    return {bounds.low, glm::max(bounds.high, bounds.low + 1.0)};
}

void Skinner::build(const SkeletonPose& pose, const Attachments& attachments, Patchwork& out) {
    out_ = &out;
    out.runs.clear();
    out.patches.truncate(0);
    out.vertices.truncate(0);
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
    out.bounds = {{low_[0], low_[1]}, {high_[0], high_[1]}};
    if (!std::isfinite(out.bounds.size().x + out.bounds.size().y)) out.bounds = {};
    out.box = withSomeSize(out.bounds);
    out.density = sampleArea_ > 0 ? std::sqrt(sampleTexels_ / sampleArea_) : 0;
}

void Skinner::startRun(BlendMode blend, uint32_t section) {
    out_->runs.push_back({.first = out_->patches.size(), .section = section, .blend = blend});
}

std::span<const glm::vec4> Skinner::skinApart(const SkeletonPose& pose,
                                              const SkeletonPose::Step& step) {
    const uint32_t count = step.attachment->vertexCount();
    skinned_.truncate(0);
    glm::uvec4* vertices = skinned_.add(count);
    pose.skin(step, vertices);
    return {reinterpret_cast<const glm::vec4*>(vertices), count};
}

void Skinner::startClip(const SkeletonPose& pose, const SkeletonPose::Step& step) {
    using enum PolygonClipper::Mode;
    const uint32_t bits = step.draw->extra;
    clipper_.start(skinApart(pose, step), bits & SkeletonPose::kInverse  ? OutsideHull
                                          : bits & SkeletonPose::kConvex ? InsideHull
                                                                         : Inside);
    isClipping_ = true;
}

void Skinner::measure(const glm::uvec4* vertices, size_t count) {
    using namespace simd;
    F32x4 low = low_;
    F32x4 high = high_;
    for (const glm::uvec4& vertex : std::span(vertices, count)) {
        low = minimum(low, load<F32x4>(&vertex));
        high = maximum(high, load<F32x4>(&vertex));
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

    const glm::uvec4* vertices = nullptr;
    if (isClipping_) {
        skinApart(pose, step);
        vertices = skinned_.items().data();
        drawClipped(attachment, head, dark);
    } else {
        const uint32_t list = out_->vertices.size();
        glm::uvec4* to = out_->vertices.add(1 + attachment.vertexCount());
        *to++ = head;
        pose.skin(step, to);
        vertices = to;
        measure(vertices, attachment.vertexCount());
        glm::uvec4* patch = out_->patches.add(attachment.patches.size());
        for (const glm::u16vec4 indices : attachment.patches)
            *patch++ = patchOf(indices, list, dark);
    }
    PatchRun& run = out_->runs.back();
    run.room = run.count = out_->patches.size() - run.first;
    run.hasDark |= dark != 0;

    const glm::u16vec4 sample = attachment.sample;
    const float area = std::abs(doubleArea(floatsAt(vertices[sample.x]), floatsAt(vertices[sample.y]),
                                           floatsAt(vertices[sample.z])));
    // What is scaled to nothing, as artists do to hide it, is not reduced.
    sampleTexels_ += area > 0 ? attachment.sampleTexels : 0;
    sampleArea_ += area;
}

void Skinner::drawClipped(const Attachment& attachment, glm::uvec4 head, uint32_t dark) {
    TexelList& vertices = out_->vertices;
    uint32_t list = vertices.size();
    *vertices.add(1) = head;
    const auto keep = [&](std::span<const glm::vec4> polygon) {
        const auto count = static_cast<uint32_t>(polygon.size());
        if (vertices.size() > kMostClippedVertices) return;
        if (vertices.size() - list + count > UINT16_MAX) {
            list = vertices.size();
            *vertices.add(1) = head;
        }
        const uint32_t first = vertices.size() - list - 1;
        glm::uvec4* to = vertices.add(count);
        for (uint32_t i = 0; i < count; ++i) to[i] = std::bit_cast<glm::uvec4>(polygon[i]);
        measure(to, count);
        // A fan, two triangles at a time.
        for (uint32_t i = 1; i + 1 < count; i += 2) {
            const glm::uvec4 corners(i, 0, i + 1, std::min(i + 2, count - 1));
            *out_->patches.add(1) = patchOf(corners + first, list, dark);
        }
    };
    const auto at = [&](uint16_t index) { return floatsAt(skinned_.items()[index]); };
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
            const glm::uvec4* list = &patchwork.vertices.items()[patch.z];
            const auto at = [&](uint16_t index) { return floatsAt(list[1 + index]) - origin; };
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
