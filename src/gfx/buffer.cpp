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
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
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

std::byte* VertexUploader::claim(VertexBuffer& buffer, size_t offset, size_t size) {
    if (target_ != &buffer || offset != offset_ + size_ || size_ + size > bytes_.size()) {
        flush();
        target_ = &buffer;
        offset_ = offset;
        if (size > bytes_.size()) bytes_.resize(size);
    }
    return &bytes_[std::exchange(size_, size_ + size)];
}

void VertexUploader::flush() {
    if (size_ > 0) target_->upload(offset_, {bytes_.data(), size_});
    target_ = nullptr;
    size_ = 0;
}

void IndexBuffer::bind() {
    const bool current = isCurrent();
    if (name_ == 0) glGenBuffers(1, &name_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_);
    if (current) return;

    const std::span bytes = std::as_bytes(std::span(indices_));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
                 GL_STATIC_DRAW);
    device_.countUpload(bytes.size());
    edited_ = false;
}

}  // namespace quadrille::gfx
