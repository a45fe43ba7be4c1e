#include "gfx/state_cache.h"

#include <GLES3/gl3.h>

namespace quadrille::gfx {
namespace {

GLenum toGl(BlendFactor factor) {
    constexpr std::array<GLenum, 6> kFactors{
        GL_ZERO,
        GL_ONE,
        GL_ONE_MINUS_SRC_COLOR,
        GL_ONE_MINUS_SRC_ALPHA,
        GL_DST_COLOR,
        GL_ONE_MINUS_DST_ALPHA,
    };
    return kFactors[static_cast<size_t>(factor)];
}

}  // namespace

void StateCache::useProgram(uint32_t name) {
    if (change(known_.program, name)) glUseProgram(name);
}

void StateCache::bindVertexArray(uint32_t name) {
    if (change(known_.vertexArray, name)) glBindVertexArray(name);
}

void StateCache::bindVertexBuffer(uint32_t name) {
    if (change(known_.vertexBuffer, name)) glBindBuffer(GL_ARRAY_BUFFER, name);
}

void StateCache::selectUnit(uint32_t unit) {
    if (change(known_.unit, unit)) glActiveTexture(GL_TEXTURE0 + unit);
}

void StateCache::bindTexture(uint32_t unit, uint32_t name) {
    if (!change(known_.textures[unit], name)) return;
    selectUnit(unit);
    glBindTexture(GL_TEXTURE_2D, name);
}

void StateCache::setBlend(const BlendState& blend) {
    if (!known_.blend) {
        glEnable(GL_BLEND);
        glDisable(GL_DITHER);
    }
    if (!change(known_.blend, blend)) return;
    glBlendEquation(blend.subtractFromTarget ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    glBlendFuncSeparate(toGl(blend.sourceColor), toGl(blend.targetColor), toGl(blend.sourceAlpha),
                        toGl(blend.targetAlpha));
}

void StateCache::setViewport(glm::ivec4 viewport) {
    if (change(known_.viewport, viewport)) {
        glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    }
}

void StateCache::setClearColor(glm::vec4 color) {
    if (change(known_.clearColor, color)) glClearColor(color.r, color.g, color.b, color.a);
}

}  // namespace quadrille::gfx
