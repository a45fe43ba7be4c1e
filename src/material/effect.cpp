#include "material/effect.h"

#include <embedded_shaders.h>

#include <array>

namespace quadrille {

const Effect& spriteEffect() {
    using namespace shaders;
    static const Effect effect{{{
        std::string("#define Q_VERTEX 1\n#define Q_PASSED out\n") + pixel_grid_glsl + table_glsl +
            record_glsl + clip_glsl + glyph_glsl + mark_glsl + mark_vert + sprite_vert,
        std::string("#define Q_VERTEX 0\n#define Q_PASSED in\n") + images_glsl + area_glsl +
            rounded_rect_glsl + clip_glsl + table_glsl + glyph_glsl + mark_glsl + mark_frag +
            sprite_frag,
    }}};
    return effect;
}

const Pass& restorePass() {
    static const Pass pass{shaders::cover_vert,
                           std::string(shaders::rounded_rect_glsl) + shaders::restore_frag};
    return pass;
}

const Pass& picturePass(bool readsBackdrop) {
    using namespace shaders;
    static const Pass plain{std::string(table_glsl) + picture_vert, picture_frag};
    static const Pass blending{plain.vertex, std::string(blend_glsl) + picture_frag};
    return readsBackdrop ? blending : plain;
}

const Pass& coverPass() {
    static const Pass pass{shaders::cover_vert, shaders::cover_frag};
    return pass;
}

const Pass& filterPass(FilterStep step) {
    static std::array<Pass, 5> passes;
    const auto index = static_cast<size_t>(step);
    if (passes[index].vertex.empty()) {
        passes[index] = {shaders::cover_vert,
                         "#define STEP " + std::to_string(index) + '\n' + shaders::filter_frag};
    }
    return passes[index];
}

}  // namespace quadrille
