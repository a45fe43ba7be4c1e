#include "kinds/shape/shape_queries.h"

#include "kinds/shape/outline.h"
#include "kinds/shape/region.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

// Bounds are good to about a twentieth of one of this many steps across them.
constexpr double kMeasuringSteps = 4000;

bool strokeHolds(const Shape& shape, size_t index, const Viewpoint& viewpoint, PathTracer& tracer) {
    const Operation& stroke = shape.operations[index];
    const Path path = shape.pathOf(index);
    const glm::dvec2 point = viewpoint.area.low;
    const auto holds = [&](const Pen& pen) {
        if (pen.width == 0) return false;
        tracer.stroke(path, pen, viewpoint);
        return windingAt(tracer.border(), point) != 0;
    };
    if (holds({.width = shape.hitWidthOf(stroke),
               .cap = Cap::Round,
               .join = Join::Round,
               .isOnScreen = stroke.isOnScreen}))
        return true;
    Pen pen = shape.penOf(stroke);
    if (stroke.align == Align::Center || !isClosed(path)) {
        pen.width = stroke.width;
        return holds(pen);
    }
    return holds(pen) && RegionRule{.align = stroke.align}.covers(
                             {1, windingAt(tracer.fill(path, viewpoint), point)});
}

Box boundsOf(const Contours& contours) {
    Box bounds;
    for (const Contours::Point& point : contours.points) bounds.add(point.at);
    return bounds;
}

Box measureOperation(const Shape& shape, size_t index, PathTracer& tracer) {
    const Operation& operation = shape.operations[index];
    const Box& rough = shape.surveys()[index].bounds;
    const Path path = shape.pathOf(index);
    const bool isStroke = operation.type == Operation::Type::Stroke;
    if (rough.containsNothing() || (isStroke && operation.width == 0)) return {};
    if (operation.type == Operation::Type::Shadow) return rough;

    const bool isAligned = isStroke && operation.align != Align::Center && isClosed(path);
    const bool isWide =
        isStroke && !operation.isOnScreen && !(isAligned && operation.align == Align::Inside);
    Pen pen = shape.penOf(operation);
    pen.dashes = {};
    pen.width = !isWide ? 0 : isAligned ? pen.width : operation.width;
    if (const std::optional<Outline> outline = soleOutlineOf(path.numbers))
        return outline->bounds().grown(glm::dvec2(pen.width / 2));

    const glm::dvec2 size = rough.size();
    const Viewpoint whole{
        rough, kMeasuringSteps / glm::dvec2(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1)};
    if (!isWide) return boundsOf(tracer.fill(path, whole));
    tracer.stroke(path, pen, whole);
    return boundsOf(tracer.border());
}

// Nothing if the node is squashed flat, or seen from behind the eye.
std::optional<Viewpoint> viewpointOn(const Box& area, const glm::dmat2& pixel) {
    if (!std::isnormal(glm::determinant(pixel)) || !std::isfinite(area.low.x + area.low.y))
        return std::nullopt;
    const glm::dmat2 toScreen = glm::inverse(pixel);
    return Viewpoint{area, glm::dvec2(glm::length(toScreen[0]), glm::length(toScreen[1])) * 2.0,
                     toScreen};
}

bool isNear(const Shape& shape, size_t index, const Viewpoint& viewpoint) {
    const Box near = viewpoint.area.grown(viewpoint.spanOf(shape.screenReach()) + shape.hitReach());
    return shape.operations[index].type != Operation::Type::Shadow &&
           !(shape.surveys()[index].bounds & near).containsNothing();
}

const Contours& outlineOf(const Shape& shape, size_t index, const Viewpoint& viewpoint,
                          PathTracer& tracer) {
    const Operation& operation = shape.operations[index];
    if (operation.type != Operation::Type::Stroke)
        return tracer.fill(shape.pathOf(index), viewpoint);
    Pen pen = shape.penOf(operation);
    pen.width = operation.width;
    tracer.stroke(shape.pathOf(index), pen, viewpoint);
    return tracer.border();
}

bool touches(const Marquee& marquee, const Contours& rings) {
    for (const Contours::Contour& ring : rings.list) {
        const std::span points = rings.pointsOf(ring);
        for (glm::dvec2 last = points.back().at; const Contours::Point& point : points) {
            if (marquee.touches(std::exchange(last, point.at), point.at)) return true;
        }
    }
    return false;
}

}  // namespace

bool holdsPoint(const Shape& shape, const Probe& probe, PathTracer& tracer) {
    const glm::dvec2 point = probe.point;
    const std::optional<Viewpoint> viewpoint = viewpointOn({point, point}, probe.pixel);
    for (size_t i = shape.surveys().size(); viewpoint && i-- > 0;) {
        const Operation& operation = shape.operations[i];
        if (!isNear(shape, i, *viewpoint)) continue;
        if (operation.type == Operation::Type::Stroke
                ? strokeHolds(shape, i, *viewpoint, tracer)
                : RegionRule{operation.rule}.covers(
                      {windingAt(tracer.fill(shape.pathOf(i), *viewpoint), point), 0})) {
            return true;
        }
    }
    return false;
}

bool meetsMarquee(const Shape& shape, const Marquee& marquee, PathTracer& tracer) {
    const std::optional<Viewpoint> viewpoint =
        viewpointOn(marquee.bounds(), marquee.corner().pixel);
    for (size_t i = 0; viewpoint && i < shape.surveys().size(); ++i) {
        const Operation& operation = shape.operations[i];
        if (operation.type == Operation::Type::Stroke && operation.width == 0) continue;
        if (isNear(shape, i, *viewpoint) &&
            touches(marquee, outlineOf(shape, i, *viewpoint, tracer)))
            return true;
    }
    return holdsPoint(shape, marquee.corner(), tracer);
}

Box measureShape(const Shape& shape, PathTracer& tracer) {
    Box bounds;
    for (size_t i = 0; i < shape.surveys().size(); ++i)
        bounds |= measureOperation(shape, i, tracer);
    return bounds;
}

}  // namespace quadrille
