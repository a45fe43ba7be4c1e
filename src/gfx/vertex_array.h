// Vertex streams and their indices, bound as one. Attributes take shader locations in order, stream
// after stream.
#pragma once

#include <vector>

#include "gfx/buffer.h"

namespace quadrille::gfx {

class VertexArray final : public Resource {
public:
    // The buffers must outlive the array.
    VertexArray(Device& device, std::vector<VertexBuffer*> streams, IndexBuffer& indices);

    // The vertex buffers must have been reserved since the context was last lost.
    void bind();

private:
    void create();

    std::vector<VertexBuffer*> streams_;
    IndexBuffer& indices_;
};

}  // namespace quadrille::gfx
