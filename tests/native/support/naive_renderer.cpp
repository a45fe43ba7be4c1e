#include "support/naive_renderer.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "support/naive_blend.h"

namespace quadrille::test {
namespace {

constexpr double kUnlimited = 1e6;

glm::dvec4 toUnit(Rgba c) {
    return glm::dvec4(c.r, c.g, c.b, c.a) / 255.0;
}

glm::dvec4 colorOf(uint32_t argb, double opacity = 1) {
    const auto channel = [&](uint32_t shift) { return (argb >> shift & 255U) / 255.0; };
    return {channel(16), channel(8), channel(0), channel(24) * std::clamp(opacity, 0.0, 1.0)};
}

glm::dvec4 premultiplied(glm::dvec4 color) {
    return {glm::dvec3(color) * color.a, color.a};
}

// The mean of the texels under a pixel, which spans at least one and stays in the picture, and the
// worst of their tolerances.
NaiveImage::Pixel sample(const Picture& picture, glm::dvec2 point, glm::dvec2 footprint) {
    const glm::dvec2 size(picture.pixels.width, picture.pixels.height);
    const glm::dvec2 width = glm::clamp(footprint, {1, 1}, size);
    const glm::dvec2 low = glm::clamp(point - width / 2.0, {0, 0}, size - width);
    const Box box{low, glm::min(low + width, size)};
    NaiveImage::Pixel mean;
    for (auto y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
        for (auto x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
            const glm::dvec2 share = (box & Box{{x, y}, {x + 1, y + 1}}).size() / box.size();
            mean.color += toUnit(picture.pixels.at(x, y)) * share.x * share.y;
            if (picture.tolerances.empty() || std::min(share.x, share.y) < 5e-4) continue;
            mean.tolerance =
                std::max(mean.tolerance, picture.tolerances[y * picture.pixels.width + x]);
        }
    }
    // From here on mipmaps may stand in, and they leave out the texels along a frame's edges.
    const double longest = std::max(footprint.x, footprint.y);
    if (longest > 3.9) mean.tolerance += 8 * longest;
    return mean;
}

// Whether a sample may mix in the other side of a join, or the margin that a packer trimmed away.
bool filtersAcrossEdge(const Look& look, const Picture& picture, glm::dvec2 texel,
                       glm::dvec2 footprint) {
    const Box stored{{0, 0}, {picture.pixels.width, picture.pixels.height}};
    const bool isTiled = look.mode == Look::Mode::Tiled;
    const bool showsMargin = picture.sourceSize != stored.size() &&
                             look.mode != Look::Mode::Simple &&
                             (look.mode >= Look::Mode::Mesh || look.material);
    if (!isTiled && !showsMargin) return false;
    // One that does not repeat may slide by half its width.
    const bool isReduced = std::max(footprint.x, footprint.y) > 1.01;
    const Box box = Box{texel, texel}.grown((isReduced ? 1 : 0.499) * glm::max(footprint, 1.0));
    const Box whole{-picture.trimOffset, picture.sourceSize - picture.trimOffset};
    return (isTiled || isReduced) && !stored.contains(box) &&
           (box.overlaps(stored) || !whole.contains(box));
}

double depthInRoundRect(const Box& rect, double radius, glm::dvec2 point) {
    radius = std::min({radius, rect.size().x / 2, rect.size().y / 2});
    const glm::dvec2 beyond = glm::abs(point - rect.centre()) - rect.size() / 2.0 + radius;
    return radius - glm::length(glm::max(beyond, 0.0)) -
           std::min(std::max(beyond.x, beyond.y), 0.0);
}

glm::dvec2 centreOf(size_t pixel, glm::ivec2 size) {
    return glm::dvec2(pixel % size.x, pixel / size.x) + 0.5;  // NOLINT(bugprone-integer-division)
}

std::vector<std::vector<glm::dvec2>> outlinesOf(const Picture& picture) {
    const glm::dvec2 size(picture.pixels.width, picture.pixels.height);
    std::vector<std::vector<glm::dvec2>> outlines;
    if (picture.triangles.empty()) outlines.push_back(rectangle(size));
    for (const auto& triangle : picture.triangles)
        outlines.emplace_back(triangle.begin(), triangle.end());
    return outlines;
}

bool isWhole(glm::dvec4 values) {
    return glm::all(glm::lessThan(glm::abs(values - glm::round(values)), glm::dvec4(1e-9)));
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

std::vector<NaiveImage::Fragment> NaiveImage::rasterize(const Item& item, bool displaces) const {
    const NaiveNode& node = *item.node;
    if (node.kind == NodeKind::Mesh) return rasterizeMesh(item);
    if (node.kind == NodeKind::Particles || node.kind == NodeKind::Tiles)
        return rasterizeCrowd(item);
    if (!node.picture || node.picture->destroyed) return rasterizeOutline(item);
    if (!node.look.isPlain()) return rasterizeLook(item, displaces);
    const glm::dmat3 toScreen = node.isSolid() ? billboardToPixels(item) : toPixels(item.world);
    return rasterizePicture(*node.picture, toScreen * pictureToNode(node.properties, *node.picture),
                            item.color);
}

std::vector<NaiveImage::Fragment> NaiveImage::rasterizeOutline(const Item& item) const {
    const NaiveNode& node = *item.node;
    const Properties& p = node.properties;
    if (node.outline.empty()) return {};
    glm::dmat3 toScreen = toPixels(item.world);
    double band =
        node.kind == NodeKind::Shape || node.kind == NodeKind::Fill ? kShapeBand : kEdgeBand;
    if (node.kind == NodeKind::Fill && std::isnan(p.size.x + p.size.y)) {
        toScreen =
            shift_ * transformOf({.position = view_.viewport.low, .scale = view_.viewport.size()});
        band = kEdgeBand;
    } else if (node.kind == NodeKind::Fill) {
        toScreen *= transformOf({.scale = p.size});
    }
    const glm::dvec4 tint = premultiplied(item.color);
    const glm::dvec4 color = tint * premultiplied(colorOf(node.color));
    const double error = !isWhole(tint) ? 2 : isWhole(color * 255.0) ? 0 : 1;

    std::vector<Fragment> fragments;
    for (const Sample& seen : scan(node.outline, toScreen, size_, band))
        fragments.push_back({seen.pixel, seen.atEdge, color, error});
    return fragments;
}

std::vector<NaiveImage::Fragment> NaiveImage::rasterizePicture(const Picture& picture,
                                                               const glm::dmat3& toScreen,
                                                               glm::dvec4 color) const {
    const glm::dvec4 tint = premultiplied(color);
    const double tintError = isWhole(tint) ? 0 : 1;
    std::vector<Fragment> fragments;
    for (const std::vector<glm::dvec2>& outline : outlinesOf(picture)) {
        for (const Sample& seen : scan(outline, toScreen, size_)) {
            if (seen.atEdge) {
                fragments.push_back({seen.pixel, true, {}, 0, seen.distance});
                continue;
            }
            const Pixel mean = sample(picture, seen.point, seen.footprint);
            double error = tintError + mean.tolerance;
            // Corners that GL has snapped shift the texture a little, and more so where it is
            // shrunk. A drawn picture has sharp edges within it, which magnify that shift.
            if (!isWhole(glm::dvec4(seen.point - 0.5, 0, 0)) || seen.shrink > 1.001)
                error += picture.tolerances.empty() ? 2 + seen.shrink / 4 : 4 + seen.shrink * 2;
            fragments.push_back({seen.pixel, false, tint * mean.color, error, seen.distance});
        }
    }
    return fragments;
}

std::vector<NaiveImage::Fragment> NaiveImage::rasterizeCrowd(const Item& item) const {
    // The emitter's own tilt lifts its particles, wherever in its plane they are.
    const Properties& p = item.node->properties;
    const glm::dmat3 toScreen = p.tilt.isSet() ? toPixels(item.world) * glm::inverse(transformOf(p))
                                               : toPixels(item.parentWorld);
    std::vector<Fragment> fragments;
    for (const auto& [picture, toParent, color] : stampsOf(*item.node)) {
        std::ranges::move(rasterizePicture(*picture, toScreen * toParent, item.color * color),
                          std::back_inserter(fragments));
    }
    return fragments;
}

// A pixel is at an edge if the points around its centre show other regions than the centre does.
std::vector<NaiveImage::Fragment> NaiveImage::rasterizeLook(const Item& item,
                                                            bool displaces) const {
    const Look& look = item.node->look;
    const Picture& picture = *item.node->picture;
    const bool shifts = look.material && look.material->kind == NaiveMaterial::Kind::Shift;
    const glm::dmat3 toScreen =
        toPixels(item.world) *
        transformOf({.position = shifts && displaces ? look.values : glm::dvec3(0)});
    if (std::abs(glm::determinant(toScreen)) < 1e-12) return {};
    const glm::dmat3 toNode = glm::inverse(toScreen);
    const auto hitsOf = [&](glm::dvec2 pixel) {
        const glm::dvec3 point = toNode * glm::dvec3(pixel, 1);
        return hitsAt(look, item.node->properties, picture, point / point.z);
    };
    const glm::dvec4 gain(
        look.material && !shifts ? look.values * look.material->gain : glm::dvec3(1), 1);
    const Box box = boxOf(look, item.node->properties, picture);
    if (!box.hasArea()) return {};

    std::vector<Fragment> fragments;
    for (const Sample& seen :
         scan(rectangle(box.size()), toScreen * transformOf({.position = box.low}), size_,
              2 * kEdgeBand)) {
        const size_t i = seen.pixel;
        const glm::dvec2 centre = centreOf(i, size_);
        const std::vector<Hit> hits = hitsOf(centre);
        bool atEdge = seen.isExtreme();
        double shrink = 0;
        double fade = 0;
        for (uint32_t corner = 0; corner < 4 && !atEdge; ++corner) {
            const auto near =
                hitsOf(centre + (glm::dvec2(unitCorner(corner)) * 2.0 - 1.0) * kEdgeBand);
            atEdge = !std::ranges::equal(hits, near, {}, &Hit::region, &Hit::region);
            for (size_t k = 0; k < hits.size() && !atEdge; ++k) {
                shrink = std::max(shrink, glm::distance(hits[k].texel, near[k].texel) / kEdgeBand);
                fade = std::max(fade, 255 * glm::distance(hits[k].color, near[k].color));
            }
        }
        if (atEdge) {
            fragments.push_back({i, true, {}, 0});
            continue;
        }
        constexpr double kStep = 1e-4;
        const std::vector<Hit> right = hitsOf(centre + glm::dvec2(kStep, 0));
        const std::vector<Hit> below = hitsOf(centre + glm::dvec2(0, kStep));
        for (size_t k = 0; k < hits.size(); ++k) {
            const Hit& hit = hits[k];
            const glm::dvec2 across = (right.at(k).texel - hit.texel) / kStep;
            const glm::dvec2 down = (below.at(k).texel - hit.texel) / kStep;
            const glm::dvec2 footprint = glm::sqrt(across * across + down * down);
            if (filtersAcrossEdge(look, picture, hit.texel, footprint)) {
                fragments.push_back({i, true, {}, 0});
                continue;
            }
            if (hit.isClear) continue;
            const Pixel mean = sample(picture, hit.texel, footprint);
            const glm::dvec4 tint = premultiplied(item.color) * hit.color;
            glm::dvec4 color = mean.color * tint;
            if (hit.swaps) std::swap(color.r, color.b);
            double error = mean.tolerance + fade + (isWhole(tint * gain) ? 0 : 2);
            if (!isWhole(glm::dvec4(hit.texel - 0.5, 0, 0)) || shrink > 1.42) {
                const bool isDrawn = !picture.tolerances.empty();
                error += isDrawn ? 4 + shrink * 2 : 2 + shrink / 4;
                // A slice stops half a texel short of the next.
                if (look.mode == Look::Mode::Sliced)
                    error += isDrawn ? kUnlimited : shrink > 1.42 ? 4 * shrink : 4;
            }
            fragments.push_back({i, false, color * gain, error});
        }
    }
    return fragments;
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
