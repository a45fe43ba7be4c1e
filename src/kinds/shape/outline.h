// Recognises the subpaths that the shader can draw from a formula, so that a zoom costs nothing.
#pragma once

#include "kinds/shape/path.h"

namespace quadrille {

// An upright rectangle with round corners, which takes in circles; or an upright ellipse.
struct Outline {
    glm::dvec2 centre{};
    glm::dvec2 halfSize{};  // above zero
    // Clockwise from the top left, as shares of the shorter half.
    glm::dvec4 radii{1};
    bool isEllipse = false;
    bool isClosed = true;
    bool isClockwise = true;

    Box bounds() const { return {centre - halfSize, centre + halfSize}; }
    bool isCircle() const { return halfSize.x == halfSize.y && radii == glm::dvec4(1); }
};

// Reads the subpath at `at`, and returns where the next begins. Null if it is no Outline.
const double* readOutline(std::span<const double> path, const double* at, Outline& outline);

// Nothing unless the whole path is one.
inline std::optional<Outline> soleOutlineOf(std::span<const double> path) {
    Outline outline;
    const bool isSole =
        !path.empty() && readOutline(path, path.data(), outline) == path.data() + path.size();
    return isSole ? std::optional(outline) : std::nullopt;
}

// Whether the path has only outlines, for each of which visit(outline) returns true.
template <class Visit>
bool allOutlines(std::span<const double> path, Visit visit) {
    Outline outline;
    for (const double* at = path.data(); at < path.data() + path.size();) {
        at = readOutline(path, at, outline);
        if (!at || !visit(outline)) return false;
    }
    return true;
}

// Whether the path is a Move and one Line.
inline bool isOneSegment(std::span<const double> path) {
    return path.size() == 6 && Command(&path[0]).verb == Verb::Move &&
           Command(&path[3]).verb == Verb::Line;
}

}  // namespace quadrille
