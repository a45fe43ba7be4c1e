// The GL side of one Primitive.
#pragma once

#include "assembler/steps.h"
#include "forward/model.h"
#include "kinds/primitive/primitive.h"

namespace quadrille {

inline constexpr gfx::VertexFormat kPrimitiveFormat{gfx::kFloat2, gfx::kUnitBytes4};
static_assert(kPrimitiveFormat.stride() == sizeof(PrimitiveVertex));

class PrimitiveBuffer final : public NodeState {
public:
    explicit PrimitiveBuffer(gfx::Device& device)
        : buffer_(device, kPrimitiveFormat), indices_(device), vertices_(device, {&buffer_}) {}

    // Uploads it, unless that is what the buffers hold already.
    InputAssembler prepare(const Primitive& primitive) {
        if (primitive.vertices.empty()) return {};
        const bool blank = buffer_.reserve(std::bit_ceil(primitive.vertices.size()));
        const bool indexed = !primitive.indices.empty();
        if (std::exchange(revision_, primitive.revision) != primitive.revision || blank) {
            buffer_.upload(0, std::as_bytes(std::span(primitive.vertices)));
            if (indexed) indices_.replace(primitive.indices);
        }
        const size_t count = indexed ? primitive.indices.size() : primitive.vertices.size();
        return {&vertices_, indexed ? &indices_ : nullptr, primitive.topology, 0,
                static_cast<uint32_t>(count)};
    }

private:
    gfx::VertexBuffer buffer_;
    gfx::IndexBuffer indices_;
    gfx::VertexArray vertices_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille
