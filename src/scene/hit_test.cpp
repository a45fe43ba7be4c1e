#include "scene/hit_test.h"

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

// The weights that mix three corners to x = y = 0, all times twice their signed area.
Vector weightsAtZero(Vector a, Vector b, Vector c) {
    return cross(Vector{a[0], b[0], c[0], 0}, Vector{a[1], b[1], c[1], 0});
}

// 1 or -1, by the way that the corners turn, if they are around zero. Otherwise 0.
int windingOf(Vector weights) {
    return int{simd::anyLane(weights > 0)} - int{simd::anyLane(weights < 0)};
}

}  // namespace

glm::dvec2 pointInPlane(const Affine& toTarget, glm::dvec2 point) {
    const std::optional<Affine> inverse = invert(toTarget);
    return inverse ? apply(*inverse, point) : glm::dvec2(kUnset);
}

glm::dvec2 pointInPlane(const Matrix& toTarget, glm::dvec2 point) {
    const Vector found = toTarget.unprojection() * std::bit_cast<Vector>(glm::vec4(point, 0, 1));
    return glm::dvec2(found[0], found[1]) / (found[3] > 0 ? found[3] : kUnset);
}

glm::dvec2 pointInNode(const WorldTransform& world, const Camera& camera, glm::dvec2 targetSize,
                       glm::dvec2 point) {
    if (camera.isFlat() && !world.isTilted) {
        return pointInPlane(concatenate(camera.toTarget(targetSize), world.flat), point);
    }
    const Lens lens = camera.lens(targetSize);
    return pointInPlane(lens.toTarget * (Matrix::from(translation(-lens.anchor)) * world.deep),
                        point);
}

bool covers(const Stores& stores, Slot slot, glm::dvec2 point) {
    const NodeBlock& b = stores.nodes.block(slot);
    const NodeKind kind = b.kind[slot];
    if (fillsView(b, slot)) return true;
    const bool hasTriangles = b.traits[slot].geometry() == Geometry::Triangles &&
                              kind != NodeKind::Label && kind != NodeKind::Fill &&
                              !stores.nodes.renderData(slot).format;
    if (!hasTriangles) return localBounds(stores, slot).contains({point, point});

    for (const Mesh& mesh : stores.nodes.renderData(slot).meshes.items()) {
        const auto corner = [&](size_t i) {
            return std::bit_cast<Vector>(
                glm::vec4(glm::dvec2(mesh.points[mesh.indices[i]].point) - point, 0, 0));
        };
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            if (windingOf(weightsAtZero(corner(i), corner(i + 1), corner(i + 2)))) return true;
        }
    }
    return false;
}

float depthOfHit(const MaterialStore& materials, const MeshInstance& part, const Matrix& toRay,
                 bool isMirrored) {
    float nearest = 2;
    const MeshGeometry& geometry = materials.geometries()[part.geometry];
    const MeshGeometry::Header& header = geometry.header();
    const MeshLook& look = materials.find(part.material)->look();
    if (header.topology != static_cast<uint32_t>(Topology::Triangles) ||
        look.shading == static_cast<float>(MeshLook::ShadowOnly))
        return nearest;

    const uint32_t* indices =
        geometry.body().data() + size_t{header.vertexCount} * MeshGeometry::kVertexWords;
    for (size_t i = 0; i + 2 < header.indexCount; i += 3) {
        Matrix corners;
        for (size_t k = 0; k < 3; ++k)
            corners[k] = toRay * posedVertex(geometry, part, indices[i + k]);
        const Vector weights = weightsAtZero(corners[0], corners[1], corners[2]);
        const int winding = windingOf(weights);
        if (winding == 0 || (look.isDoubleSided == 0 && (winding > 0) != isMirrored)) continue;
        const Vector hit = corners * weights * static_cast<float>(winding);
        if (std::abs(hit[2]) < hit[3]) nearest = std::min(nearest, hit[2] / hit[3]);
    }
    return nearest;
}

}  // namespace quadrille
