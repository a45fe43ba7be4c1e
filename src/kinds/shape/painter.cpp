#include "kinds/shape/painter.h"

#include "core/color.h"

namespace quadrille {
namespace {

// These are in pixels. A larger area is painted more coarsely.
constexpr double kLargestArea = 16384;
constexpr double kLargestBox = kPreciseSpan / 4;
// An outline whose hole has this half size leaves the hole's pixels alone.
constexpr double kLeastHole = 10;
constexpr double kLeastDeviation = 0.4;

// For what must be made again at any other scale.
constexpr double kSameZoom = 1.001;

}  // namespace

Box Painter::paintAll(const FrameStore& frames, const Shape& shape, std::span<Detail> details,
                      uint8_t freedoms) {
    frames_ = &frames;
    freedoms_ = freedoms;
    freedomsTaken = 0;
    needsEvenScale = false;
    destroyedFrame = {};
    Box box;
    for (const Detail& detail : details) box |= detail.area;
    writer.begin(frames, box);
    for (Detail& detail : details) paint(shape, detail);
    return box;
}

void Painter::holdsFor(double leastZoom, double mostZoom) {
    detail_->leastZoom = std::max(detail_->leastZoom, leastZoom);
    detail_->mostZoom = std::min(detail_->mostZoom, mostZoom);
}

void Painter::paint(const Shape& shape, Detail& detail) {
    shape_ = &shape;
    detail_ = &detail;
    const glm::dvec2 scale(glm::length(detail.toPixels[0]), glm::length(detail.toPixels[1]));
    const glm::dvec2 pixels = detail.area.size() * scale;
    const glm::dvec2 stretches = stretchesOf(detail.toPixels);
    viewpoint_ = {detail.area, scale * glm::min(kLargestArea / pixels, 1.0),
                  detail.toPixels / detail.resolution};
    scale_ = std::max(scale.x, scale.y);
    isEven_ = stretches[1] < stretches[0] * kSameZoom;
    const glm::dvec2 whole = shape.bounds().size() * scale;
    iconZoom_ = shape.isIcon ? kLargestIcon / std::max(whole.x, whole.y) : 0;
    holdsFor(0, std::max(kPreciseSpan / std::max(pixels.x, pixels.y), 2.0));
    writer.showAt(detail.levels);

    const Box seen = detail.area.grown(viewpoint_.spanOf(shape.screenReach() + 2));
    const std::span surveys = shape.surveys();
    for (size_t i = 0; i < surveys.size();) {
        const Operation& operation = shape.operations[i];
        if ((surveys[i].bounds & seen).containsNothing() || !setPaint(operation)) {
            ++i;
        } else if (operation.type == Operation::Type::Fill) {
            i += fill(i);
        } else if (operation.type == Operation::Type::Stroke) {
            stroke(i++);
        } else {
            shadow(i++);
        }
    }
}

bool Painter::setPaint(const Operation& operation) {
    paint_.color = markColor(operation.color);
    paint_.isHard = !shape_->isSmooth && operation.type != Operation::Type::Shadow;
    paint_.type = operation.paintType;
    if (paint_.type == PaintType::Color) return true;

    const auto& settings = shape_->at<PaintSettings>(operation.paint);
    paint_.frame = {static_cast<uint32_t>(settings.frame)};
    const SpriteFrame* frame = frames_->find(paint_.frame);
    if (!frame) {
        destroyedFrame = paint_.frame;
        return false;
    }
    const glm::dvec2 size = paint_.type == PaintType::Pattern ? frame->worldSize : glm::dvec2(1);
    const std::optional<Affine> fromNode =
        invert(concatenate(settings.placement, scaleAndMove(size, {0, 0})));
    const bool mirrors = frame->wrap == gfx::Wrap::Mirror;
    paint_.wrap = settings.repeats == 0 ? Outside::Clear
                  : mirrors             ? Outside::Mirror
                                        : Outside::Repeat;
    paint_.spread = static_cast<Spread>(static_cast<uint8_t>(settings.spread));
    paint_.focus = settings.focus;
    paint_.fromNode = fromNode.value_or(Affine(0.0));
    // As in Canvas 2D, a gradient of no length paints nothing.
    if (!fromNode) paint_.color = 0;
    return true;
}

bool Painter::mayOverlap(const Operation& operation) {
    const bool isOpaque =
        operation.color >> 24U == 255 && (paint_.type == PaintType::Color ||
                                          shape_->at<PaintSettings>(operation.paint).isOpaque != 0);
    if (!isOpaque || !(freedoms_ & freedom::kToOverlap)) return false;
    freedomsTaken |= freedom::kToOverlap;
    return true;
}

bool Painter::isDrawable(const Outline& outline) {
    const glm::dvec2 half = outline.halfSize;
    const double pixels = 2 * std::max(half.x * glm::length(detail_->toPixels[0]),
                                       half.y * glm::length(detail_->toPixels[1]));
    if (pixels > kLargestBox) return false;
    if (pixels * detail_->mostZoom > kPreciseSpan) holdsFor(0, kPreciseSpan / pixels);
    return true;
}

// Under a skew a pixel spans more than a unit of each axis, and must still fit in a cell's margin.
void Painter::beginCells(Viewpoint viewpoint) {
    const glm::dmat2& toPixels = detail_->toPixels;
    viewpoint.scale *= std::abs(glm::determinant(toPixels)) /
                       (glm::length(toPixels[0]) * glm::length(toPixels[1]));
    tiler_.begin(viewpoint);
}

void Painter::tile(RegionRule rule) {
    // A cell's margin is a pixel, so it serves pixels up to twice as large.
    const double zoom = tiler_.tile(rule, paint_, isSmallIcon()) ? std::numbers::sqrt2 : 2;
    holdsFor(1 / zoom, zoom);
    if (!isSmallIcon()) holdsFor(iconZoom_, Box::kFar);
}

size_t Painter::fill(size_t index) {
    const Operation& fill = shape_->operations[index];
    const std::optional<Outline> outline = soleOutlineOf(shape_->numbersOf(fill));
    if (!outline || !isDrawable(*outline)) {
        if (fillCircles(fill)) return 1;
        beginCells(viewpoint_);
        tiler_.add(tracer_.fill(shape_->pathOf(index), viewpoint_));
        tile({fill.rule});
        return 1;
    }
    const Operation* next = index + 1 < shape_->surveys().size() ? &fill + 1 : nullptr;
    if (next && next->first == fill.first && next->end == fill.end &&
        next->type == Operation::Type::Stroke && next->paintType == PaintType::Color &&
        (freedoms_ & freedom::kToMerge)) {
        if (const std::optional<Band> band = bandOf(*next, shape_->penOf(*next), *outline)) {
            freedomsTaken |= freedom::kToMerge;
            writer.fillAndStroke(*outline, paint_, *band, markColor(next->color));
            return 2;
        }
    }
    writer.fill(*outline, paint_);
    return 1;
}

// Boxes that touch would show a seam, but circles touch only at a point.
bool Painter::fillCircles(const Operation& fill) {
    const std::span path = shape_->numbersOf(fill);
    std::optional<bool> isClockwise;
    const auto adds = [&](const Outline& outline) {
        if (!isClockwise) isClockwise = outline.isClockwise;
        return outline.isCircle() && outline.isClockwise == *isClockwise && isDrawable(outline);
    };
    if (fill.rule != FillRule::NonZero || !allOutlines(path, adds) || !mayOverlap(fill))
        return false;
    const Box seen = detail_->area.grown(viewpoint_.spanOf(2));
    return allOutlines(path, [&](const Outline& outline) {
        if (outline.bounds().overlaps(seen)) writer.fill(outline, paint_);
        return true;
    });
}

std::optional<Band> Painter::bandOf(const Operation& stroke, const Pen& pen,
                                    const Outline& outline) {
    const bool isSharp =
        std::min({outline.radii[0], outline.radii[1], outline.radii[2], outline.radii[3]}) == 0;
    const bool isBevelled = pen.join == Join::Bevel ||
                            (pen.join == Join::Miter && pen.miterLimit < std::numbers::sqrt2);
    if (outline.isEllipse || !pen.dashes.empty() || (isSharp && isBevelled) ||
        (pen.isOnScreen && !isEven_) ||
        (!outline.isClosed && (pen.cap == Cap::Square || stroke.align != Align::Center)) ||
        (!pen.isOnScreen && pen.width * scale_ > kLargestBox)) {
        return std::nullopt;
    }
    // The shader takes such a width to be the same in every direction.
    if (pen.isOnScreen) needsEvenScale = true;
    return Band{stroke.align == Align::Inside ? 0 : pen.width / 2,
                stroke.align == Align::Outside ? 0 : pen.width / 2,
                pen.join == Join::Round ? Join::Round : Join::Miter, pen.isOnScreen};
}

uint32_t Painter::chordsFor(const Outline& outline, const Band& band) {
    const double shorter = std::min(outline.halfSize.x, outline.halfSize.y) * scale_;
    const double hole = shorter - band.inset * (band.isOnScreen ? detail_->resolution : scale_);
    if (hole < kLeastHole || isSmallIcon()) {
        if (hole > 0) holdsFor(0, std::max(4 * kLeastHole / hole, 2.0));
        return 0;
    }
    const double radius = shorter * std::max({outline.radii[0], outline.radii[1], outline.radii[2],
                                              outline.radii[3]});
    return radius < 8 ? 1 : radius < 48 ? 2 : radius < 160 ? 3 : 6;
}

bool Painter::strokeOutlines(const Operation& stroke, const Pen& pen) {
    const std::span path = shape_->numbersOf(stroke);
    size_t count = 0;
    const auto fits = [&](const Outline& outline) {
        ++count;
        return isDrawable(outline) && bandOf(stroke, pen, outline);
    };
    if (!allOutlines(path, fits) ||
        (count > 1 && (stroke.align != Align::Center || !mayOverlap(stroke))))
        return false;
    return allOutlines(path, [&](const Outline& outline) {
        if (const std::optional<Band> band = bandOf(stroke, pen, outline))
            writer.stroke(outline, paint_, *band, chordsFor(outline, *band));
        return true;
    });
}

void Painter::stroke(size_t index) {
    const Operation& stroke = shape_->operations[index];
    const Pen pen = shape_->penOf(stroke);
    if (pen.width == 0) return;
    const std::span path = shape_->numbersOf(stroke);
    if (isOneSegment(path)) {
        if (pen.dashes.empty() && stroke.align == Align::Center &&
            detail_->area.contains(shape_->surveys()[index].bounds))
            return writer.segment(writer.lineStyle(pen, paint_), {path[1], path[2]},
                                  {path[4], path[5]});
    } else if (strokeOutlines(stroke, pen)) {
        return;
    }
    strokePath(index, pen);
}

void Painter::strokePath(size_t index, const Pen& given) {
    const Operation& stroke = shape_->operations[index];
    const Path path = shape_->pathOf(index);
    Pen pen = given;
    Align align = stroke.align;
    if (align != Align::Center && !isClosed(path)) {
        align = Align::Center;
        pen.width = stroke.width;
    }
    tracer_.stroke(path, pen, viewpoint_);
    if (tracer_.fade < 1)
        paint_.color = packColor(unpackBytes(paint_.color) * static_cast<float>(tracer_.fade));
    if (tracer_.hasCurves || tracer_.hasLostPoints || !pen.dashes.empty()) holdsFor(0, 2);
    if (path.numbers.size() > 6 || !pen.dashes.empty())
        holdsFor(path.numbers.size() > 100 ? 0.5 : 0.25, Box::kFar);

    const bool isApart = isOneSegment(path.numbers) && (pen.dashes.empty() || pen.cap == Cap::Butt);
    const bool asLines = align == Align::Center && (!isSmallIcon() || pen.isOnScreen) &&
                         !tracer_.hasTightBends() &&
                         (isApart || (tracer_.fade == 1 && mayOverlap(stroke)));
    if (pen.isOnScreen && (!asLines || !pen.dashes.empty())) holdsFor(1 / kSameZoom, kSameZoom);
    if (asLines) {
        if (!isSmallIcon()) holdsFor(iconZoom_, Box::kFar);
        const uint32_t style = writer.lineStyle(pen, paint_);
        paint_.isHard |= tracer_.findCrowds();
        const uint32_t inCrowds = paint_.isHard ? writer.lineStyle(pen, paint_) : style;
        if (inCrowds != style) holdsFor(0.5, std::numbers::sqrt2);
        return writer.lines({style, inCrowds}, tracer_.centreLines(),
                            16 / std::min(viewpoint_.scale.x, viewpoint_.scale.y));
    }

    // The area is cut to the shape's bounds, which leave out widths on the screen.
    Viewpoint wider = viewpoint_;
    if (pen.isOnScreen)
        wider.area = wider.area.grown(viewpoint_.spanOf(std::min(pen.reach(), kLargestArea / 8)));
    beginCells(wider);
    tiler_.add(tracer_.border());
    if (align != Align::Center) tiler_.add(tracer_.fill(path, wider), {}, true);
    tile({FillRule::NonZero, align});
}

void Painter::shadow(size_t index) {
    const Operation& shadow = shape_->operations[index];
    const glm::dvec2 offset = shape_->at<ShadowExtras>(shadow.extras).offset;
    // As for Canvas 2D's shadowBlur.
    const double deviation = shadow.width / 2;
    std::optional<Outline> outline = soleOutlineOf(shape_->numbersOf(shadow));
    if (outline && !outline->isEllipse && isDrawable(*outline)) {
        outline->centre += offset;
        return deviation == 0 ? writer.fill(*outline, paint_)
                              : writer.shadow(*outline, paint_, deviation);
    }
    Viewpoint shifted = viewpoint_;
    shifted.area =
        Box{shifted.area.low - offset, shifted.area.high - offset}.grown(glm::dvec2(3 * deviation));
    const bool isSharp = deviation * scale_ < kLeastDeviation;
    if (isSharp) {
        beginCells(viewpoint_);
    } else {
        tiler_.begin(viewpoint_);
        // Chords need not be finer than the blur.
        shifted.scale = glm::min(shifted.scale, 4 / deviation);
    }
    tiler_.add(tracer_.fill(shape_->pathOf(index), shifted), offset);
    if (isSharp) return tile({shadow.rule});
    tiler_.blur({shadow.rule}, paint_, deviation);
    holdsFor(0.5, 2);
}

}  // namespace quadrille
