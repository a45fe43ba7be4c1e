// Sums up all that the picture of an isolated node depends on, so that a kept one can be trusted.
#pragma once

#include "forward/draw_item.h"

namespace quadrille {

struct PictureSurvey {
    size_t modelCount = 0;  // from the one that enters it to the one that leaves it
    // Nothing if it depends on more than is followed: on the view, on lights or on a program's
    // calls.
    std::optional<PictureCache::Likeness> likeness;
};

// The first of the models enters the picture.
PictureSurvey surveyPicture(std::span<const Model> models, const Placement& space, const View& view,
                            const MaterialStore& materials, const gfx::ImageStore& images);

}  // namespace quadrille
