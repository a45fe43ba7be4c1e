// One step of drawing a view: a model, or what clips and pictures need done around it.
#pragma once

#include "forward/culler.h"
#include "forward/picture_cache.h"

namespace quadrille {

// From a scene's records to the world. Unless it is flat, only the matrix, to the lens's space,
// holds.
struct Placement {
    Affine toWorld{1.0};
    glm::mat4 toLens{1.0F};
    bool isFlat = true;

    // That of a model's own contents.
    Placement within(const Model& model) const;
};

struct DrawItem {
    enum class Action : uint8_t {
        Draw,
        None,
        ClearStencil,
        MarkAll,  // applies the stencil state to the whole scissor
        // These two go around the content of the model's rectangle clip.
        SaveBackdrop,
        RestoreBackdrop,
        Picture,
        KeptPictures,
        Meshes,
    };

    Action action = Action::Draw;
    const Model* model = nullptr;
    EntryRanges ranges;  // of the DrawList's entry ranges, mesh runs or picture quads
    Placement space;
    gfx::Coverage coverage;
    DrawState state;           // its model's, and what the models that have joined it need
    float alphaThreshold = 0;  // above zero for a part of a stencil
    // For a picture. The last of its content is that of its mask.
    FilterPlace place;
    uint32_t contentCount = 0;
    uint32_t maskCount = 0;
    PictureCache::Entry* keptAs = nullptr;
    const gfx::RenderTarget* page = nullptr;  // of kept pictures
};

}  // namespace quadrille
