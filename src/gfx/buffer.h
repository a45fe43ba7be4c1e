// GL buffers with a copy of their contents in memory. Callers edit ranges of the copy, and only
// those travel.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gfx/resource.h"
#include "gfx/vertex_format.h"

namespace quadrille::gfx {

class Buffer : public Resource {
public:
    // Grows to exactly `bytes` if it is smaller, keeping the contents.
    void grow(size_t bytes);

    // Items to write before the next call on this buffer. Ranges that are edited in rising order
    // travel together where that is cheaper.
    template <class T>
    std::span<T> edit(size_t first, size_t count) {
        markDirty(first * sizeof(T), count * sizeof(T));
        return {reinterpret_cast<T*>(bytes_.data()) + first, count};
    }

    // Brings the GL buffer up to date.
    void flush();
    // Only after flush(), which makes the GL buffer.
    void bind();

protected:
    Buffer(Device& device, bool holdsIndices)
        : Resource(device, Kind::Buffer), holdsIndices_(holdsIndices) {}

private:
    void markDirty(size_t offset, size_t size);
    uint32_t bindForUpload();

    std::vector<std::byte> bytes_;
    size_t uploadedSize_ = 0;
    size_t dirtyBegin_ = 0;
    size_t dirtyEnd_ = 0;
    bool holdsIndices_;
};

// Two types, because WebGL refuses to bind one buffer as both.
class VertexBuffer final : public Buffer {
public:
    VertexBuffer(Device& device, const VertexFormat& format)
        : Buffer(device, false), format_(format) {}

    const VertexFormat& format() const { return format_; }

private:
    VertexFormat format_;
};

// Indices are always 16 bits.
class IndexBuffer final : public Buffer {
public:
    explicit IndexBuffer(Device& device) : Buffer(device, true) {}
};

}  // namespace quadrille::gfx
