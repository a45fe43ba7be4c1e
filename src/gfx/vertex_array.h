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

    void setIndices(IndexBuffer& indices);
    // Also brings every buffer up to date.
    void bind();

private:
    void create();

    std::vector<VertexBuffer*> streams_;
    IndexBuffer* indices_;
    bool indicesBound_ = false;
};

}  // namespace quadrille::gfx
