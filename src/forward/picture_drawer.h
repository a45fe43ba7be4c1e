// Draws finished pictures where they belong: any number that lie in one target, in one call.
#pragma once

#include "forward/filter_runner.h"

namespace quadrille {

struct PictureQuad {
    glm::vec4 area;    // left, top, right, bottom, in the view's pixels
    glm::vec4 texels;  // the same corners in the target
    glm::vec4 opacity;

    PictureQuad() = default;
    // For a picture whose top left is at `corner` in its target.
    PictureQuad(const Box& pixels, glm::dvec2 corner, double texel, float givenOpacity)
        : area(pixels.low, pixels.high),
          texels(corner, corner + pixels.size() / texel),
          opacity(givenOpacity) {}
};

class PictureDrawer {
public:
    PictureDrawer(gfx::Device& device, ProgramCache& programs)
        : device_(device), programs_(programs), table_(device) {}

    void beginFrame() { tableEnd_ = 0; }
    // `call` has the blending and the coverage. A mode that reads the backdrop needs a copy of it.
    void draw(std::span<const PictureQuad> quads, const gfx::RenderTarget& source, const View& view,
              gfx::DrawCall call, BlendMode mode, const FilterPicture* backdrop);

private:
    gfx::Device& device_;
    ProgramCache& programs_;
    gfx::TableOf<glm::vec4> table_;
    uint32_t tableEnd_ = 0;
};

}  // namespace quadrille
