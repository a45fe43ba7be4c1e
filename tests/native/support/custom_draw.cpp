#include "support/custom_draw.h"

#include <GLES3/gl3.h>

namespace quadrille::test {
namespace {

constexpr const char* kVertex = R"(#version 300 es
    uniform mat4 matrix;
    void main() { gl_Position = matrix * vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 8, 0, 1); })";
constexpr const char* kFragment = R"(#version 300 es
    precision highp float;
    uniform vec4 color;
    out vec4 result;
    void main() { result = vec4(1, 0, 0, 1) * color; })";

void leaveAMess() {
    for (const GLenum feature :
         {GL_CULL_FACE, GL_DEPTH_TEST, GL_RASTERIZER_DISCARD, GL_STENCIL_TEST}) {
        glEnable(feature);
    }
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glCullFace(GL_FRONT_AND_BACK);
    glBlendEquation(GL_MIN);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_NEVER, 7, 1);
    glStencilMask(0);
    glClearStencil(3);
    glClearColor(1, 1, 0, 1);
    glViewport(1, 2, 3, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
    for (const GLenum unit : {1, 16}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    constexpr GLenum kNone = GL_NONE;
    glDrawBuffers(1, &kNone);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace

void drawSquareCarelessly(const CustomFrame& frame) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, kVertex}, {GL_FRAGMENT_SHADER, kFragment}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, &frame.matrix[0].x);
    glUniform4fv(glGetUniformLocation(program, "color"), 1, &frame.color.x);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDeleteProgram(program);
    leaveAMess();
}

}  // namespace quadrille::test
