// GL buffers. There are two types because WebGL refuses to bind one buffer as both.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gfx/resource.h"
#include "gfx/vertex_format.h"

namespace quadrille::gfx {

// Both are STATIC_DRAW, since Direct3D copies a DYNAMIC_DRAW buffer again for every draw. Upload to
// one at most once in a frame, since Metal copies the whole buffer each time.
class VertexBuffer final : public Resource {
public:
    VertexBuffer(Device& device, const VertexFormat& format)
        : Resource(device, Kind::Buffer), format_(format) {}

    // Makes room. True means that the buffer is blank, because it is new, has grown or was lost,
    // and that every vertex must be written again.
    [[nodiscard]] bool reserve(size_t vertices);
    void upload(size_t offset, std::span<const std::byte> bytes);
    void bind();

    size_t capacity() const { return capacity_; }
    const VertexFormat& format() const { return format_; }

private:
    VertexFormat format_;
    size_t capacity_ = 0;
};

// Indices travel whole. They are 16 bits, but for those of instanced draws, which are 32.
class IndexBuffer final : public Resource {
public:
    explicit IndexBuffer(Device& device) : Resource(device, Kind::Buffer) {}

    void replace(std::span<const uint16_t> indices) { replace(std::as_bytes(indices)); }
    void replace(std::span<const std::byte> indices);
    // False before the first replace, and after a lost context.
    bool isCurrent() const { return name_ != 0; }
    // Binds it to the current vertex array.
    void bind() const;
    // Tells it from any other buffer, even one that had its address or its GL name.
    uint32_t serial() const { return serial_; }

private:
    uint32_t serial_ = 0;
};

}  // namespace quadrille::gfx
