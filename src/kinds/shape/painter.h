// Chooses, for each of a shape's operations, the cheapest marks that give the right picture:
//
//   boxes   a circle, an upright ellipse or a rounded rectangle, and its shadow
//   lines   a stroke whose overlaps cannot show, because it is opaque or has only one segment
//   cells   everything else
#pragma once

#include "kinds/shape/tiler.h"

namespace quadrille {

// What a node allows its marks to count on.
namespace freedom {
inline constexpr uint8_t kToOverlap = 1;  // an opaque colour stays opaque, and hides what is below
inline constexpr uint8_t kToMerge = 2;    // one colour over another may be drawn as their mixture
}  // namespace freedom

// The marks that a shape has for views of one scale.
struct Detail {
    Box area;  // in the node's space; nothing outside it need be drawn
    glm::dmat2 toPixels{1.0};
    double resolution = 1;
    Levels levels;
    // Painting narrows these: the marks hold while the scale stays within these multiples of that.
    double leastZoom = 0;
    double mostZoom = Box::kFar;
};

// In pixels, on its longer side.
inline constexpr double kLargestIcon = 64;

class Painter {
public:
    // The shape has been surveyed, and each detail has an area. Returns the box around those.
    Box paintAll(const FrameStore& frames, const Shape& shape, std::span<Detail> details,
                 uint8_t freedoms);

    MarkWriter writer;
    uint8_t freedomsTaken = 0;
    bool needsEvenScale = false;  // circles must stay round
    FrameId destroyedFrame;       // of some paint that was left out

private:
    void paint(const Shape& shape, Detail& detail);
    // Returns how many operations it has done.
    size_t fill(size_t index);
    void stroke(size_t index);
    void shadow(size_t index);
    bool fillCircles(const Operation& fill);
    bool strokeOutlines(const Operation& stroke, const Pen& pen);
    void strokePath(size_t index, const Pen& pen);
    void beginCells(Viewpoint viewpoint);
    void tile(RegionRule rule);

    // False if it has a texture that has been destroyed.
    bool setPaint(const Operation& operation);
    // Whether the paint may cover a pixel twice, which is then counted on.
    bool mayOverlap(const Operation& operation);
    // Floats cannot place a vast one's edge.
    bool isDrawable(const Outline& outline);
    std::optional<Band> bandOf(const Operation& stroke, const Pen& pen, const Outline& outline);
    uint32_t chordsFor(const Outline& outline, const Band& band);
    bool isSmallIcon() const { return iconZoom_ >= 1; }
    void holdsFor(double leastZoom, double mostZoom);

    const FrameStore* frames_ = nullptr;
    uint8_t freedoms_ = 0;
    const Shape* shape_ = nullptr;
    Detail* detail_ = nullptr;
    Viewpoint viewpoint_;
    double scale_ = 1;    // the most pixels to a unit
    bool isEven_ = true;  // circles stay round
    // Up to this multiple of its scale, the shape is a small icon. Zero if it is no icon.
    double iconZoom_ = 0;
    MarkPaint paint_;
    PathTracer tracer_;
    Tiler tiler_{writer};
};

}  // namespace quadrille
