// A path as JavaScript writes it: for each call a Verb and then its numbers, all doubles. walkPath
// gives those the meaning that they have in Canvas 2D.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <numbers>
#include <span>

#include "core/affine.h"

namespace quadrille {

inline constexpr uint32_t kMaxPathPoints = 3'000'000;
inline constexpr double kTau = 2 * std::numbers::pi;

enum class Verb : uint8_t {
    Move,       // x, y
    Line,       // x, y
    Quadratic,  // a control point and the end
    Cubic,      // two control points and the end
    Arc,        // an Arc
    ArcTo,      // the corner, the next point and the radius
    Ellipse,    // a closed subpath: an Arc with no `start`
    Box,        // a closed subpath: a RoundedBox
    Close,
};

struct Arc {
    glm::dvec2 centre;
    glm::dvec2 radii;
    double rotation = 0;
    double start = 0;
    double sweep = kTau;

    // From the unit circle.
    Affine placement() const {
        const glm::dvec2 axis = rotation == 0 ? glm::dvec2(1, 0) : unitVector(rotation);
        return {axis * radii.x, glm::dvec2(-axis.y, axis.x) * radii.y, centre};
    }
    glm::dvec2 at(double angle) const { return apply(placement(), unitVector(angle)); }
};

// The size may be negative. The radii run from `corner`, along the width, and on around.
struct RoundedBox {
    glm::dvec2 corner;
    glm::dvec2 size;
    glm::dvec4 radii;

    // Radii that do not fit along a side all shrink together.
    glm::dvec4 fittedRadii() const;
};

// One call in a path.
struct Command {
    Verb verb;
    const double* numbers;

    explicit Command(const double* at)
        : verb(static_cast<Verb>(static_cast<int>(*at))), numbers(at + 1) {}

    glm::dvec2 point(size_t index = 0) const {
        return {numbers[2 * index], numbers[2 * index + 1]};
    }
    Arc arc() const {
        if (verb == Verb::Ellipse) return {point(0), point(1), numbers[4], 0, numbers[5]};
        return {point(0), point(1), numbers[4], numbers[5], numbers[6]};
    }
    RoundedBox box() const { return {point(0), point(1), {point(2), point(3)}}; }
    const double* next() const {
        constexpr std::array<uint8_t, 9> kNumbers{2, 2, 4, 6, 7, 5, 6, 8, 0};
        return numbers + kNumbers[static_cast<size_t>(verb)];
    }
};

struct Path {
    std::span<const double> numbers;
    // Where lines and curves begin if it has no Move before them. NaN if there is no such point.
    glm::dvec2 from;
};

// Hears of a path's subpaths. Each begins with start(), and may have no segments.
class PathSink {
public:
    virtual ~PathSink() = default;
    virtual void start(glm::dvec2 point) = 0;
    virtual void line(glm::dvec2 end) = 0;
    // A run of Line commands, which is most of a large path.
    virtual void lines(std::span<const double> commands) {
        for (size_t i = 0; i < commands.size(); i += 3) line({commands[i + 1], commands[i + 2]});
    }
    virtual void cubic(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) = 0;
    virtual void arc(const Arc& arc, glm::dvec2 end) = 0;
    virtual void close() {}
    // True if it takes the box as it is, and not as a subpath of lines and arcs.
    virtual bool takeBox(const RoundedBox&) { return false; }
};

// Returns the current point at its end.
glm::dvec2 walkPath(const Path& path, PathSink& sink);

// Whether each subpath that has segments is closed, or ends where it starts.
bool isClosed(const Path& path);

}  // namespace quadrille
