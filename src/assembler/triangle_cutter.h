// Turns VertexData into lists that each have 16-bit indices, and sample within one rectangle.
#pragma once

#include "assembler/vertex_data.h"
#include "material/frame_store.h"
#include "scene/render_data.h"

namespace quadrille {

// The same triangles in the same order, two at a time where they share an edge.
void appendPatches(std::span<const uint16_t> indices, std::vector<glm::u16vec4>& patches);

class TriangleCutter {
public:
    enum class Result : uint8_t {
        BadIndex,      // there are then no lists
        SameEntries,   // only the vertices differ from the last time
        OtherEntries,  // its chunk must be packed again
    };

    Result cut(const VertexData& source, const SpriteFrame& frame, RenderData& data);

private:
    // Gives a list the triangles from index `next` on, until it is full or their part ends, and
    // leaves their vertices in `bytes_`. Returns the index at which it stopped.
    size_t takeTriangles(const VertexData& source, const SpriteFrame& frame, size_t next,
                         TriangleList& list);

    std::vector<uint16_t> placed_;
    std::vector<std::byte> bytes_;
};

}  // namespace quadrille
