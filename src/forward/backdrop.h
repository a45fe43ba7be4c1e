// Keeps multiply right over a target that is not opaque.
//
// Multiply is  Cs * Cd + Cd * (1 - As) + Cs * (1 - Ad),  and GL's blend factors cannot express the
// last term: without it a sprite over a transparent canvas comes out black. Adding 1 - Ad to every
// pixel's colour, as if white paper lay behind it, makes that term fall out of the ordinary factors
// and leaves normal blending exact too. The paper is taken away again before any other mode, and at
// the end of the view. An opaque target never pays for it.
#pragma once

#include "core/blend_mode.h"
#include "gfx/device.h"
#include "material/program_cache.h"

namespace quadrille {

class Backdrop {
public:
    Backdrop(gfx::Device& device, ProgramCache& programs) : device_(device), programs_(programs) {}

    // For each target, and then for each view of it.
    void begin(bool opaque) { opaque_ = opaque; }
    bool isOpaque() const { return opaque_; }
    void setArea(glm::ivec4 scissor) { area_ = scissor; }
    // Call it before each draw.
    void prepareFor(BlendMode mode);
    void finish() { setPaper(false); }

    // Draws one colour over every pixel that `coverage` allows.
    void cover(glm::vec4 color, gfx::BlendState blend, const gfx::Coverage& coverage);

private:
    void setPaper(bool present);

    gfx::Device& device_;
    ProgramCache& programs_;
    glm::ivec4 area_{};
    bool opaque_ = false;
    bool paper_ = false;
};

}  // namespace quadrille
