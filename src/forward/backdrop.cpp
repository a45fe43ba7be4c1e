#include "forward/backdrop.h"

namespace quadrille {

void Backdrop::prepareFor(BlendMode mode) {
    if (mode == BlendMode::Erase) opaque_ = false;
    if (mode != BlendMode::Normal) setPaper(mode == BlendMode::Multiply && !opaque_);
}

void Backdrop::setPaper(bool present) {
    if (paper_ == present) return;
    paper_ = present;
    using enum gfx::BlendFactor;
    device_.draw({
        .program = &programs_.get(coverPass(), 0),
        .blend = {OneMinusTargetAlpha, One, Zero, One, !present},
        .count = 3,
    });
}

}  // namespace quadrille
