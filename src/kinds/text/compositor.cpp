#include "kinds/text/compositor.h"

namespace quadrille {
namespace {

using Coat = GlyphList::Coat;

// In texels. A wider one would take seconds to draw.
constexpr double kWidestBlur = 64;

using simd::U32x4;

// Multiplies each channel of four pixels by their shares, which are out of 255.
U32x4 scaled(U32x4 pixels, U32x4 shares) {
    using simd::U16x8;
    const auto factors = std::bit_cast<U16x8>(shares | shares << 16U);
    const auto times = [&](U16x8 channels) {
        const U16x8 product = channels * factors + 128;
        return (product + (product >> 8)) >> 8;
    };
    const auto pairs = std::bit_cast<U16x8>(pixels);
    return std::bit_cast<U32x4>(times(pairs & 255) | times(pairs >> 8) << 8);
}

}  // namespace

void Compositor::addQuads(std::span<const Stamp> stamps, const Coating& coating) {
    const auto [coat, shadow, offset] = coating;
    for (const Stamp& stamp : stamps) {
        // A rectangle gets a picture, whose edges stay smooth when it is turned.
        if (stamp.key == 0) {
            addComposed({&stamp, 1}, coating);
            continue;
        }
        out_.add(coat, stamp.picture, stamp.place.low + offset, grid_.scale,
                 shadow ? toPixel(shadow->color) : stamp.color);
    }
}

// Equal pictures have equal keys wherever they lie, so labels share them.
uint64_t Compositor::keyOf(std::span<const Stamp> stamps, const Box& box, uint64_t key) const {
    for (const Stamp& stamp : stamps) {
        if (!stamp.place.overlaps(box)) continue;
        const Box place{stamp.place.low - box.low, stamp.place.high - box.low};
        key = hashOf(key, stamp.key, stamp.color, stamp.isStroke, place.low.x, place.low.y,
                     place.high.x, place.high.y);
        if (const TextGradient* gradient = stamp.gradient()) {
            const glm::dvec2 from = box.low / grid_.scale - grid_.corner;
            key = hashOf(key, gradient->hash, from.x, from.y, grid_.scale);
        }
    }
    return key;
}

void Compositor::draw(const Stamp& stamp, const Box& box, bool isShadow) {
    const Box place = stamp.place & box;
    if (!place.hasArea()) return;
    const glm::ivec2 size = place.size();
    const glm::ivec2 inBox = place.low - box.low;
    const glm::ivec2 inPicture = place.low - stamp.place.low;
    const TextGradient* gradient = isShadow ? nullptr : stamp.gradient();
    const uint32_t flat = isShadow ? UINT32_MAX : stamp.color;
    work_ += text_work::kComposedTexel * size.x * size.y;
    for (int y = 0; y < size.y; ++y) {
        uint32_t* to = &pixels_[(inBox.y + y) * static_cast<int>(box.size().x) + inBox.x];
        const uint32_t* from =
            stamp.key != 0 ? stamp.picture.pixels.at(inPicture + glm::ivec2(0, y)) : nullptr;
        for (int x = 0; x < size.x; x += 4) {
            const auto isInside = std::bit_cast<U32x4>(simd::I32x4{0, 1, 2, 3} < size.x - x);
            const U32x4 texels = from ? simd::load<U32x4>(from + x) & isInside : isInside;
            U32x4 colors = U32x4{} + flat;
            for (int i = 0; gradient && i < 4; ++i) {
                const glm::dvec2 texel = place.low + glm::dvec2(x + i, y) + 0.5;
                colors[i] = gradient->colorAt(texel / grid_.scale - grid_.corner);
            }
            const U32x4 over =
                stamp.hasOwnColors ? scaled(texels, colors >> 24U) : scaled(colors, texels >> 24U);
            const auto under = simd::load<U32x4>(to + x);
            // Alpha is the high byte. Taking the greater has strokes cover each pixel once.
            simd::store(to + x, stamp.isStroke ? (over > under ? over : under)
                                               : over + scaled(under, ~over >> 24U));
        }
    }
}

void Compositor::compose(std::span<const Stamp> stamps, const Box& box, bool isShadow) {
    const auto count = static_cast<size_t>(box.size().x * box.size().y);
    pixels_.resize(std::max(pixels_.size(), std::bit_ceil(count + gfx::PixelRows::kSpareTexels)));
    std::fill_n(pixels_.begin(), count, 0);
    work_ += text_work::kComposedTexel * static_cast<double>(count);
    for (const bool isStroke : {true, false}) {
        for (const Stamp& stamp : stamps) {
            if (stamp.isStroke == isStroke) draw(stamp, box, isShadow);
        }
    }
}

void Compositor::addComposed(std::span<const Stamp> stamps, const Coating& coating) {
    const auto [coat, shadow, offset] = coating;
    const double deviation = shadow ? std::min(shadow->blur * grid_.scale, kWidestBlur) : 0;
    const glm::dvec2 spread(std::ceil(3 * deviation));
    Box whole;
    for (const Stamp& stamp : stamps) whole |= stamp.place.grown(spread + 1.0);
    const Box area{grid_.area.low - offset, grid_.area.high - offset};
    forEachTile(whole, area, [&](const Box& tile) {
        const Box box = tile.grown(spread) & whole;
        const glm::ivec2 inBox = tile.low - box.low;
        const glm::ivec2 size = tile.size();
        const uint64_t key =
            keyOf(stamps, box, hashOf(0, coat, deviation, inBox.x, inBox.y, size.x, size.y));
        const GlyphPicture* picture = atlas_.find(key);
        if (!picture) {
            compose(stamps, box, shadow != nullptr);
            if (shadow) {
                const double texels = box.size().x * box.size().y;
                blur_.blurAlpha({pixels_.data(), static_cast<size_t>(texels)}, box.size(),
                                deviation);
                work_ += text_work::kBlurredTexel * texels;
            }
            const int stride = static_cast<int>(box.size().x);
            picture = &atlas_.add(key, {&pixels_[inBox.y * stride + inBox.x], size, stride});
        }
        const glm::dvec2 corner = tile.low + offset + glm::dvec2(picture->trimmed);
        out_.add(coat, *picture, corner, grid_.scale, shadow ? toPixel(shadow->color) : UINT32_MAX);
    });
}

void Compositor::addLine(std::span<const Stamp> stamps, const Grid& grid) {
    grid_ = grid;
    const auto add = [&](std::span<const Stamp> some, const Coating& coating, auto needsComposing) {
        std::ranges::any_of(some, needsComposing) ? addComposed(some, coating)
                                                  : addQuads(some, coating);
    };
    for (std::span rest = stamps; !rest.empty();) {
        const TextShadow& shadow = rest[0].span->shadow;
        const auto isAlike = [&](const Stamp& stamp) {
            return stamp.span == rest[0].span || stamp.span->shadow == shadow;
        };
        const std::span run(rest.begin(), std::ranges::find_if_not(rest, isAlike));
        if (shadow.isVisible()) {
            add(run,
                {Coat::Shadow, &shadow, glm::floor(glm::dvec2(shadow.offset) * grid.scale + 0.5)},
                [&](const Stamp& stamp) {
                    return shadow.blur > 0 || stamp.isStroke || stamp.hasOwnColors;
                });
        }
        rest = rest.subspan(run.size());
    }
    add(stamps, {Coat::Fill, nullptr, {}},
        [](const Stamp& stamp) { return stamp.isStroke || stamp.gradient(); });
}

}  // namespace quadrille
