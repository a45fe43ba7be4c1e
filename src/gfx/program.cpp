#include "gfx/program.h"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

void attachShader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Program::Program(Device& device, std::string vertexSource, std::string fragmentSource)
    : Resource(device, Kind::Program),
      vertexSource_(std::move(vertexSource)),
      fragmentSource_(std::move(fragmentSource)) {}

bool Program::use() {
    if (name_ == 0) link();
    if (linked_) device_.state().useProgram(name_);
    return linked_;
}

void Program::link() {
    name_ = glCreateProgram();
    attachShader(name_, GL_VERTEX_SHADER, vertexSource_);
    attachShader(name_, GL_FRAGMENT_SHADER, fragmentSource_);
    glLinkProgram(name_);

    GLint status = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &status);
    linked_ = status == GL_TRUE;
    if (linked_) {
        findUniforms();
    } else {
        device_.report({Status::ShaderFailed});
    }
}

void Program::findUniforms() {
    device_.state().useProgram(name_);
    uniforms_.clear();
    imageCount_ = 0;

    GLint count = 0;
    glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 256> text{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(name_, i, text.size(), nullptr, &length, &type, text.data());
        const GLint location = glGetUniformLocation(name_, text.data());
        std::string_view name = text.data();
        name = name.substr(0, name.find('['));
        if (type == GL_SAMPLER_2D) {
            const bool images = name == "u_images";
            std::vector<GLint> units(length);
            std::iota(units.begin(), units.end(), images ? 0 : kTableUnit);
            glUniform1iv(location, length, units.data());
            if (images) imageCount_ = length;
        } else {
            uniforms_.push_back({std::string(name), location, type, {}});
        }
    }
}

void Program::set(const UniformValue& value) {
    const auto uniform = std::ranges::find(uniforms_, value.name, &Uniform::name);
    if (uniform == uniforms_.end() || std::ranges::equal(uniform->floats, value.floats)) return;
    uniform->floats.assign(value.floats.begin(), value.floats.end());

    const auto count = static_cast<GLsizei>(value.floats.size());
    if (uniform->type == GL_FLOAT_MAT4) {
        glUniformMatrix4fv(uniform->location, count / 16, GL_FALSE, value.floats.data());
    } else if (uniform->type == GL_FLOAT_VEC4) {
        glUniform4fv(uniform->location, count / 4, value.floats.data());
    } else {
        assert(uniform->type == GL_FLOAT_VEC2);
        glUniform2fv(uniform->location, count / 2, value.floats.data());
    }
}

}  // namespace quadrille::gfx
