#include "support/naive_renderer.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "support/naive_blend.h"
#include "support/naive_math.h"

namespace quadrille::test {
namespace {

double depthInRoundRect(const Box& rect, double radius, glm::dvec2 point) {
    radius = std::min({radius, rect.size().x / 2, rect.size().y / 2});
    const glm::dvec2 beyond = glm::abs(point - rect.centre()) - rect.size() / 2.0 + radius;
    return radius - glm::length(glm::max(beyond, 0.0)) -
           std::min(std::max(beyond.x, beyond.y), 0.0);
}

}  // namespace

glm::dmat3 pictureToNode(const Properties& p, const Picture& picture) {
    const glm::dvec2 size =
        glm::mix(p.size, picture.sourceSize / picture.scale, glm::isnan(p.size));
    const glm::dvec2 anchor = glm::mix(p.anchor, picture.pivot, glm::isnan(p.anchor));
    const glm::dvec2 texel = size / picture.sourceSize;
    return transformOf({.position = picture.trimOffset * texel - anchor * size, .scale = texel});
}

NaiveImage::NaiveImage(glm::ivec2 size, Rgba background)
    : size_(size),
      background_(toUnit(background)),
      pixels_(static_cast<size_t>(size.x) * size.y, {background_}) {}

std::vector<NaiveImage::Item> NaiveImage::collect(const NaiveNode& node, const Item& parent,
                                                  bool inStencil) {
    const Properties& p = node.properties;
    if (!p.visible || node.kind == NodeKind::Target) return {};
    Item item{&node,
              parent.world * deepTransformOf(node.placed()),
              parent.world,
              parent.color * colorOf(p.tint, p.opacity),
              std::isnan(p.globalZ) ? parent.globalZ : p.globalZ,
              p.mask.value_or(parent.mask)};
    Item group = item;
    const bool isIsolated = node.isIsolated() && !inStencil;
    if (isIsolated) {
        item.color.a = 1;
        item.globalZ = 0;
    }
    std::vector<Item> items;
    if (node.kind != NodeKind::Clip || inStencil) {
        collectChildren(item, inStencil, items);
    } else {
        Item inside = item;
        inside.globalZ = 0;
        collectChildren(inside, false, item.clipped);
        items = {item};
    }
    if (!isIsolated) return items;
    group.filtered = std::move(items);
    return {group};
}

void NaiveImage::collectChildren(const Item& item, bool inStencil, std::vector<Item>& items) {
    std::vector<NaiveNode*> children = item.node->children;
    std::ranges::stable_sort(children, {}, [](NaiveNode* n) { return n->properties.localZ; });
    for (const bool behind : {true, false}) {
        if (!behind && item.node->kind != NodeKind::Clip) items.push_back(item);
        for (const NaiveNode* child : children) {
            if ((child->properties.localZ < 0) != behind) continue;
            std::ranges::move(collect(*child, item, inStencil), std::back_inserter(items));
        }
    }
}

std::vector<std::vector<const NaiveImage::Item*>> NaiveImage::inDrawOrder(
    const std::vector<Item>& items, uint32_t cameraMask) {
    std::vector<std::vector<const Item*>> steps;
    std::vector<const Item*> solids;
    for (const Item& item : items) {
        if (!item.isSolid()) {
            steps.push_back({&item});
        } else if (item.mask & cameraMask) {
            solids.push_back(&item);
        }
    }
    const auto globalZ = [](const auto& step) { return step[0]->globalZ; };
    std::ranges::stable_sort(steps, {}, globalZ);
    if (!solids.empty()) steps.insert(std::ranges::lower_bound(steps, 0.0, {}, globalZ), solids);
    return steps;
}

void NaiveImage::drawItems(const std::vector<Item>& items, uint32_t cameraMask, const Mask& mask) {
    for (const std::vector<const Item*>& step : inDrawOrder(items, cameraMask)) {
        const Item& item = *step[0];
        if (item.isSolid()) {
            drawSolids(step, mask);
        } else if (!item.filtered.empty()) {
            drawFiltered(item, cameraMask, mask);
        } else if (!item.clipped.empty()) {
            drawItems(item.clipped, cameraMask, maskOf(item, mask));
        } else if (item.mask & cameraMask) {
            for (const Fragment& fragment : rasterize(item)) lay(fragment, item.blend(), mask);
        }
    }
}

void NaiveImage::lay(const Fragment& fragment, BlendMode mode, const Mask& mask) {
    const Cover cover = mask[fragment.pixel];
    if (cover.share == 0 && cover.error == 0) return;
    Pixel& pixel = pixels_[fragment.pixel];
    const Pixel before = pixel;
    pixel.color = glm::mix(pixel.color, blend(mode, fragment.color, pixel.color), cover.share);
    if (readsBackdrop(mode)) {
        pixel.tolerance =
            1 + spreadOf(mode, fragment.color, fragment.error, before.color, before.tolerance);
        if (before.tolerance >= kUnlimited) pixel.tolerance = kUnlimited;
    } else {
        const bool covers = mode == BlendMode::Normal && fragment.color.a * cover.share > 1 - 1e-9;
        pixel.tolerance = covers ? 0 : pixel.tolerance + (mode == BlendMode::Multiply ? 2 : 1);
        pixel.tolerance += fragment.error;
    }
    pixel.tolerance += cover.error;
    // On a clip's edge, each layer may be faded by itself, as in Canvas 2D, or all of them at once.
    const bool isOnEdge = cover.error > 0;
    const bool isLayered = isOnEdge && (before.isOnEdge || mode == BlendMode::Add);
    pixel.isOnEdge |= isOnEdge;
    if (fragment.atEdge || isLayered) pixel.tolerance = kUnlimited;
}

void NaiveImage::drawFiltered(const Item& item, uint32_t cameraMask, const Mask& mask) {
    int margin = 0;
    for (const NaiveFilter* filter : item.node->filters) {
        margin += static_cast<int>(std::ceil(glm::length(filter->offset)));
    }
    NaiveImage inner(size_ + 2 * margin, kClear);
    inner.shift_ = transformOf({.position = glm::dvec2(margin)}) * shift_;
    inner.view_ = view_;
    inner.drawItems(item.filtered, cameraMask, Mask(inner.pixels_.size(), kKept));
    for (const NaiveFilter* filter : item.node->filters)
        inner.applyFilter(*filter, toPixels(item.parentWorld));
    if (item.node->hasMask) inner.applyMask(item);

    for (size_t i = 0; i < pixels_.size(); ++i) {
        const glm::ivec2 at = glm::ivec2(centreOf(i, size_)) + margin;
        const auto [color, tolerance, isOnEdge] = inner.pixels_[at.y * inner.size_.x + at.x];
        if (color == glm::dvec4(0) && tolerance == 0) continue;
        const glm::dvec4 faded = color * item.color.a;
        const double error = (tolerance > 0 ? 2 * tolerance : 0) + (isWhole(faded * 255.0) ? 0 : 1);
        lay({i, tolerance >= kUnlimited, faded, error}, item.node->properties.blend, mask);
    }
}

void NaiveImage::applyMask(const Item& item) {
    NaiveImage mask(size_, kClear);
    mask.shift_ = shift_;
    mask.view_ = view_;
    if (item.node->mask) {
        const std::vector<Item> parts = collect(*item.node->mask, {.world = item.world}, false);
        mask.drawItems(parts, UINT32_MAX, Mask(pixels_.size(), kKept));
    }
    const glm::dvec4 weights = item.node->masksByLuminance ? glm::dvec4(0.2125, 0.7154, 0.0721, 0)
                                                           : glm::dvec4(0, 0, 0, 1);
    for (size_t i = 0; i < pixels_.size(); ++i) {
        Pixel& pixel = pixels_[i];
        const double share = glm::dot(mask.pixels_[i].color, weights);
        const double error = mask.pixels_[i].tolerance;
        if (pixel.color == glm::dvec4(0) && pixel.tolerance == 0) continue;
        pixel.color *= share;
        pixel.tolerance = share + error == 0 ? 0 : pixel.tolerance + error + (share == 1 ? 0 : 1);
    }
}

void NaiveImage::applyFilter(const NaiveFilter& filter, const glm::dmat3& toScreen) {
    const std::vector<Pixel> before = pixels_;
    const glm::dvec2 offset = toScreen * glm::dvec3(filter.offset, 0);
    for (size_t i = 0; i < pixels_.size(); ++i) {
        auto& [color, tolerance, isOnEdge] = pixels_[i];
        const glm::ivec2 from = glm::floor(centreOf(i, size_) - offset);
        if (filter.kind == NaiveFilter::Kind::Swap) {
            std::swap(color.r, color.g);
        } else if (filter.kind == NaiveFilter::Kind::Dim) {
            color.b /= 2;
            tolerance += color.b > 0 ? 1 : 0;
        } else if (from == glm::clamp(from, glm::ivec2(0), size_ - 1)) {
            const Pixel& caster = before[from.y * size_.x + from.x];
            if (color.a < 1) tolerance += caster.tolerance;
            color.a += (1 - color.a) * caster.color.a;
        }
    }
}

// The eye is over the middle of the viewport, where it sees the plane z = 0 at its own size.
void NaiveImage::lookThrough(const Camera& camera) {
    Box viewport{{0, 0}, size_};
    if (!std::isnan(camera.viewportSize.x)) {
        viewport = {camera.viewportPosition, camera.viewportPosition + camera.viewportSize};
    }
    glm::dmat4 perspective(1);
    perspective[2].w = std::tan(camera.fov / 2) / (viewport.size().y / 2);
    const glm::dmat3 centred = transformOf({.position = -camera.position - viewport.size() / 2.0});
    const glm::dmat3 shown = transformOf({.position = viewport.centre(),
                                          .rotation = -camera.rotation,
                                          .scale = glm::dvec2(camera.zoom)});
    view_ = {viewport, deepened(shown) * perspective * deepened(centred), camera.rotation};
}

void NaiveImage::drawScene(const NaiveNode& root, const Camera& camera) {
    lookThrough(camera);
    Mask mask(pixels_.size());
    const glm::dvec4 background = premultiplied(colorOf(static_cast<uint32_t>(camera.background)));
    for (size_t i = 0; i < mask.size(); ++i) {
        const glm::dvec2 centre = centreOf(i, size_);
        if (!view_.viewport.contains({centre, centre})) continue;
        mask[i] = kKept;
        pixels_[i].color = blend(BlendMode::Normal, background, pixels_[i].color);
        if (background.a > 0 && background.a < 1) pixels_[i].tolerance += 1;
    }
    const std::vector<Item> items = collect(root, {}, false);
    gatherLights(items, static_cast<uint32_t>(camera.mask));
    drawItems(items, static_cast<uint32_t>(camera.mask), mask);
}

void NaiveImage::drawChildren(const NaiveNode& target) {
    lookThrough({});
    std::vector<Item> items;
    collectChildren({&target}, false, items);
    gatherLights(items, UINT32_MAX);
    drawItems(items, UINT32_MAX, Mask(pixels_.size(), kKept));
}

NaiveImage::Mask NaiveImage::maskOf(const Item& item, const Mask& outer) const {
    const Clip& clip = item.node->clip;
    if (!clip.rect && !clip.stencil) return outer;
    Mask mask(outer.size());
    if (item.node->stencil) {
        for (const Item& part : collect(*item.node->stencil, {.world = item.world}, true)) {
            if (part.isSolid()) continue;
            for (const Fragment& fragment : rasterize(part)) {
                const double margin = fragment.color.a - std::max(clip.alphaThreshold, 0.002F);
                const bool unsure = fragment.atEdge || std::abs(margin) < 0.02;
                Cover& cover = mask[fragment.pixel];
                if (cover.share == 1 && cover.error == 0) continue;
                if (unsure || margin > 0) cover = unsure ? kUnsure : kKept;
            }
        }
    } else if (clip.rect && std::abs(glm::determinant(toPixels(item.world))) > 1e-12) {
        const glm::dmat3 toLocal = glm::inverse(toPixels(item.world));
        for (size_t i = 0; i < mask.size(); ++i)
            mask[i] = coverOf(clip, toLocal, centreOf(i, size_));
    }
    for (size_t i = 0; i < mask.size(); ++i) {
        if (clip.inverted) mask[i].share = 1 - mask[i].share;
        const bool isOut = (mask[i].share == 0 && mask[i].error == 0) ||
                           (outer[i].share == 0 && outer[i].error == 0);
        mask[i] =
            isOut ? Cover{} : Cover{mask[i].share * outer[i].share, mask[i].error + outer[i].error};
    }
    return mask;
}

NaiveImage::Cover NaiveImage::coverOf(const Clip& clip, const glm::dmat3& toLocal,
                                      glm::dvec2 centre) {
    const PlanePoint seen = pointAt(toLocal, centre);
    const double depth = depthInRoundRect(*clip.rect, clip.radius, seen.point);
    if (seen.distance < 0 || depth <= -1.5 * seen.shrink) return {};
    if (seen.isExtreme()) return kUnsure;
    if (depth >= 1.5 * seen.shrink) return kKept;

    // An upright rectangle keeps whole pixels.
    const glm::dvec2 across = pointAt(toLocal, centre + glm::dvec2(1, 0)).point - seen.point;
    const glm::dvec2 down = pointAt(toLocal, centre + glm::dvec2(0, 1)).point - seen.point;
    const glm::dvec2 slant = glm::abs(across * down) / (across * across + down * down);
    if (clip.radius == 0 && slant.x + slant.y < 1e-9) {
        const double band = kEdgeBand * seen.shrink;
        return depth <= -band ? Cover{} : depth < band ? kUnsure : kKept;
    }
    // In perspective, it may pass for one here and there.
    if (clip.radius == 0 && slant.x + slant.y < 1e-3) return kUnsure;

    constexpr int kSamples = 16;
    double share = 0;
    for (int i = 0; i < kSamples * kSamples; ++i) {
        const glm::dvec2 offset =
            (glm::dvec2(glm::ivec2(i % kSamples, i / kSamples)) + 0.5) / double{kSamples} - 0.5;
        share +=
            depthInRoundRect(*clip.rect, clip.radius, pointAt(toLocal, centre + offset).point) > 0;
    }
    share /= kSamples * kSamples;
    const bool isOnPixels = isWhole({across, down}) && isWhole({seen.point - 0.5, 0, 0}) &&
                            isWhole({clip.rect->low, clip.rect->high});
    const bool isClear = isOnPixels && (std::abs(depth) == 0.5 || std::abs(depth) > 0.71);
    if (isClear && share == std::round(share)) return {share, 0};
    // The shader takes a pixel for a square along the clip's own axes. What lies wholly outside the
    // box around the clip is not drawn at all.
    return {share, 40 + (depth < 0 ? 255 * share : 0)};
}

void NaiveImage::copyTo(Picture& picture) const {
    picture.pixels = Pixels(size_.x, size_.y);
    picture.sourceSize = size_;
    picture.tolerances.clear();
    for (size_t i = 0; i < pixels_.size(); ++i) {
        const glm::u8vec4 c = pixels_[i].color * 255.0 + 0.5;
        picture.pixels.data[i] = {c.r, c.g, c.b, c.a};
        picture.tolerances.push_back(pixels_[i].tolerance + (pixels_[i].tolerance > 0 ? 1 : 0));
    }
}

std::string NaiveImage::mismatch(const Pixels& actual) const {
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            const Pixel& pixel = pixels_[y * size_.x + x];
            const glm::dvec4 error = glm::abs(toUnit(actual.at(x, y)) - pixel.color) * 255.0;
            if (std::max({error.r, error.g, error.b, error.a}) <= pixel.tolerance + 1e-6) continue;
            const glm::dvec4 c = pixel.color * 255.0;
            std::ostringstream message;
            message << "at " << x << ", " << y << ": " << actual.at(x, y) << ", not within "
                    << pixel.tolerance << " of " << c.r << ' ' << c.g << ' ' << c.b << ' ' << c.a;
            return message.str();
        }
    }
    return {};
}

int NaiveImage::countDrawn(double limit) const {
    return static_cast<int>(std::ranges::count_if(pixels_, [&](const Pixel& pixel) {
        return pixel.color != background_ && pixel.tolerance <= limit;
    }));
}

}  // namespace quadrille::test
