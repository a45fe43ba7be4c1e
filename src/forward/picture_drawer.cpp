#include "forward/picture_drawer.h"

namespace quadrille {

void PictureDrawer::draw(std::span<const PictureQuad> quads, const gfx::RenderTarget& source,
                         const View& view, gfx::DrawCall call, BlendMode mode,
                         const FilterPicture* backdrop) {
    const std::span texels(&quads.front().area, quads.size_bytes() / sizeof(glm::vec4));
    const uint32_t first = std::exchange(tableEnd_, tableEnd_ + texels.size());
    table_.reserve(tableEnd_);
    table_.update(first, texels);

    const glm::mat4 matrix = toMatrix(view.pixelsToClip());
    const glm::vec4 batch(first, static_cast<int>(mode) - static_cast<int>(BlendMode::Overlay),
                          1.0F / glm::vec2(source.size()));
    const glm::vec4 toBackdrop = scaleAndOffsetOf(backdrop ? backdrop->pixelsToUv() : Affine(0.0));
    const std::array<gfx::UniformValue, 3> uniforms{{
        {"qu_matrix", floatsOf(matrix)},
        {"qu_batch", floatsOf(batch)},
        {"qu_toBackdrop", floatsOf(toBackdrop)},
    }};
    const std::array<const gfx::RenderTarget*, 2> drawn{&source,
                                                        backdrop ? backdrop->target : &source};
    call.program = &programs_.get(picturePass(backdrop != nullptr), {});
    call.uniforms = uniforms;
    call.drawn = drawn;
    call.tables = {&table_};
    call.count = 6 * quads.size();
    device_.draw(call);
}

}  // namespace quadrille
