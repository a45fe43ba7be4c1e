#include "kinds/shape/path_tracer.h"

#include <numeric>

#include "kinds/shape/dasher.h"
#include "kinds/shape/flattener.h"
#include "kinds/shape/stroke_border.h"

namespace quadrille {
namespace {

// These are in pixels.
constexpr double kTolerance = 0.05;
constexpr double kFinestDashes = 1;
constexpr double kCloseCorners = 0.25;
// In a crowd, segments are shorter than the first on average, and get no further than the second.
constexpr double kCrowdedSegment = 2;
constexpr double kCrowdedAdvance = 0.3;
// Floats cannot give the direction of a shorter segment.
constexpr double kShortestSegment = 0.01;

}  // namespace

const Contours& PathTracer::fill(const Path& path, const Viewpoint& viewpoint) {
    const Box area = viewpoint.area.grown(4.0 / viewpoint.scale);
    hasCurves = flatten(path, {area, viewpoint.scale, kTolerance}, region_);
    return region_;
}

void PathTracer::stroke(const Path& path, const Pen& pen, const Viewpoint& viewpoint) {
    pen_ = pen;
    const double largest = std::max(viewpoint.scale.x, viewpoint.scale.y);
    const Affine toScreen =
        concatenate(Affine(viewpoint.toScreen), translation(-viewpoint.area.low));
    penScale = pen.isOnScreen ? largest / largestScale(toScreen) : largest;
    const glm::dvec2 reach =
        pen.isOnScreen ? viewpoint.spanOf(pen.reach()) : glm::dvec2(pen.reach());
    Box area = viewpoint.area.grown(reach + 4.0 / viewpoint.scale);

    // A wide stroke magnifies any error in a curve's direction.
    const double pixels = pen.width * penScale;
    const double tolerance = kTolerance / std::min(1 + pixels / 16, 4.0);
    hasCurves =
        flatten(path, {area, viewpoint.scale, tolerance, !pen.dashes.empty(), pixels}, lines_);
    const bool trims = !std::ranges::all_of(lines_.points, [&](const Contours::Point& point) {
        return point.at.x >= area.low.x && point.at.x <= area.high.x && point.at.y >= area.low.y &&
               point.at.y <= area.high.y;
    });
    if (pen.isOnScreen) {
        lines_.transform(toScreen);
        area = area.transformed(toScreen);
        fromPen_ =
            concatenate(translation(viewpoint.area.low), Affine(glm::inverse(viewpoint.toScreen)));
    }
    dash(area, trims);
    penAxes_ = pen.isOnScreen ? glm::dvec2(penScale) : viewpoint.scale;
    dropClosePoints();
}

void PathTracer::dash(const Box& area, bool trims) {
    fade = 1;
    const double period = std::reduce(pen_.dashes.begin(), pen_.dashes.end());
    if (period * penScale >= kFinestDashes &&
        cutDashes(lines_, pen_.dashes, pen_.dashOffset, area, scratch_)) {
        std::swap(lines_, scratch_);
        return;
    }
    const double caps =
        pen_.cap == Cap::Butt ? 0 : pen_.width * (pen_.cap == Cap::Round ? kTau / 8 : 1);
    for (size_t gap = 1; period > 0 && gap < pen_.dashes.size(); gap += 2)
        fade -= std::max(pen_.dashes[gap] - caps, 0.0) / period;
    fade = std::max(fade, 0.0);
    if (!trims) return;
    cutDashes(lines_, {}, 0, area, scratch_);
    std::swap(lines_, scratch_);
}

// Segments far shorter than the width would each add their soft edge to the same pixels.
void PathTracer::dropClosePoints() {
    hasLostPoints = false;
    const double radius = std::clamp(pen_.width * penScale / 2, kShortestSegment, kCloseCorners);
    const auto isClose = [&](const Contours::Point& a, const Contours::Point& b,
                             bool isEnd = false) {
        const glm::dvec2 step = (a.at - b.at) * penAxes_;
        const double least = isEnd || a.isOnCurve || b.isOnCurve ? kShortestSegment : radius;
        return glm::dot(step, step) < least * least;
    };
    for (Contours::Contour& contour : lines_.list) {
        Contours::Point* const first = &lines_.points[contour.first];
        Contours::Point* const end = first + (contour.end - contour.first);
        const Contours::Point last = end[-1];
        Contours::Point* kept = first;
        for (const Contours::Point* point = first + 1; point < end; ++point) {
            // However little a dash reaches around a corner, it has the whole join.
            const bool isEnd = !contour.isClosed && (kept == first || point + 1 == end);
            if (isClose(*point, *kept, isEnd)) {
                kept->isOnCurve &= point->isOnCurve;
            } else {
                *++kept = *point;
            }
        }
        while (contour.isClosed && kept > first && isClose(*kept, *first)) --kept;
        // A short dash must keep its length, and a tiny loop its breadth.
        if (kept == first && last.at != first->at) {
            *++kept = last;
        } else if (!contour.isClosed && kept > first && kept[-1].at != last.at) {
            *kept = last;
        }
        hasLostPoints |= kept + 1 != end;
        contour.end = contour.first + static_cast<uint32_t>(kept + 1 - first);
    }
}

bool PathTracer::hasTightBends() const {
    if (!hasCurves || pen_.width * penScale < 4) return false;
    for (const Contours::Contour& contour : lines_.list) {
        const std::span points = lines_.pointsOf(contour);
        for (size_t i = 1; i + 1 < points.size(); ++i) {
            const glm::dvec2 before = points[i].at - points[i - 1].at;
            const glm::dvec2 after = points[i + 1].at - points[i].at;
            const glm::dvec2 lengths(glm::length(before), glm::length(after));
            const double turn = std::abs(cross(before, after)) / (lengths[0] * lengths[1]);
            if (points[i].isOnCurve && turn * pen_.width > 1.5 * (lengths[0] + lengths[1]))
                return true;
        }
    }
    return false;
}

// A hairline has none, since in Canvas 2D too its segments add up.
bool PathTracer::findCrowds() {
    constexpr uint32_t kRun = 8;
    if (pen_.width * penScale < 1 - 1e-9) return false;
    std::vector<Contours::Point>& points = lines_.points;
    const auto pixelsBetween = [&](uint32_t a, uint32_t b) {
        return glm::length((points[a].at - points[b].at) * penAxes_);
    };
    bool isAnyCrowded = false;
    for (const Contours::Contour& contour : lines_.list) {
        for (uint32_t first = contour.first; first + kRun < contour.end; first += kRun) {
            const double advance = pixelsBetween(first, first + kRun);
            if (advance > kRun * kCrowdedAdvance) continue;
            double length = 0;
            for (uint32_t i = first; i < first + kRun; ++i) length += pixelsBetween(i, i + 1);
            if (length > kRun * kCrowdedSegment || length < 1.5 * advance) continue;
            for (uint32_t i = first; i < first + kRun; ++i)
                points[i].isCrowded = isAnyCrowded = true;
        }
    }
    return isAnyCrowded;
}

const Contours& PathTracer::centreLines() {
    if (!pen_.isOnScreen) return lines_;
    lines_.transform(fromPen_);
    for (Contours::Contour& contour : lines_.list)
        contour.direction = glm::normalize(glm::dmat2(fromPen_) * glm::dvec2(contour.direction));
    return lines_;
}

const Contours& PathTracer::border() {
    traceBorder(lines_, pen_, kTolerance / penScale, scratch_);
    if (pen_.isOnScreen) scratch_.transform(fromPen_);
    return scratch_;
}

int windingAt(const Contours& rings, glm::dvec2 point) {
    int winding = 0;
    for (const Contours::Contour& ring : rings.list) {
        glm::dvec2 from = rings.pointsOf(ring).back().at - point;
        for (const Contours::Point& corner : rings.pointsOf(ring)) {
            const glm::dvec2 to = corner.at - point;
            const int direction = int{to.y > 0} - int{from.y > 0};
            if (direction != 0 && direction * cross(from, to) <= 0) winding += direction;
            from = to;
        }
    }
    return winding;
}

}  // namespace quadrille
