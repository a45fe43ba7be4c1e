// Which details a shape needs for the views that can see it, and whether those that it has will do.
#pragma once

#include "assembler/steps.h"
#include "kinds/shape/painter.h"

namespace quadrille {

class ShapeViews {
public:
    // Finds the views that the shape is in or near. `toRecords` is from its space. With `isAhead`,
    // a shape that is smaller than a view counts as in it, wherever it is.
    void look(const Shape& shape, ShownNode shown, const Affine& toRecords, const PrepareStep& step,
              bool isAhead);

    bool isNear() const { return !views_.empty(); }
    bool isInView() const { return isInView_; }
    bool areServedBy(std::span<const Detail> details, bool needsEvenScale) const;
    // With room to pan, and smallest scale first.
    void plan(std::vector<Detail>& details) const;

private:
    // Cameras of about one scale count as one.
    struct View {
        Box seen;  // these two are in the node's space, and cut to its bounds
        Box wanted;
        glm::dmat2 toPixels;
        double resolution;
        double level;
    };

    void add(const View& view, bool joinsAll);

    std::vector<View> views_;  // by level
    bool isInView_ = false;
    bool isShared_ = false;
};

// With some size along each axis, to be divided by.
inline Box withArea(const Box& box, const glm::dmat2& toPixels) {
    const glm::dvec2 pixel = 1.0 / glm::dvec2(glm::length(toPixels[0]), glm::length(toPixels[1]));
    const glm::dvec2 least = glm::max(pixel / 1024.0, glm::abs(box.low) * 1e-15);
    return {box.low, glm::max(box.high, box.low + least)};
}

}  // namespace quadrille
