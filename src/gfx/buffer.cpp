#include "gfx/buffer.h"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "gfx/device.h"

namespace quadrille::gfx {

bool VertexBuffer::reserve(size_t vertices) {
    if (name_ != 0 && vertices <= capacity_) return false;
    if (name_ == 0) glGenBuffers(1, &name_);
    capacity_ = std::max(capacity_, vertices);
    bind();
    const auto bytes = static_cast<GLsizeiptr>(capacity_ * format_.stride());
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_STATIC_DRAW);
    return true;
}

void VertexBuffer::upload(size_t offset, std::span<const std::byte> bytes) {
    assert(offset + bytes.size() <= capacity_ * format_.stride());
    bind();
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    device_.countUpload(bytes.size());
}

void VertexBuffer::bind() {
    device_.state().bindVertexBuffer(name_);
}

void IndexBuffer::replace(std::span<const std::byte> indices) {
    if (name_ == 0) {
        static uint32_t lastSerial = 0;
        serial_ = ++lastSerial;
        glGenBuffers(1, &name_);
    }
    // The binding belongs to the vertex array, and this must not change any of ours.
    device_.state().bindVertexArray(0);
    bind();
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()),
                 indices.data(), GL_STATIC_DRAW);
    device_.countUpload(indices.size_bytes());
}

void IndexBuffer::bind() const {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_);
}

}  // namespace quadrille::gfx
