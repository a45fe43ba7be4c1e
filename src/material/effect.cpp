#include "material/effect.h"

#include <embedded_shaders.h>

namespace quadrille {

const Effect& spriteEffect() {
    static const Effect effect{{{Stage::Transparent, shaders::sprite_vert, shaders::sprite_frag}}};
    return effect;
}

const Effect& primitiveEffect() {
    static const Effect effect{
        {{Stage::Transparent, shaders::primitive_vert, shaders::primitive_frag}}};
    return effect;
}

const Pass& rectMaskPass() {
    static constexpr Pass kPass{Stage::Transparent, shaders::cover_vert, shaders::rect_mask_frag};
    return kPass;
}

const Pass& coverPass() {
    static constexpr Pass kPass{Stage::Transparent, shaders::cover_vert, shaders::cover_frag};
    return kPass;
}

}  // namespace quadrille
