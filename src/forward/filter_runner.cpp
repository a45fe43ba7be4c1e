#include "forward/filter_runner.h"

namespace quadrille {
namespace {

// A Gaussian is as good as zero this many deviations out.
// In texels. It is what six pairs of taps on each side can reach.
constexpr double kWidestBlur = 12 / kFilterBlurReach;

// Offsets and weights, as shaders/filter.frag takes them. `step` is one texel, as a UV.
std::array<glm::vec4, 7> blurTaps(double deviation, glm::dvec2 step) {
    const auto weight = [&](int x) {
        return x > std::ceil(kFilterBlurReach * deviation)
                   ? 0
                   : std::exp(-x * x / (2 * deviation * deviation));
    };
    std::array<glm::vec4, 7> taps{{{0, 0, 1, 0}}};
    float total = 1;
    for (int i = 1; i < 7; ++i) {
        const double both = weight(2 * i - 1) + weight(2 * i);
        if (both > 0) taps[i] = {step * (2 * i - weight(2 * i - 1) / both), both, 0};
        total += 2 * taps[i].z;
    }
    for (glm::vec4& tap : taps) tap.z /= total;
    return taps;
}

}  // namespace

FilterPicture FilterRunner::open(const Box& area, double texel) {
    FilterPicture picture{nullptr, area, texel};
    picture.target = &pool_.take(picture.size());
    device_.divert(picture.target, picture.target->size());
    device_.clearColor({});
    return picture;
}

FilterPicture FilterRunner::apply(FilterPicture picture, std::span<const MaterialId> filters,
                                  const FilterPlace& place, const FilterPicture& backdrop) {
    const auto become = [&](const FilterPicture& next) {
        pool_.giveBack(*std::exchange(picture, next).target);
    };
    double padding = place.isOpen ? place.padding : 0;
    for (const MaterialId id : filters) {
        const Material* filter = materials_.find(id);
        if (!filter) continue;
        padding += place.isOpen ? 0 : paddingOf(*filter);
        if (filter->filter == FilterKind::Blur) {
            if (place.isOpen && !place.bounds.contains(picture.area))
                become(extend(picture, place.bounds));
            become(blur(picture, filter->floats[0] * largestScale(Affine(place.toPixels))));
        } else if (filter->filter == FilterKind::ColorMatrix) {
            become(recolor(picture, filter->floats));
        } else if (filter->filter == FilterKind::Shadow) {
            become(addShadow(picture, filter->floats, place.toPixels));
        } else {
            const FilterPicture original = picture;
            const std::array others{original, backdrop.target ? backdrop : original};
            for (const Pass& pass : filter->effect->passes) {
                const FilterPicture used =
                    std::exchange(picture, runPass(picture, *filter, pass, place, padding, others));
                if (used.target != original.target) pool_.giveBack(*used.target);
            }
            pool_.giveBack(*original.target);
        }
    }
    return picture;
}

FilterPicture FilterRunner::applyMask(const FilterPicture& picture, const FilterPicture& mask,
                                      bool byLuminance) {
    FilterPicture result = mask;
    if (byLuminance) {
        result = runStep(FilterStep::Luminance, picture,
                         {glm::vec4(picture.span() / mask.span(), 0, 0)}, 1, &mask);
        pool_.giveBack(*mask.target);
    } else {
        // Blending onto the mask, which has just been drawn, spares a target and a render pass.
        using enum gfx::BlendFactor;
        device_.divert(mask.target, mask.target->size());
        drawStep(
            FilterStep::Copy, picture, picture, mask.view(), {glm::vec4(1)},
            {.blend = {TargetAlpha, Zero, TargetAlpha, Zero}, .coverage = {{0, 0, mask.size()}}});
    }
    pool_.giveBack(*picture.target);
    return result;
}

void FilterRunner::drawStep(FilterStep step, const FilterPicture& from, const FilterPicture& second,
                            const View& to, const Settings& settings, gfx::DrawCall call) {
    const glm::mat4 matrix = toMatrix(concatenate(from.pixelsToUv(), *invert(to.pixelsToClip())));
    const std::array<gfx::UniformValue, 2> uniforms{{
        {"qu_matrix", floatsOf(matrix)},
        {"qu_settings", floatsOf(settings)},
    }};
    const std::array<const gfx::RenderTarget*, 2> drawn{from.target, second.target};
    call.program = &programs_.get(filterPass(step), {});
    call.uniforms = uniforms;
    call.drawn = drawn;
    call.count = 3;
    device_.draw(call);
}

FilterPicture FilterRunner::runStep(FilterStep step, const FilterPicture& from,
                                    const Settings& settings, double texel,
                                    const FilterPicture* second) {
    const FilterPicture to = open(from.area, texel);
    drawStep(step, from, second ? *second : from, to.view(), settings,
             {.coverage = {{0, 0, to.size()}}});
    return to;
}

// The picture is halved until the blur is a few texels wide, so a wide blur costs no more than a
// narrow one. Halving and enlarging again blur a little themselves, which is allowed for.
FilterPicture FilterRunner::blur(const FilterPicture& from, double deviation) {
    FilterPicture picture = from;
    const auto run = [&](FilterStep step, const Settings& settings, double texel) {
        const FilterPicture used = std::exchange(picture, runStep(step, picture, settings, texel));
        if (used.target != from.target) pool_.giveBack(*used.target);
    };
    while (deviation > kWidestBlur * picture.texel) {
        run(FilterStep::Copy, {glm::vec4(1)}, 2 * picture.texel);
    }
    const double texel = picture.texel;
    const double done = (texel * texel - from.texel * from.texel) / 4;
    const double left = std::sqrt(std::max(deviation * deviation - done, 1e-4)) / texel;
    run(FilterStep::Blur, blurTaps(left, {1.0 / picture.target->size().x, 0}), texel);
    run(FilterStep::Blur, blurTaps(left, {0, 1.0 / picture.target->size().y}), texel);
    return picture;
}

// What fills the view must not fade at its edges when it is blurred, so its edge pixels repeat.
FilterPicture FilterRunner::extend(const FilterPicture& from, const Box& bounds) {
    const Box kept = bounds.grown(glm::dvec2(-from.texel / 2)).transformed(from.pixelsToUv());
    return runStep(FilterStep::Copy, from, {glm::vec4(1), glm::vec4(kept.low, 1.0 - kept.high)},
                   from.texel);
}

FilterPicture FilterRunner::recolor(const FilterPicture& from, std::span<const float> matrix) {
    Settings columns{};
    for (int i = 0; i < 20; ++i) columns[i % 5][i / 5] = matrix[i];
    return runStep(FilterStep::ColorMatrix, from, columns, 1);
}

FilterPicture FilterRunner::addShadow(const FilterPicture& from, std::span<const float> shadow,
                                      const glm::dmat2& toPixels) {
    const FilterPicture blurred = blur(from, shadow[0] * largestScale(Affine(toPixels)));
    const glm::dvec2 offset = toPixels * glm::dvec2(shadow[1], shadow[2]);
    const Settings settings{glm::vec4(from.span() / blurred.span(), -offset / blurred.span()),
                            {shadow[3], shadow[4], shadow[5], shadow[6]},
                            glm::vec4(shadow[7])};
    const FilterPicture result = runStep(FilterStep::Shadow, from, settings, 1, &blurred);
    pool_.giveBack(*blurred.target);
    return result;
}

// To the effect, the node's bounds are a sprite's frame, and what is stored of them is the area.
FilterPicture FilterRunner::runPass(const FilterPicture& from, const Material& material,
                                    const Pass& pass, const FilterPlace& place, double padding,
                                    const std::array<FilterPicture, 2>& others) {
    const FilterPicture to = open(from.area);
    const double scale = largestScale(Affine(place.toPixels));
    const glm::dvec2 size = place.bounds.size() / scale;
    const Box covered = place.bounds.grown(glm::dvec2(padding * scale));
    const glm::mat4 matrix =
        toMatrix(concatenate(to.view().pixelsToClip(), scaleAndMove(covered.size(), covered.low)));
    const glm::vec2 imageSize = from.target->size();
    const std::array<glm::vec4, 4> facts{
        glm::vec4(0, 0, from.size()),
        glm::vec4(0, size, padding),
        glm::dvec4(place.bounds.low - from.area.low, place.bounds.size()) / from.texel,
        glm::vec4(-padding, -padding, size + padding),
    };
    std::array<glm::vec4, 4> pictures{};
    for (size_t i = 0; i < others.size(); ++i) {
        const Affine toUv = others[i].pixelsToUv();
        // The backdrop's samples stop at the middles of its outer texels.
        const Box filled = others[i].area.grown(glm::dvec2(i == 0 ? 0 : -0.5)).transformed(toUv);
        pictures[2 * i] = scaleAndOffsetOf(
            concatenate(toUv, scaleAndMove(place.bounds.size(), place.bounds.low)));
        pictures[2 * i + 1] = {filled.low, filled.high};
    }
    const std::array<gfx::UniformValue, 4> uniforms{{
        {"qu_pictures", floatsOf(pictures)},
        {"qu_matrix", floatsOf(matrix)},
        {"qu_imageSize", floatsOf(imageSize)},
        {"qu_facts", floatsOf(facts)},
    }};
    const std::array<const gfx::RenderTarget*, 3> drawn{from.target, others[0].target,
                                                        others[1].target};
    gfx::DrawCall call{
        .program = &programs_.get(pass, {.filter = true}, material.effectId),
        .drawn = drawn,
        .coverage = {{0, 0, to.size()}},
        .topology = Topology::TriangleStrip,
        .count = 4,
    };
    values_.fill(call, uniforms, &material);
    device_.draw(call);
    return to;
}

}  // namespace quadrille
