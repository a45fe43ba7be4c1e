// How far each image may be reduced, which decides whether a draw needs the shader that averages
// areas, and the image mipmaps. Measuring each quad on each frame would cost more than it saves, so
// this keeps the most that has ever been seen. The shader measures each pixel for itself, so too
// high a figure never changes the picture.
#pragma once

#include <cmath>
#include <vector>

#include "gfx/image_store.h"

namespace quadrille {

class Reductions {
public:
    struct Use {
        gfx::ImageId image;
        float density = 0;        // texels to a unit of a node's own space
        float squaredShrink = 0;  // of those units to one of its layer's
    };

    Use& useOf(gfx::ImageId image) {
        if (image.slot() >= uses_.size()) uses_.resize(image.slot() + 1);
        Use& use = uses_[image.slot()];
        if (use.image != image) use = {image};
        return use;
    }
    float densityOf(gfx::ImageId image) const {
        const bool isKnown = image.slot() < uses_.size() && uses_[image.slot()].image == image;
        return isKnown ? uses_[image.slot()].density : 0;
    }
    // Texels to a unit of a layer.
    float of(gfx::ImageId image) {
        const Use& use = useOf(image);
        return use.density * std::sqrt(use.squaredShrink);
    }

    // The most units of a source of tiles to one of its layer's. Only in a batch node is it scaled.
    double tileShrink = 1;

private:
    std::vector<Use> uses_;
};

}  // namespace quadrille
