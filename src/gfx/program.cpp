#include "gfx/program.h"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

GLuint attachShader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

template <class Read>
std::string logOf(Read read, GLuint object) {
    std::array<char, 2048> text{};
    read(object, text.size(), nullptr, text.data());
    return text.data();
}

// An attribute or a uniform that a linked program uses.
struct Variable {
    std::string name;
    GLint length = 0;
    GLenum type = 0;
};

template <class Read>
std::vector<Variable> variablesOf(GLuint program, GLenum which, Read read) {
    GLint count = 0;
    glGetProgramiv(program, which, &count);
    std::vector<Variable> variables(count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 260> text{};
        Variable& variable = variables[i];
        read(program, i, text.size(), nullptr, &variable.length, &variable.type, text.data());
        variable.name = text.data();
    }
    return variables;
}

GLenum shaderTypeOf(AttributeType type) {
    const bool isSigned = static_cast<uint32_t>(type.scalar) % 2 == 0;
    const auto [scalar, pair] = type.reading != Reading::Integer
                                    ? std::pair{GL_FLOAT, GL_FLOAT_VEC2}
                                : isSigned ? std::pair{GL_INT, GL_INT_VEC2}
                                           : std::pair{GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2};
    return type.count == 1 ? scalar : pair + type.count - 2;
}

void setFloats(GLint location, GLenum type, std::span<const float> floats) {
    const auto size = static_cast<GLsizei>(floats.size());
    const float* data = floats.data();
    if (type == GL_FLOAT) glUniform1fv(location, size, data);
    if (type == GL_FLOAT_VEC2) glUniform2fv(location, size / 2, data);
    if (type == GL_FLOAT_VEC3) glUniform3fv(location, size / 3, data);
    if (type == GL_FLOAT_VEC4) glUniform4fv(location, size / 4, data);
    if (type == GL_FLOAT_MAT2) glUniformMatrix2fv(location, size / 4, GL_FALSE, data);
    if (type == GL_FLOAT_MAT3) glUniformMatrix3fv(location, size / 9, GL_FALSE, data);
    if (type == GL_FLOAT_MAT4) glUniformMatrix4fv(location, size / 16, GL_FALSE, data);
}

void setIntegers(GLint location, GLenum type, std::span<const GLint> integers) {
    const auto size = static_cast<GLsizei>(integers.size());
    const GLint* data = integers.data();
    if (type == GL_INT || type == GL_BOOL) glUniform1iv(location, size, data);
    if (type == GL_INT_VEC2) glUniform2iv(location, size / 2, data);
    if (type == GL_INT_VEC3) glUniform3iv(location, size / 3, data);
    if (type == GL_INT_VEC4) glUniform4iv(location, size / 4, data);
}

}  // namespace

Program::Program(Device& device, ProgramSource source)
    : Resource(device, Kind::Program), source_(std::move(source)) {}

bool Program::isUsable() {
    start();
    if (isLinking_) finish();
    return usable_;
}

bool Program::isReady() const {
    constexpr GLenum kCompletionStatus = 0x91B1;  // of KHR_parallel_shader_compile
    if (name_ == 0) return false;
    GLint isComplete = GL_TRUE;
    if (isLinking_ && device_.linksInParallel)
        glGetProgramiv(name_, kCompletionStatus, &isComplete);
    return isComplete != GL_FALSE;
}

void Program::use() {
    device_.state().useProgram(name_);
}

void Program::start() {
    if (name_ != 0) return;
    name_ = glCreateProgram();
    isLinking_ = true;
    shaders_ = {attachShader(name_, GL_VERTEX_SHADER, source_.vertex),
                attachShader(name_, GL_FRAGMENT_SHADER, source_.fragment)};
    for (size_t i = 0; source_.format && i < source_.format->names.size(); ++i) {
        const char* name = source_.format->names[i].c_str();
        glBindAttribLocation(name_, NamedFormat::kFirstLocation + i, name);
    }
    glLinkProgram(name_);
}

void Program::finish() {
    isLinking_ = false;
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (!linked) {
        const std::string log = logOf(glGetShaderInfoLog, shaders_[0]) +
                                logOf(glGetShaderInfoLog, shaders_[1]) +
                                logOf(glGetProgramInfoLog, name_);
        device_.reportOnce({Status::ShaderFailed, source_.subject, log});
    }
    for (const GLuint shader : shaders_) glDeleteShader(shader);
    usable_ = linked && matchesFormat();
    if (usable_) findUniforms();
}

// Left to GL, a missing attribute would read as zeros in silence.
bool Program::matchesFormat() {
    const NamedFormat none;
    const NamedFormat& format = source_.format ? *source_.format : none;
    // The attribute at fault, and then those that there are.
    const auto refuse = [&](std::string names) {
        for (const std::string& name : format.names) names += ' ' + name;
        device_.reportOnce({Status::FormatMismatch, source_.subject, names});
        return false;
    };
    if (source_.format && !source_.readsFormat) return refuse("");
    for (const Variable& input : variablesOf(name_, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib)) {
        if (input.name.starts_with("gl_") || input.name.starts_with("qa_")) continue;
        const size_t index = std::ranges::find(format.names, input.name) - format.names.begin();
        const std::span attributes = format.layout.attributes();
        if (index >= attributes.size() || shaderTypeOf(attributes[index].type) != input.type)
            return refuse(input.name);
    }
    return true;
}

void Program::findUniforms() {
    use();
    uniforms_.clear();
    tables_.clear();
    extraSamplers_.clear();
    imageCount_ = 0;
    for (const Variable& uniform : variablesOf(name_, GL_ACTIVE_UNIFORMS, glGetActiveUniform)) {
        const GLint location = glGetUniformLocation(name_, uniform.name.c_str());
        const std::string name = uniform.name.substr(0, uniform.name.find('['));
        if (uniform.type == GL_SAMPLER_2D || uniform.type == GL_UNSIGNED_INT_SAMPLER_2D) {
            assignUnits(name, location, uniform.length);
        } else {
            uniforms_.push_back({name, location, uniform.type, {}});
            // With room for all of an array, so that a longer part of it allocates nothing.
            uniforms_.back().floats.reserve(size_t{4} * uniform.length);
        }
    }
}

void Program::assignUnits(std::string_view name, int32_t location, int32_t count) {
    size_t first = 0;
    if (name == "qu_images") {
        imageCount_ = count;
    } else if (name.starts_with("qu_table")) {
        tables_.push_back(name.back() - '0');
        first = kFirstTableUnit + tables_.back();
    } else if (name == "qu_shadows") {
        first = kShadowUnit;
    } else {
        first = kFirstExtraUnit + extraSamplers_.size();
        extraSamplers_.emplace_back(name);
    }
    integers_.resize(count);
    std::iota(integers_.begin(), integers_.end(), first);
    glUniform1iv(location, count, integers_.data());
}

void Program::set(const UniformValue& value) {
    if (value.floats.empty()) return;
    const auto uniform = std::ranges::find(uniforms_, value.name, &Uniform::name);
    if (uniform == uniforms_.end()) return;
    // An array keeps the rest of its values when it is given fewer.
    std::vector<float>& known = uniform->floats;
    const size_t count = value.floats.size();
    if (count <= known.size() && std::memcmp(known.data(), value.floats.data(), 4 * count) == 0)
        return;
    known.resize(std::max(known.size(), count));
    std::ranges::copy(value.floats, known.begin());

    const GLenum type = uniform->type;
    if (type == GL_INT || (type >= GL_INT_VEC2 && type <= GL_BOOL)) {
        integers_.assign(value.floats.begin(), value.floats.end());
        setIntegers(uniform->location, type, integers_);
    } else {
        setFloats(uniform->location, type, value.floats);
    }
}

}  // namespace quadrille::gfx
