#include "assembler/shape_builder.h"

#include "core/color.h"

namespace quadrille {
namespace {

MeshPoint pointOf(const OutlineVertex& vertex, const Paint& paint, float thickness) {
    const glm::dvec2 span = paint.end - paint.start;
    const bool radial = paint.type == Paint::Type::Radial;
    glm::dvec2 slope(radial ? 1 / glm::length(span) : 0);
    if (paint.type == Paint::Type::Linear) slope = span / glm::dot(span, span);
    return {
        .point = vertex.point,
        .side = vertex.side,
        .isRadial = radial ? 1.0F : 0.0F,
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

    const std::span meshes = data.meshes.items();
    Mesh* mesh =
        !meshes.empty() && meshes.back().image == paint.ramp->image ? &meshes.back() : nullptr;
    // Where each vertex went in the current mesh. One that two meshes need is copied to both.
    constexpr uint16_t kAbsent = UINT16_MAX;
    std::vector<uint16_t> placed(vertices.size(), kAbsent);

    for (size_t i = 0; i < indices.size(); ++i) {
        if (i % 3 == 0 && (!mesh || mesh->points.size() + 3 > Mesh::kMaxVertices)) {
            mesh = &data.addMesh(paint.ramp->image);
            std::ranges::fill(placed, kAbsent);
        }
        uint16_t& index = placed[indices[i]];
        if (index == kAbsent) {
            index = static_cast<uint16_t>(mesh->points.size());
            mesh->points.push_back(pointOf(vertices[indices[i]], paint, thickness));
            mesh->styles.push_back(style);
            data.bounds.add(mesh->points.back().point);
        }
        mesh->indices.push_back(index);
    }
}

}  // namespace quadrille
