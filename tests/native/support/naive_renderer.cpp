#include "support/naive_renderer.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace quadrille::test {

struct NaiveImage::Item {
    const NaiveNode* node;
    glm::dmat3 world;
    glm::dvec4 color;
    double globalZ;
    uint32_t mask;
    std::vector<Item> clipped;
    std::vector<Item> filtered;  // if it stands for its node's filters, and `world` is the parent's
};

struct NaiveImage::Fragment {
    size_t pixel;
    bool atEdge;
    glm::dvec4 color;
    double error;
};

namespace {

// GL snaps corners to a grid of at least sixteenths of a pixel.
constexpr double kEdgeBand = 1.0 / 16;
// A shape fades out over a pixel, and over more where it is skewed or stretched.
constexpr double kShapeBand = 1.5;
constexpr double kUnlimited = 1e6;

glm::dvec4 toUnit(Rgba c) {
    return glm::dvec4(c.r, c.g, c.b, c.a) / 255.0;
}

glm::dmat3 affine(glm::dvec2 xAxis, glm::dvec2 yAxis, glm::dvec2 origin = {}) {
    return {glm::dvec3(xAxis, 0), glm::dvec3(yAxis, 0), glm::dvec3(origin, 1)};
}

glm::dmat3 transformOf(const Properties& p) {
    const double c = std::cos(p.rotation);
    const double s = std::sin(p.rotation);
    return affine({c, s}, {-s, c}, p.position) *
           affine({std::cos(p.skew.y), std::sin(p.skew.y)},
                  {std::sin(p.skew.x), std::cos(p.skew.x)}) *
           affine({p.scale.x, 0}, {0, p.scale.y});
}

glm::dvec4 colorOf(uint32_t argb, double opacity = 1) {
    const auto channel = [&](uint32_t shift) { return (argb >> shift & 255U) / 255.0; };
    return {channel(16), channel(8), channel(0), channel(24) * std::clamp(opacity, 0.0, 1.0)};
}

glm::dvec4 premultiplied(glm::dvec4 color) {
    return {glm::dvec3(color) * color.a, color.a};
}

// From the texels of the trimmed picture to the node's space.
glm::dmat3 pictureToNode(const Properties& p, const Picture& picture) {
    const glm::dvec2 size =
        glm::mix(p.size, picture.sourceSize / picture.scale, glm::isnan(p.size));
    const glm::dvec2 anchor = glm::mix(p.anchor, picture.pivot, glm::isnan(p.anchor));
    const glm::dvec2 texel = size / picture.sourceSize;
    return affine({texel.x, 0}, {0, texel.y}, picture.trimOffset * texel - anchor * size);
}

glm::dvec4 sample(const Pixels& pixels, glm::dvec2 point) {
    const glm::dvec2 corner = glm::floor(point - 0.5);
    const glm::dvec2 weight = point - 0.5 - corner;
    const auto texel = [&](int dx, int dy) {
        return toUnit(pixels.at(std::clamp(static_cast<int>(corner.x) + dx, 0, pixels.width - 1),
                                std::clamp(static_cast<int>(corner.y) + dy, 0, pixels.height - 1)));
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), weight.x),
                    glm::mix(texel(0, 1), texel(1, 1), weight.x), weight.y);
}

// The worst of the texels around a point.
double toleranceAt(const Picture& picture, glm::dvec2 point) {
    double worst = 0;
    const glm::dvec2 last(picture.pixels.width - 1, picture.pixels.height - 1);
    for (uint32_t i = 0; i < 4 && !picture.tolerances.empty(); ++i) {
        const glm::ivec2 at =
            glm::clamp(point + (glm::dvec2(i & 1U, i >> 1U) - 0.5) * 0.999, glm::dvec2(0), last);
        worst = std::max(worst, picture.tolerances[at.y * picture.pixels.width + at.x]);
    }
    return worst;
}

// The formulas of the W3C's compositing specification, for premultiplied colour.
glm::dvec4 blend(BlendMode mode, glm::dvec4 source, glm::dvec4 target) {
    switch (mode) {
        case BlendMode::Add:
            return glm::min(source + target, 1.0);
        case BlendMode::Multiply:
            return source * target + source * (1 - target.a) + target * (1 - source.a);
        case BlendMode::Screen:
            return source + target - source * target;
        case BlendMode::Erase:
            return target * (1 - source.a);
        default:
            break;
    }
    return source + target * (1 - source.a);
}

// How far inside a convex outline a point is. Negative outside.
double depthInside(const std::vector<glm::dvec2>& outline, glm::dvec2 point) {
    const auto cross = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
    const double winding = cross(outline[1] - outline[0], outline[2] - outline[0]) > 0 ? 1 : -1;
    double depth = kUnlimited;
    for (size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 edge = outline[(i + 1) % outline.size()] - outline[i];
        depth = std::min(depth, winding * cross(glm::normalize(edge), point - outline[i]));
    }
    return depth;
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
    if (picture.triangles.empty()) outlines.push_back({{0, 0}, {size.x, 0}, size, {0, size.y}});
    for (const auto& triangle : picture.triangles)
        outlines.emplace_back(triangle.begin(), triangle.end());
    return outlines;
}

bool isWhole(glm::dvec4 values) {
    return glm::all(glm::lessThan(glm::abs(values - glm::round(values)), glm::dvec4(1e-9)));
}

}  // namespace

NaiveImage::NaiveImage(glm::ivec2 size, Rgba background)
    : size_(size),
      background_(toUnit(background)),
      pixels_(static_cast<size_t>(size.x) * size.y, {background_}) {}

std::vector<NaiveImage::Item> NaiveImage::collect(const NaiveNode& node, const Item& parent,
                                                  bool inStencil) {
    const Properties& p = node.properties;
    if (!p.visible || node.kind == NodeKind::Target) return {};
    Item item{&node, parent.world * transformOf(p), parent.color * colorOf(p.tint, p.opacity),
              std::isnan(p.globalZ) ? parent.globalZ : p.globalZ, p.mask.value_or(parent.mask)};
    Item group = item;
    const bool hasFilters = !node.filters.empty() && !inStencil;
    if (hasFilters) {
        group.world = parent.world;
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
    if (!hasFilters) return items;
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

void NaiveImage::drawItems(const std::vector<Item>& items, uint32_t cameraMask, const Mask& mask) {
    std::vector<const Item*> sorted(items.size());
    std::ranges::transform(items, sorted.begin(), [](const Item& item) { return &item; });
    std::ranges::stable_sort(sorted, {}, &Item::globalZ);
    for (const Item* item : sorted) {
        if (!item->filtered.empty()) {
            drawFiltered(*item, cameraMask, mask);
            continue;
        }
        if (!item->clipped.empty()) drawItems(item->clipped, cameraMask, maskOf(*item, mask));
        if (!(item->mask & cameraMask)) continue;
        const NaiveNode& node = *item->node;
        const BlendMode mode = node.filters.empty() ? node.properties.blend : BlendMode::Normal;
        for (const Fragment& fragment : rasterize(*item)) lay(fragment, mode, mask);
    }
}

void NaiveImage::lay(const Fragment& fragment, BlendMode mode, const Mask& mask) {
    if (mask[fragment.pixel] == Cover::No) return;
    Pixel& pixel = pixels_[fragment.pixel];
    pixel.color = blend(mode, fragment.color, pixel.color);
    const bool covers = mode == BlendMode::Normal && fragment.color.a > 1 - 1e-9;
    pixel.tolerance = covers ? 0 : pixel.tolerance + (mode == BlendMode::Multiply ? 2 : 1);
    pixel.tolerance += fragment.error;
    if (fragment.atEdge || mask[fragment.pixel] == Cover::Unsure) pixel.tolerance = kUnlimited;
}

void NaiveImage::drawFiltered(const Item& item, uint32_t cameraMask, const Mask& mask) {
    int margin = 0;
    for (const NaiveFilter* filter : item.node->filters) {
        margin += static_cast<int>(std::ceil(glm::length(filter->offset)));
    }
    NaiveImage inner(size_ + 2 * margin, kClear);
    inner.shift_ = transformOf({.position = glm::dvec2(margin)}) * shift_;
    inner.viewport_ = viewport_;
    inner.drawItems(item.filtered, cameraMask, Mask(inner.pixels_.size(), Cover::Yes));
    for (const NaiveFilter* filter : item.node->filters) inner.applyFilter(*filter, item.world);

    for (size_t i = 0; i < pixels_.size(); ++i) {
        const glm::ivec2 at = glm::ivec2(centreOf(i, size_)) + margin;
        const auto [color, tolerance] = inner.pixels_[at.y * inner.size_.x + at.x];
        if (color == glm::dvec4(0) && tolerance == 0) continue;
        const glm::dvec4 faded = color * item.color.a;
        const double error = (tolerance > 0 ? 2 * tolerance : 0) + (isWhole(faded * 255.0) ? 0 : 1);
        lay({i, tolerance >= kUnlimited, faded, error}, item.node->properties.blend, mask);
    }
}

void NaiveImage::applyFilter(const NaiveFilter& filter, const glm::dmat3& toPixels) {
    const std::vector<Pixel> before = pixels_;
    const glm::dvec2 offset = toPixels * glm::dvec3(filter.offset, 0);
    for (size_t i = 0; i < pixels_.size(); ++i) {
        auto& [color, tolerance] = pixels_[i];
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

void NaiveImage::drawScene(const NaiveNode& root, const Camera& camera) {
    viewport_ = {{0, 0}, size_};
    if (!std::isnan(camera.viewportSize.x)) {
        viewport_ = {camera.viewportPosition, camera.viewportPosition + camera.viewportSize};
    }
    Mask mask(pixels_.size(), Cover::No);
    const glm::dvec4 background = premultiplied(colorOf(static_cast<uint32_t>(camera.background)));
    for (size_t i = 0; i < mask.size(); ++i) {
        const glm::dvec2 centre = centreOf(i, size_);
        if (!viewport_.contains({centre, centre})) continue;
        mask[i] = Cover::Yes;
        pixels_[i].color = blend(BlendMode::Normal, background, pixels_[i].color);
        if (background.a > 0 && background.a < 1) pixels_[i].tolerance += 1;
    }
    const glm::dmat3 view = transformOf({.position = viewport_.centre(),
                                         .rotation = -camera.rotation,
                                         .scale = glm::dvec2(camera.zoom)}) *
                            transformOf({.position = -camera.position - viewport_.size() / 2.0});
    drawItems(collect(root, {nullptr, view, glm::dvec4(1), 0, 1}, false),
              static_cast<uint32_t>(camera.mask), mask);
}

void NaiveImage::drawChildren(const NaiveNode& target) {
    viewport_ = {{0, 0}, size_};
    std::vector<Item> items;
    collectChildren({&target, glm::dmat3(1), glm::dvec4(1), 0, 1}, false, items);
    drawItems(items, UINT32_MAX, Mask(pixels_.size(), Cover::Yes));
}

NaiveImage::Mask NaiveImage::maskOf(const Item& item, const Mask& outer) const {
    const Clip& clip = item.node->clip;
    if (!clip.rect && !clip.stencil) return outer;
    Mask mask(outer.size(), Cover::No);
    if (item.node->stencil) {
        for (const Item& part :
             collect(*item.node->stencil, {nullptr, item.world, glm::dvec4(1), 0, 1}, true)) {
            for (const Fragment& fragment : rasterize(part)) {
                const double margin = fragment.color.a - std::max(clip.alphaThreshold, 0.002F);
                const bool unsure = fragment.atEdge || std::abs(margin) < 0.02;
                mask[fragment.pixel] = std::max(mask[fragment.pixel], unsure       ? Cover::Unsure
                                                                      : margin > 0 ? Cover::Yes
                                                                                   : Cover::No);
            }
        }
    } else if (clip.rect && std::abs(glm::determinant(item.world)) > 1e-12) {
        const glm::dmat3 toLocal = glm::inverse(shift_ * item.world);
        const double band = kEdgeBand * std::max(glm::length(toLocal[0]), glm::length(toLocal[1]));
        for (size_t i = 0; i < mask.size(); ++i) {
            const double depth = depthInRoundRect(*clip.rect, clip.radius,
                                                  toLocal * glm::dvec3(centreOf(i, size_), 1));
            mask[i] = std::abs(depth) < band ? Cover::Unsure : depth > 0 ? Cover::Yes : Cover::No;
        }
    }
    for (size_t i = 0; i < mask.size(); ++i) {
        if (clip.inverted && mask[i] != Cover::Unsure)
            mask[i] = mask[i] == Cover::No ? Cover::Yes : Cover::No;
        mask[i] = std::min(mask[i], outer[i]);
    }
    return mask;
}

std::vector<NaiveImage::Fragment> NaiveImage::rasterize(const Item& item) const {
    const NaiveNode& node = *item.node;
    const Properties& p = node.properties;
    const Picture* picture =
        node.picture && !node.picture->destroyed ? node.picture.get() : nullptr;
    if (!picture && node.outline.empty()) return {};
    if (picture && !node.look.isPlain()) return rasterizeLook(item);

    glm::dmat3 toScreen = picture ? item.world * pictureToNode(p, *picture) : item.world;
    double band =
        node.kind == NodeKind::Shape || node.kind == NodeKind::Fill ? kShapeBand : kEdgeBand;
    if (node.kind == NodeKind::Fill && std::isnan(p.size.x + p.size.y)) {
        toScreen = transformOf({.position = viewport_.low, .scale = viewport_.size()});
        band = kEdgeBand;
    } else if (node.kind == NodeKind::Fill) {
        toScreen *= transformOf({.scale = p.size});
    }
    toScreen = shift_ * toScreen;
    // Flattened, a shape still has its fringe.
    const bool flat = std::abs(glm::determinant(toScreen)) < 1e-12;
    if (flat && band == kEdgeBand) return {};
    const glm::dmat3 toPicture = flat ? glm::dmat3(1) : glm::inverse(toScreen);
    const glm::dvec4 tint = premultiplied(item.color);
    // Corners that GL has snapped shift the texture a little, and more so where it is shrunk.
    const double shrink = std::max(glm::length(toPicture[0]), glm::length(toPicture[1]));

    std::vector<Fragment> fragments;
    for (std::vector<glm::dvec2>& outline :
         picture ? outlinesOf(*picture) : std::vector(1, node.outline)) {
        Box box;
        for (glm::dvec2& corner : outline) box.add(corner = toScreen * glm::dvec3(corner, 1));
        box = box.grown(glm::dvec2(band + 1)) & Box{{0, 0}, size_};
        if (!box.hasArea()) continue;
        for (int y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
            for (int x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
                const glm::dvec2 centre(x + 0.5, y + 0.5);
                const double depth = flat ? 0 : depthInside(outline, centre);
                if (depth <= -band) continue;
                Fragment fragment{static_cast<size_t>(y * size_.x + x), depth < band, tint,
                                  isWhole(tint) ? 0.0 : 1.0};
                if (picture) {
                    const glm::dvec2 point = toPicture * glm::dvec3(centre, 1);
                    fragment.color *= sample(picture->pixels, point);
                    fragment.error += toleranceAt(*picture, point);
                    // A drawn picture has sharp edges within it, which magnify that shift.
                    const double filtering =
                        picture->tolerances.empty() ? 2 + shrink / 4 : 4 + shrink * 2;
                    if (!isWhole(glm::dvec4(point - 0.5, 0, 0))) fragment.error += filtering;
                } else {
                    fragment.color *= premultiplied(colorOf(node.color));
                    if (!isWhole(fragment.color * 255.0) || fragment.error > 0) fragment.error += 1;
                }
                fragments.push_back(fragment);
            }
        }
    }
    return fragments;
}

// A pixel is at an edge if the points around its centre show other regions than the centre does.
std::vector<NaiveImage::Fragment> NaiveImage::rasterizeLook(const Item& item) const {
    const Look& look = item.node->look;
    const Picture& picture = *item.node->picture;
    const bool shifts = look.material && look.material->kind == NaiveMaterial::Kind::Shift;
    const glm::dmat3 toScreen =
        shift_ * item.world * transformOf({.position = shifts ? look.values : glm::dvec3(0)});
    if (std::abs(glm::determinant(toScreen)) < 1e-12) return {};
    const glm::dmat3 toNode = glm::inverse(toScreen);
    const auto hitsOf = [&](glm::dvec2 pixel) {
        return hitsAt(look, item.node->properties, picture, toNode * glm::dvec3(pixel, 1));
    };
    const glm::dvec4 gain(
        look.material && !shifts ? look.values * look.material->gain : glm::dvec3(1), 1);
    const Box box = boxOf(look, item.node->properties, picture).transformed(Affine(toScreen));

    std::vector<Fragment> fragments;
    for (size_t i = 0; i < pixels_.size(); ++i) {
        const glm::dvec2 centre = centreOf(i, size_);
        if (!box.grown({1, 1}).contains({centre, centre})) continue;
        const std::vector<Hit> hits = hitsOf(centre);
        bool atEdge = false;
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
        if (atEdge) fragments.push_back({i, true, {}, 0});
        for (const Hit& hit : hits) {
            const glm::dvec4 tint = premultiplied(item.color) * hit.color;
            glm::dvec4 color = sample(picture.pixels, hit.texel) * tint;
            if (hit.swaps) std::swap(color.r, color.b);
            double error = toleranceAt(picture, hit.texel) + fade + (isWhole(tint * gain) ? 0 : 2);
            if (!isWhole(glm::dvec4(hit.texel - 0.5, 0, 0))) {
                const bool isDrawn = !picture.tolerances.empty();
                error += isDrawn ? 4 + shrink * 2 : 2 + shrink / 4;
                // A slice stops half a texel short of the next.
                if (look.mode == Look::Mode::Sliced) error += isDrawn ? kUnlimited : 4;
            }
            fragments.push_back({i, atEdge, color * gain, error});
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
