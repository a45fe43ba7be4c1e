#include "gfx/vertex_array.h"

#include <GLES3/gl3.h>

#include <utility>

#include "gfx/device.h"

namespace quadrille::gfx {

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
            const auto [scalar, count, reading] = attribute.type;
            const GLenum type = GL_BYTE + static_cast<GLenum>(scalar);
            const GLsizei stride = stream->format().stride();
            const void* offset = bufferOffset(attribute.offset);
            if (reading == Reading::Integer) {
                glVertexAttribIPointer(location, count, type, stride, offset);
            } else {
                const bool normalized = reading == Reading::Normalized;
                glVertexAttribPointer(location, count, type, normalized, stride, offset);
            }
            glEnableVertexAttribArray(location++);
        }
    }
}

}  // namespace quadrille::gfx
