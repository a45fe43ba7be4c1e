#include "gfx/state_cache.h"

#include <GLES3/gl3.h>

namespace quadrille::gfx {
namespace {

GLenum toGl(BlendFactor factor) {
    const auto index = static_cast<GLenum>(factor);
    return factor <= BlendFactor::One ? index : GL_SRC_COLOR + index - 2;
}

void setFeature(GLenum feature, bool on) {
    on ? glEnable(feature) : glDisable(feature);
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
    constexpr std::array<GLenum, 5> kEquations{GL_FUNC_ADD, GL_FUNC_SUBTRACT,
                                               GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    glBlendEquation(kEquations[static_cast<size_t>(blend.equation)]);
    glBlendFuncSeparate(toGl(blend.sourceColor), toGl(blend.targetColor), toGl(blend.sourceAlpha),
                        toGl(blend.targetAlpha));
}

void StateCache::setDepth(DepthState depth) {
    if (!change(known_.depth, depth)) return;
    setFeature(GL_DEPTH_TEST, depth.isOn());
    glDepthFunc(GL_NEVER + static_cast<GLenum>(depth.test));
    glDepthMask(depth.write);
}

void StateCache::setCull(Cull cull, bool mirrored) {
    if (mirrored && cull != Cull::None) cull = cull == Cull::Back ? Cull::Front : Cull::Back;
    if (!change(known_.cull, cull)) return;
    setFeature(GL_CULL_FACE, cull != Cull::None);
    // GL's own front runs anticlockwise.
    glCullFace(cull == Cull::Back ? GL_FRONT : GL_BACK);
}

void StateCache::bindFramebuffer(uint32_t name) {
    if (change(known_.framebuffer, name)) glBindFramebuffer(GL_FRAMEBUFFER, name);
}

void StateCache::setStencil(StencilState stencil) {
    using enum StencilMode;
    if (!change(known_.stencil, stencil)) return;
    const bool colors = stencil.mode == Off || stencil.mode == Test;
    glColorMask(colors, colors, colors, colors);
    setFeature(GL_STENCIL_TEST, stencil.mode != Off);
    if (stencil.mode == Off) return;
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
    for (const GLenum feature : {GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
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
    for (uint32_t unit = 0; unit < kAllUnits; ++unit) glBindSampler(unit, 0);
    glStencilMask(0xFF);
    glClearStencil(0);
    glClearDepthf(1);
    glDepthRangef(0, 1);
    glFrontFace(GL_CCW);
    glLineWidth(1);
    // Draws with no attributes use the default vertex array.
    bindVertexArray(0);
    constexpr uint32_t kAttributes = 16;
    for (uint32_t i = 0; i < kAttributes; ++i) {
        glDisableVertexAttribArray(i);
        glVertexAttrib4f(i, 0, 0, 0, 1);
    }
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
