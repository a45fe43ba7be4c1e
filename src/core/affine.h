// Flat transforms and boxes, in doubles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/mat3x2.hpp>
#include <glm/matrix.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <optional>

#include "core/simd.h"

namespace quadrille {

// Of a point that a program gives. Doubles are still good to an eighth of a unit there.
inline constexpr double kMaxCoordinate = 1e15;

// The x axis, the y axis and the origin.
using Affine = glm::dmat3x2;

// The cosine and the sine.
inline glm::dvec2 unitVector(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

inline double cross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline Affine scaleAndMove(glm::dvec2 scale, glm::dvec2 origin) {
    return {{scale.x, 0}, {0, scale.y}, origin};
}

inline Affine translation(glm::dvec2 origin) {
    return scaleAndMove({1, 1}, origin);
}

inline glm::dvec2 apply(const Affine& transform, glm::dvec2 point) {
    return transform * glm::dvec3(point, 1);
}

inline Affine concatenate(const Affine& outer, const Affine& inner) {
    using Columns = std::array<simd::F64x2, 3>;
    const auto by = std::bit_cast<Columns>(outer);
    const auto [x, y, origin] = std::bit_cast<Columns>(inner);
    const auto turn = [&](simd::F64x2 axis) { return by[0] * axis[0] + by[1] * axis[1]; };
    return std::bit_cast<Affine>(Columns{turn(x), turn(y), turn(origin) + by[2]});
}

// Nothing if it squashes the plane flat.
inline std::optional<Affine> invert(const Affine& transform) {
    const glm::dmat2 basis(transform);
    if (!std::isnormal(glm::determinant(basis))) return std::nullopt;
    const glm::dmat2 inverse = glm::inverse(basis);
    return Affine(inverse[0], inverse[1], inverse * -transform[2]);
}

// As shaders/record.glsl rounds. The bias keeps halves, which are common, clear of rounding errors.
inline glm::dvec2 toWholeUnits(glm::dvec2 point) {
    return glm::floor(point + (0.5 + 1.0 / 256));
}

// The length of its longer axis.
inline double largestScale(const Affine& transform) {
    return std::max(glm::length(transform[0]), glm::length(transform[1]));
}

// That of its inverse. It is not finite if there is none.
inline double largestShrink(const Affine& transform) {
    return largestScale(transform) / std::abs(glm::determinant(glm::dmat2(transform)));
}

// Whether it keeps rectangles upright.
inline bool isUpright(const Affine& t) {
    const auto negligible = [&](double a, double b) {
        return std::abs(a) + std::abs(b) <= 1e-12 * largestScale(t);
    };
    return negligible(t[0].y, t[1].x) || negligible(t[0].x, t[1].y);
}

// An upright rectangle. The default one contains nothing, and grows to contain what is added.
struct Box {
    static constexpr double kFar = std::numeric_limits<double>::infinity();

    glm::dvec2 low{kFar};
    glm::dvec2 high{-kFar};

    static Box between(glm::dvec2 a, glm::dvec2 b) { return {glm::min(a, b), glm::max(a, b)}; }

    glm::dvec2 size() const { return high - low; }
    glm::dvec2 centre() const { return (low + high) / 2.0; }
    // Clockwise, with y down.
    std::array<glm::dvec2, 4> corners() const {
        return {low, glm::dvec2(high.x, low.y), high, glm::dvec2(low.x, high.y)};
    }
    bool containsNothing() const { return !(low.x <= high.x && low.y <= high.y); }
    bool hasArea() const { return low.x < high.x && low.y < high.y; }
    bool contains(const Box& other) const { return (*this & other) == other; }

    bool overlaps(const Box& other) const { return (*this & other).hasArea(); }

    void add(glm::dvec2 point) { *this |= {point, point}; }
    void operator|=(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    Box operator&(const Box& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    Box grown(glm::dvec2 margin) const { return {low - margin, high + margin}; }
    bool operator==(const Box&) const = default;

    // The box around this one's corners.
    Box transformed(const Affine& transform) const {
        Box result;
        if (containsNothing()) return result;
        for (const glm::dvec2 corner : corners()) result.add(apply(transform, corner));
        return result;
    }
};

// Its low sides count as inside, and its high sides do not.
inline bool roundedRectHolds(const Box& rect, double radius, glm::dvec2 point) {
    const glm::dvec2 half = rect.size() / 2.0;
    const double corner = std::min({radius, half.x, half.y});
    const glm::dvec2 past = glm::max(glm::max(rect.low - point, point - rect.high) + corner, 0.0);
    return point.x < rect.high.x && point.y < rect.high.y && glm::length(past) <= corner;
}

// The least and the most that a matrix stretches by.
inline glm::dvec2 stretchesOf(const glm::dmat2& m) {
    const double sum = glm::length(glm::dvec2(m[0].x + m[1].y, m[0].y - m[1].x));
    const double difference = glm::length(glm::dvec2(m[0].x - m[1].y, m[0].y + m[1].x));
    const double most = (sum + difference) / 2;
    return {std::abs(glm::determinant(m)) / most, most};
}

}  // namespace quadrille
