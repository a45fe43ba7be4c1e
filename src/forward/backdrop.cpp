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
    const auto equation = present ? gfx::BlendEquation::Add : gfx::BlendEquation::ReverseSubtract;
    cover(glm::vec4(1), {OneMinusTargetAlpha, One, Zero, One, equation}, {area_});
}

void Backdrop::cover(glm::vec4 color, gfx::BlendState blend, const gfx::Coverage& coverage) {
    const gfx::UniformValue uniform{"qu_color", {&color.x, 4}};
    device_.draw({
        .program = &programs_.get(coverPass(), {}),
        .uniforms = {&uniform, 1},
        .blend = blend,
        .coverage = coverage,
        .count = 3,
    });
}

}  // namespace quadrille
