// Vertex streams, bound as one. Attributes take shader locations in order, stream
// after stream.
#pragma once

#include <vector>

#include "gfx/buffer.h"

namespace quadrille::gfx {

class VertexArray final : public Resource {
public:
    // The buffers must outlive the array.
    VertexArray(Device& device, std::vector<VertexBuffer*> streams);

    // The vertex buffers must have been reserved since the context was last lost.
    void bind(const IndexBuffer* indices);

private:
    void create();

    std::vector<VertexBuffer*> streams_;
    uint32_t indexSerial_ = 0;
};

}  // namespace quadrille::gfx
