// What a VertexBuilder writes: any number of vertices in one format, and their triangles.
#pragma once

#include <cstring>
#include <vector>

#include "core/affine.h"
#include "material/draw_state.h"

namespace quadrille {

// The standard format, which batches with sprites.
struct TexturedVertex {
    glm::vec2 position{};         // in the node's space
    glm::vec2 uv{};               // 0 to 1 across the untrimmed frame, however it was packed
    uint32_t color = UINT32_MAX;  // RGBA with red in the low byte, not premultiplied
};

struct VertexData {
    // The triangles before index `end` sample only within these UVs.
    struct Part {
        uint32_t end;
        Box uvs;
    };

    const gfx::NamedFormat* format = nullptr;  // from MaterialStore::intern; null for the standard
    std::vector<std::byte> bytes;
    std::vector<uint32_t> indices;
    std::vector<Part> parts;
    // They take positions of the standard format to the node's space.
    glm::vec2 scale{1}, offset{0};

    size_t stride() const { return format ? format->layout.stride() : sizeof(TexturedVertex); }
    uint32_t vertexCount() const {
        // A constant divisor is several times quicker.
        return format ? bytes.size() / stride() : bytes.size() / sizeof(TexturedVertex);
    }
    // Of the format's `position`, if it has one of floats.
    Box bounds() const;

    VertexData& clear() {
        bytes.clear();
        indices.clear();
        parts.clear();
        return *this;
    }

    // The type must have the format's layout.
    template <class Vertex>
    void add(const Vertex& vertex) {
        assert(sizeof vertex == stride());
        bytes.resize(bytes.size() + sizeof vertex);
        std::memcpy(&bytes[bytes.size() - sizeof vertex], &vertex, sizeof vertex);
    }
    // Makes it this many vertices of the standard format, and leaves the indices as they are.
    std::span<TexturedVertex> resize(size_t count) {
        bytes.resize(count * sizeof(TexturedVertex));
        return vertices<TexturedVertex>();
    }
    template <class Vertex>
    std::span<const Vertex> vertices() const {
        return {reinterpret_cast<const Vertex*>(bytes.data()), vertexCount()};
    }
    template <class Vertex>
    std::span<Vertex> vertices() {
        return {reinterpret_cast<Vertex*>(bytes.data()), vertexCount()};
    }

    void addTriangle(uint32_t a, uint32_t b, uint32_t c) {
        for (const uint32_t index : {a, b, c}) indices.push_back(index);
    }
};

}  // namespace quadrille
