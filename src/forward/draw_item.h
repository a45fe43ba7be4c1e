// One step of drawing a view: a model, or what clips and filters need done around it.
#pragma once

#include "forward/filter_runner.h"
#include "forward/model.h"

namespace quadrille {

struct DrawItem {
    enum class Action : uint8_t {
        Draw,
        ClearStencil,
        MarkAll,   // applies the stencil state to the whole scissor
        MarkRect,  // or to where the model's rectangle clip keeps pixels
        Filter,
    };

    Action action = Action::Draw;
    const Model* model = nullptr;
    InputAssembler input;
    Affine toWorld{1.0};
    gfx::Coverage coverage;
    DrawState state;           // its model's, and what the models that have joined it need
    float alphaThreshold = 0;  // above zero for a part of a stencil
    // For filters.
    FilterPlace place;
    uint32_t contentCount = 0;
};

}  // namespace quadrille
