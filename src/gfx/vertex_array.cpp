#include "gfx/vertex_array.h"

#include <GLES3/gl3.h>

#include <utility>

#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

struct GlAttribute {
    GLint components;
    GLenum type;
    GLboolean normalized;
};

// In the order of AttributeType.
constexpr std::array<GlAttribute, 5> kGlAttributes{{
    {2, GL_FLOAT, GL_FALSE},
    {4, GL_FLOAT, GL_FALSE},
    {2, GL_UNSIGNED_SHORT, GL_TRUE},
    {4, GL_UNSIGNED_SHORT, GL_FALSE},
    {4, GL_UNSIGNED_BYTE, GL_TRUE},
}};

}  // namespace

VertexArray::VertexArray(Device& device, std::vector<VertexBuffer*> streams)
    : Resource(device, Kind::VertexArray), streams_(std::move(streams)) {}

void VertexArray::bind(const IndexBuffer* indices) {
    if (name_ == 0) create();
    device_.state().bindVertexArray(name_);
    if (indices && std::exchange(indexSerial_, indices->serial()) != indices->serial())
        indices->bind();
}

void VertexArray::create() {
    glGenVertexArrays(1, &name_);
    device_.state().bindVertexArray(name_);
    indexSerial_ = 0;

    GLuint location = 0;
    for (VertexBuffer* stream : streams_) {
        stream->bind();
        for (const Attribute& attribute : stream->format().attributes()) {
            const GlAttribute& gl = kGlAttributes[static_cast<size_t>(attribute.type)];
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location++, gl.components, gl.type, gl.normalized,
                                  stream->format().stride(), bufferOffset(attribute.offset));
        }
    }
}

}  // namespace quadrille::gfx
