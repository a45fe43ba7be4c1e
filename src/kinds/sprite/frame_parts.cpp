#include "kinds/sprite/frame_parts.h"

namespace quadrille {
namespace {

// Four corners, and one more for each cut.
struct Convex {
    std::array<glm::dvec2, 8> points{};
    uint32_t count = 0;

    void add(glm::dvec2 point) {
        if (count < points.size()) points[count++] = point;
    }
};

Convex cut(const Convex& shape, const HalfPlane& side) {
    Convex kept;
    for (uint32_t i = 0; i < shape.count; ++i) {
        const glm::dvec2 from = shape.points[i];
        const glm::dvec2 to = shape.points[(i + 1) % shape.count];
        const double a = glm::dot(side.normal, from) - side.limit;
        const double b = glm::dot(side.normal, to) - side.limit;
        if (a <= 0) kept.add(from);
        if (a * b < 0) kept.add(glm::mix(from, to, a / (a - b)));
    }
    return kept;
}

void addConvex(VertexData& data, Convex shape, std::span<const HalfPlane> sides,
               const Affine& place) {
    for (const HalfPlane& side : sides) shape = cut(shape, side);
    if (shape.count < 3) return;
    const uint32_t first = data.vertexCount();
    for (uint32_t i = 0; i < shape.count; ++i) {
        data.add(TexturedVertex{apply(place, shape.points[i]), shape.points[i]});
        if (i >= 2) data.addTriangle(first, first + i - 1, first + i);
    }
}

}  // namespace

void addFramePart(VertexData& data, const AssembledNode& node, std::span<const HalfPlane> sides,
                  const Affine& place) {
    const FrameLayout& frame = node.frame;
    const FramePolygon& polygon = frame.polygon;
    const auto uvOf = [&](glm::vec2 texel) { return frame.toSource(texel) / frame.sourceSize; };
    if (!frame.isPolygon()) {
        const auto [low, high] = drawnUvs(node);
        addConvex(data, {{{low, {high.x, low.y}, high, {low.x, high.y}}}, 4}, sides, place);
    } else if (sides.empty()) {
        const uint32_t first = data.vertexCount();
        for (const glm::vec2 texel : polygon.texels) {
            data.add(TexturedVertex{apply(place, uvOf(texel)), uvOf(texel)});
        }
        for (const uint16_t index : polygon.indices) data.indices.push_back(first + index);
    } else {
        for (size_t i = 0; i < polygon.indices.size(); i += 3) {
            Convex triangle;
            for (size_t k = i; k < i + 3; ++k)
                triangle.add(uvOf(polygon.texels[polygon.indices[k]]));
            addConvex(data, triangle, sides, place);
        }
    }
}

void addFramePart(VertexData& data, const AssembledNode& node, const Box& uvs,
                  const Affine& place) {
    const std::array<HalfPlane, 4> sides{
        {{{-1, 0}, -uvs.low.x}, {{0, -1}, -uvs.low.y}, {{1, 0}, uvs.high.x}, {{0, 1}, uvs.high.y}}};
    addFramePart(data, node, sides, place);
}

}  // namespace quadrille
