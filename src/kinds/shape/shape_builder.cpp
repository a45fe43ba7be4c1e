#include "kinds/shape/shape_builder.h"

#include "assembler/triangle_cutter.h"
#include "core/color.h"

namespace quadrille {
namespace {

TrianglePoint pointOf(const OutlineVertex& vertex, const Paint& paint, float thickness) {
    const glm::dvec2 span = paint.end - paint.start;
    const bool radial = paint.type == Paint::Type::Radial;
    glm::dvec2 slope(radial ? 1 / glm::length(span) : 0);
    if (paint.type == Paint::Type::Linear) slope = span / glm::dot(span, span);
    return {
        .point = vertex.point,
        .side = vertex.side,
        .kind = radial ? point_kind::kRadial : 0,
        .arriving = vertex.arriving,
        .leaving = vertex.leaving,
        .paint = (glm::dvec2(vertex.point) - paint.start) * slope,
        .paintSlope = slope,
        .thickness = glm::vec2(thickness),
    };
}

}  // namespace

void addTriangles(RenderData& data, std::span<const OutlineVertex> vertices,
                  std::span<const uint32_t> indices, const Paint& paint, float thickness) {
    VertexStyle style = paint.ramp->styleAt({0.5, 0.5});
    style.color = packColor(premultiply(unpackColor(paint.color)));

    std::vector<uint16_t> placed;
    splitTriangles(data, paint.ramp->image, indices, vertices.size(), placed,
                   [&](TriangleList& list, uint32_t index) {
                       list.points.push_back(pointOf(vertices[index], paint, thickness));
                       list.styles.push_back(style);
                       data.bounds.add(list.points.back().point);
                   });
}

}  // namespace quadrille
