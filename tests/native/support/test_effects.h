// Small effects and an assembler with its own format, written as a user of the C++ would write
// them.
#pragma once

#include "assembler/vertex_builder.h"
#include "material/effect_builder.h"
#include "material/material_store.h"

namespace quadrille::test {

struct ColoredVertex {
    glm::vec2 position;
    glm::u8vec4 color;
};

inline const gfx::NamedFormat* coloredFormat(MaterialStore& materials) {
    return materials.intern(
        gfx::NamedFormat().add("position", gfx::kFloat2).add("color", gfx::kUnitBytes4));
}

// Whole shaders that draw a ColoredVertex.
inline PassSource coloredPass(PassState state = {}) {
    return {
        .vertex =
            "Q_INPUT vec2 position; in vec4 color; out vec4 passed;"
            "void main() { passed = color; gl_Position = project(position); }",
        .fragment = "in vec4 passed; out vec4 result; void main() { result = passed; }",
        .output = "result",
        .readsPosition = true,
        .state = state,
    };
}

// A convex outline of one premultiplied colour.
class Fan final : public VertexBuilder {
public:
    Fan(const gfx::NamedFormat* format, std::vector<glm::dvec2> outline, glm::u8vec4 color)
        : format_(format), outline_(std::move(outline)), color_(color) {}

    void updateRenderData(const AssembledNode&, VertexData& data) override {
        data.clear();
        data.format = format_;
        for (const glm::dvec2 corner : outline_) data.add(ColoredVertex{corner, color_});
        for (uint32_t i = 2; i < outline_.size(); ++i) data.addTriangle(0, i - 1, i);
    }

private:
    const gfx::NamedFormat* format_;
    std::vector<glm::dvec2> outline_;
    glm::u8vec4 color_;
};

// As JavaScript's setAttribute writes them.
inline void writeValues(NodeStore& nodes, NodeId node, std::initializer_list<float> values) {
    Column<float>* column = nodes.block(node.slot()).extras->values.data();
    for (const float value : values) (*column++)[node.slot()] = value;
    nodes.markDirty(node.slot(), dirty::kValues);
}

}  // namespace quadrille::test
