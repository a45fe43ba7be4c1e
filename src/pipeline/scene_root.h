// A tree that a renderer shows through cameras: its scene, or its overlay. The root's own transform
// is in no record, and is a part of each view.
#pragma once

#include "forward/view.h"
#include "pipeline/layer.h"

namespace quadrille {

// The canvas or a render texture, as cameras see it.
struct Backing {
    glm::dvec2 size;  // in units
    Affine toPixels;

    static Backing filling(glm::dvec2 pixels, glm::dvec2 size) {
        return {size, scaleAndMove(pixels / size, {0, 0})};
    }
    double resolution() const { return toPixels[0].x; }
};

class SceneRoot {
public:
    // Reads the root's transform, once for a frame, since a custom draw may move it.
    void place(const NodeStore& nodes, bool roundsPixels);
    const Affine& transform() const { return transform_; }
    bool isTilted() const { return isTilted_; }

    void lookThrough(const NodeStore& nodes, const Camera& camera, const Backing& backing,
                     View& view) const;

    BranchId id = kNoBranch;
    Layer* layer = nullptr;

private:
    Affine transform_{1.0};
    glm::mat4 matrix_{1.0F};  // the same, with its depth
    bool isTilted_ = false;
};

// For the children of a render texture, which no camera moves.
void lookAtChildren(const NodeStore& nodes, BranchId target, const Backing& backing, View& view);

}  // namespace quadrille
