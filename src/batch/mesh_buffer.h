// The vertices that one chunk's nodes have in one format of the user's. A user's shader reads real
// attributes, so these cannot come from the tables. A second stream gives each vertex its entry.
#pragma once

#include "forward/model.h"
#include "scene/render_data.h"

namespace quadrille {

class MeshBuffer {
public:
    MeshBuffer(gfx::Device& device, const gfx::NamedFormat& format);

    const gfx::NamedFormat* format() const { return format_; }
    bool hasRoomFor(const TriangleList& list) const {
        return vertexCount_ + list.vertexCount <= TriangleList::kMaxVertices;
    }

    // Packing: reset, add in draw order, and upload. Only what then differs is uploaded.
    void reset();
    InputAssembler add(const TriangleList& list, uint32_t entry);
    void upload();

private:
    // A buffer with a copy in memory.
    struct Stream {
        Stream(gfx::Device& device, const gfx::VertexFormat& layout) : buffer(device, layout) {}
        void write(size_t offset, std::span<const std::byte> given);
        void upload(uint32_t vertices);

        gfx::VertexBuffer buffer;
        std::vector<std::byte> bytes;
        size_t editedFirst = SIZE_MAX;
        size_t editedEnd = 0;
    };

    const gfx::NamedFormat* format_;
    Stream entries_;
    Stream vertices_;
    gfx::IndexBuffer indexBuffer_;
    gfx::VertexArray array_;
    uint32_t vertexCount_ = 0;
    std::vector<uint16_t> indices_;
    std::vector<uint16_t> uploadedIndices_;
    std::vector<uint32_t> scratch_;
};

}  // namespace quadrille
