// The fragments that each kind of flat node covers, for the naive renderer.
#include <cmath>

#include "support/naive_math.h"
#include "support/naive_renderer.h"

namespace quadrille::test {
namespace {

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

std::vector<std::vector<glm::dvec2>> outlinesOf(const Picture& picture) {
    const glm::dvec2 size(picture.pixels.width, picture.pixels.height);
    std::vector<std::vector<glm::dvec2>> outlines;
    if (picture.triangles.empty()) outlines.push_back(rectangle(size));
    for (const auto& triangle : picture.triangles)
        outlines.emplace_back(triangle.begin(), triangle.end());
    return outlines;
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

}  // namespace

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

}  // namespace quadrille::test
