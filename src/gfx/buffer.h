// GL buffers. There are two types because WebGL refuses to bind one buffer as both.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gfx/resource.h"
#include "gfx/vertex_format.h"

namespace quadrille::gfx {

// Vertices live only on the GPU. They can be computed again as fast as they could be copied, and a
// copy would be a quarter of a sprite's memory and would push its columns out of the cache.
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

// Gathers writes that follow on from each other into one upload, in memory that stays in the cache.
class VertexUploader {
public:
    // A write of more than this is worth cutting up.
    static constexpr size_t kBatchBytes = size_t{512} * 1024;

    // Vertices to fill before the next call.
    template <class Vertex>
    std::span<Vertex> write(VertexBuffer& buffer, size_t first, size_t count) {
        std::byte* bytes = claim(buffer, first * sizeof(Vertex), count * sizeof(Vertex));
        return {reinterpret_cast<Vertex*>(bytes), count};
    }
    // The same, for a format that is known only at run time.
    std::span<std::byte> writeBytes(VertexBuffer& buffer, size_t first, size_t count) {
        const size_t stride = buffer.format().stride();
        return {claim(buffer, first * stride, count * stride), count * stride};
    }
    void flush();

private:
    std::byte* claim(VertexBuffer& buffer, size_t offset, size_t size);

    std::vector<std::byte> bytes_ = std::vector<std::byte>(kBatchBytes);
    VertexBuffer* target_ = nullptr;
    size_t offset_ = 0;
    size_t size_ = 0;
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
