#include "support/naive_scan.h"

#include <glm/ext/matrix_transform.hpp>

namespace quadrille::test {
namespace {

glm::dmat3 affine(glm::dvec2 xAxis, glm::dvec2 yAxis, glm::dvec2 origin = {}) {
    return {glm::dvec3(xAxis, 0), glm::dvec3(yAxis, 0), glm::dvec3(origin, 1)};
}

}  // namespace

glm::dmat3 transformOf(const Properties& p) {
    const double c = std::cos(p.rotation);
    const double s = std::sin(p.rotation);
    return affine({c, s}, {-s, c}, p.position) *
           affine(glm::dvec2(std::cos(p.skew.y), std::sin(p.skew.y)) * p.scale.x,
                  glm::dvec2(std::sin(p.skew.x), std::cos(p.skew.x)) * p.scale.y);
}

glm::dmat4 deepTransformOf(const Properties& p) {
    if (!p.tilt.isSet()) return deepened(transformOf(p));
    glm::dmat4 placed = deepened(transformOf({.position = p.position, .rotation = p.rotation}));
    placed = glm::translate(placed, {0, 0, p.tilt.z});
    placed = glm::rotate(placed, p.tilt.rotationX, {1, 0, 0});
    placed = glm::rotate(placed, p.tilt.rotationY, {0, 1, 0});
    return placed * deepened(transformOf({.scale = p.scale, .skew = p.skew}));
}

glm::dmat4 deepened(const glm::dmat3& flat) {
    const auto column = [&](int i) { return glm::dvec4(flat[i].x, flat[i].y, 0, flat[i].z); };
    return {column(0), column(1), {0, 0, 1, 0}, column(2)};
}

glm::dmat3 planeOf(const glm::dmat4& deep) {
    const auto column = [&](int i) { return glm::dvec3(deep[i].x, deep[i].y, deep[i].w); };
    return {column(0), column(1), column(3)};
}

std::vector<glm::dvec2> rectangle(glm::dvec2 size) {
    return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

PlanePoint pointAt(const glm::dmat3& toPlane, glm::dvec2 pixel) {
    const glm::dvec3 found = toPlane * glm::dvec3(pixel, 1);
    const glm::dvec2 point = glm::dvec2(found) / found.z;
    const auto step = [&](int axis) {
        return (glm::dvec2(toPlane[axis]) - point * toPlane[axis].z) / found.z;
    };
    return {point, 1 / found.z, std::max(glm::length(step(0)), glm::length(step(1))),
            glm::sqrt(step(0) * step(0) + step(1) * step(1))};
}

std::vector<Sample> scan(const std::vector<glm::dvec2>& outline, const glm::dmat3& toScreen,
                         glm::ivec2 size, double band) {
    const double determinant = glm::determinant(toScreen);
    // Flattened, a shape still has its fringe.
    const bool flat = std::abs(determinant) < 1e-12;
    if (flat && band == kEdgeBand) return {};
    const glm::dmat3 toPlane = flat ? glm::dmat3(1) : glm::inverse(toScreen);
    const double turn =
        glm::determinant(glm::dmat2(outline[1] - outline[0], outline[2] - outline[0]));

    const Box whole{{0, 0}, size};
    Box box;
    // A side's dot product with (x, y, 1) is how many pixels inside it that point is.
    std::vector<glm::dvec3> sides;
    for (size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec3 from = toScreen * glm::dvec3(outline[i], 1);
        const glm::dvec3 to = toScreen * glm::dvec3(outline[(i + 1) % outline.size()], 1);
        const glm::dvec3 line = glm::cross(from, to) * glm::sign(turn * determinant);
        if (!flat) sides.push_back(line / glm::length(glm::dvec2(line)));
        if (from.z > 0) box.add(glm::dvec2(from) / from.z);
        // A side that passes the eye runs out of the picture.
        if ((from.z > 0) != (to.z > 0)) box |= whole;
    }
    box = box.grown(glm::dvec2(band + 1)) & whole;
    if (!box.hasArea()) return {};

    std::vector<Sample> samples;
    for (int y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
        for (int x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
            const glm::dvec3 centre(x + 0.5, y + 0.5, 1);
            double inside = flat ? 0 : Box::kFar;
            for (const glm::dvec3& side : sides) inside = std::min(inside, glm::dot(side, centre));
            if (inside <= -band) continue;
            const PlanePoint seen = pointAt(toPlane, centre);
            samples.push_back(
                {seen, static_cast<size_t>(y * size.x + x), inside < band || seen.isExtreme()});
        }
    }
    return samples;
}

}  // namespace quadrille::test
