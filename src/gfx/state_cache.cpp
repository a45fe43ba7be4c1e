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

void StateCache::bindFramebuffer(uint32_t name) {
    if (change(known_.framebuffer, name)) glBindFramebuffer(GL_FRAMEBUFFER, name);
}

void StateCache::setStencil(StencilState stencil) {
    using enum StencilMode;
    if (!change(known_.stencil, stencil)) return;
    const bool colors = stencil.mode == Off || stencil.mode == Test;
    glColorMask(colors, colors, colors, colors);
    if (stencil.mode == Off) {
        glDisable(GL_STENCIL_TEST);
        return;
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, stencil.value, 0xFF);
    const GLenum step = stencil.mode == Raise ? GL_INCR : GL_DECR;
    glStencilOp(GL_KEEP, GL_KEEP, colors ? GL_KEEP : step);
}

void StateCache::setScissor(glm::ivec4 scissor) {
    if (!known_.scissor) glEnable(GL_SCISSOR_TEST);
    if (change(known_.scissor, scissor)) glScissor(scissor.x, scissor.y, scissor.z, scissor.w);
}

void StateCache::reset() {
    forget();
    for (const GLenum feature :
         {GL_CULL_FACE, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}) {
        glDisable(feature);
    }
    for (const GLenum setting : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                 GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        glPixelStorei(setting, 0);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (uint32_t unit = 0; unit <= kTableUnit; ++unit) glBindSampler(unit, 0);
    glStencilMask(0xFF);
    glClearStencil(0);
    glLineWidth(1);
    // Draws with no attributes use the default vertex array.
    bindVertexArray(0);
    constexpr uint32_t kAttributes = 16;
    for (uint32_t i = 0; i < kAttributes; ++i) glDisableVertexAttribArray(i);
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
