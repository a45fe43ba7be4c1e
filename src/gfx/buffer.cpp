#include "gfx/buffer.h"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cassert>

#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

// One more bufferSubData call costs about as much as copying this many clean bytes.
constexpr size_t kJoinGap = 2048;

}  // namespace

void Buffer::grow(size_t bytes) {
    if (bytes <= bytes_.size()) return;
    bytes_.reserve(bytes);
    bytes_.resize(bytes);
}

void Buffer::markDirty(size_t offset, size_t size) {
    assert(offset + size <= bytes_.size());
    if (name_ == 0 || uploadedSize_ != bytes_.size()) return;  // all of it is due anyway

    const bool joins = offset >= dirtyBegin_ && offset <= dirtyEnd_ + kJoinGap;
    if (!joins) flush();
    if (dirtyBegin_ == dirtyEnd_) dirtyBegin_ = offset;
    dirtyEnd_ = std::max(dirtyEnd_, offset + size);
}

void Buffer::flush() {
    if (name_ == 0) {
        glGenBuffers(1, &name_);
        uploadedSize_ = 0;
    }
    if (uploadedSize_ != bytes_.size()) {
        uploadedSize_ = bytes_.size();
        glBufferData(bindForUpload(), static_cast<GLsizeiptr>(uploadedSize_), bytes_.data(),
                     GL_DYNAMIC_DRAW);
        device_.countUpload(uploadedSize_);
    } else if (const size_t size = dirtyEnd_ - dirtyBegin_; size > 0) {
        glBufferSubData(bindForUpload(), static_cast<GLintptr>(dirtyBegin_),
                        static_cast<GLsizeiptr>(size), &bytes_[dirtyBegin_]);
        device_.countUpload(size);
    }
    dirtyBegin_ = 0;
    dirtyEnd_ = 0;
}

void Buffer::bind() {
    if (holdsIndices_) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_);
    } else {
        device_.state().bindVertexBuffer(name_);
    }
}

uint32_t Buffer::bindForUpload() {
    // The index binding belongs to the vertex array, and this must not change any of ours.
    if (holdsIndices_) device_.state().bindVertexArray(0);
    bind();
    return holdsIndices_ ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
}

}  // namespace quadrille::gfx
