#include "support/naive_renderer.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <sstream>

namespace quadrille::test {

struct NaiveImage::Item {
    const NaiveNode* node;
    glm::dmat3 world;
    glm::dvec4 color;
    double globalZ;
};

namespace {

// GL snaps corners to a grid of at least sixteenths of a pixel.
constexpr double kEdgeBand = 1.0 / 16;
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

glm::dvec4 colorOf(const Properties& p) {
    const auto channel = [&](uint32_t shift) { return (p.tint >> shift & 255U) / 255.0; };
    return {channel(16), channel(8), channel(0), channel(24) * std::clamp(p.opacity, 0.0, 1.0)};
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
        case BlendMode::Normal:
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

std::vector<std::vector<glm::dvec2>> outlinesOf(const Picture& picture,
                                                const glm::dmat3& toScreen) {
    const glm::dvec2 size(picture.pixels.width, picture.pixels.height);
    std::vector<std::vector<glm::dvec2>> outlines;
    if (picture.triangles.empty()) outlines.push_back({{0, 0}, {size.x, 0}, size, {0, size.y}});
    for (const auto& triangle : picture.triangles)
        outlines.emplace_back(triangle.begin(), triangle.end());
    for (auto& outline : outlines) {
        for (glm::dvec2& point : outline) point = toScreen * glm::dvec3(point, 1);
    }
    return outlines;
}

bool isWhole(glm::dvec4 values) {
    return glm::all(glm::lessThan(glm::abs(values - glm::round(values)), glm::dvec4(1e-9)));
}

}  // namespace

NaiveImage::NaiveImage(int size, Rgba background)
    : size_(size),
      background_(toUnit(background)),
      pixels_(static_cast<size_t>(size) * size, {background_}) {}

void NaiveImage::draw(const NaiveNode& root) {
    std::vector<Item> items;
    const std::function<void(const NaiveNode&, const Item&)> visit = [&](const NaiveNode& node,
                                                                         const Item& parent) {
        const Properties& p = node.properties;
        if (!p.visible) return;
        const Item item{&node, parent.world * transformOf(p), parent.color * colorOf(p),
                        std::isnan(p.globalZ) ? parent.globalZ : p.globalZ};
        std::vector<NaiveNode*> children = node.children;
        std::ranges::stable_sort(children, {}, [](NaiveNode* n) { return n->properties.localZ; });
        for (const NaiveNode* child : children) {
            if (child->properties.localZ < 0) visit(*child, item);
        }
        if (node.picture && !node.picture->destroyed) items.push_back(item);
        for (const NaiveNode* child : children) {
            if (child->properties.localZ >= 0) visit(*child, item);
        }
    };
    visit(root, {nullptr, glm::dmat3(1), glm::dvec4(1), 0});
    std::ranges::stable_sort(items, {}, &Item::globalZ);
    for (const Item& item : items) drawItem(item);
}

void NaiveImage::drawItem(const Item& item) {
    const Picture& picture = *item.node->picture;
    const BlendMode mode = item.node->properties.blend;
    const glm::dmat3 toScreen = item.world * pictureToNode(item.node->properties, picture);
    if (std::abs(glm::determinant(toScreen)) < 1e-12) return;
    const glm::dmat3 toPicture = glm::inverse(toScreen);
    const glm::dvec4 tint(glm::dvec3(item.color) * item.color.a, item.color.a);
    // Corners that GL has snapped shift the texture a little, and more so where it is shrunk.
    const double filtering = 2 + std::max(glm::length(toPicture[0]), glm::length(toPicture[1])) / 4;

    for (const std::vector<glm::dvec2>& outline : outlinesOf(picture, toScreen)) {
        glm::dvec2 low(size_);
        glm::dvec2 high(0);
        for (const glm::dvec2 corner : outline) {
            low = glm::clamp(corner - 1.0, glm::dvec2(0), low);
            high = glm::clamp(corner + 1.0, high, glm::dvec2(size_));
        }
        for (int y = static_cast<int>(low.y); y < high.y; ++y) {
            for (int x = static_cast<int>(low.x); x < high.x; ++x) {
                const glm::dvec2 centre(x + 0.5, y + 0.5);
                const double depth = depthInside(outline, centre);
                Pixel& pixel = pixels_[y * size_ + x];
                if (std::abs(depth) < kEdgeBand) pixel.tolerance = kUnlimited;
                if (depth < kEdgeBand) continue;

                const glm::dvec2 point = toPicture * glm::dvec3(centre, 1);
                const glm::dvec4 source = sample(picture.pixels, point) * tint;
                pixel.color = blend(mode, source, pixel.color);

                const bool aligned = isWhole(glm::dvec4(point - 0.5, 0, 0));
                const bool covers = mode == BlendMode::Normal && source.a > 1 - 1e-9;
                if (covers) pixel.tolerance = 0;
                if (!aligned) pixel.tolerance += filtering;
                if (!isWhole(tint)) pixel.tolerance += 1;
                if (!covers) pixel.tolerance += mode == BlendMode::Multiply ? 2 : 1;
            }
        }
    }
}

std::string NaiveImage::mismatch(const Pixels& actual) const {
    for (int y = 0; y < size_; ++y) {
        for (int x = 0; x < size_; ++x) {
            const Pixel& pixel = pixels_[y * size_ + x];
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
