#include "scene/node_space.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

using namespace simd;

// cos a, sin a, -sin b, cos b
Vector turns(double a, double b) {
    return a == 0 && b == 0 ? Vector{1, 0, 0, 1} : rotationColumns(rotationPhases(F64x2{a, b}));
}

// It keeps the size that its ancestors give it, and only its own turn.
void faceEye(const NodeBlock& b, Slot slot, const SpriteFrame& frame, MeshInstance& instance) {
    const Rect rect = spriteRect(b, slot, frame.layout);
    const glm::dvec2 sizes(lengthOf(instance.world[0]), lengthOf(instance.world[1]));
    const glm::dvec2 scale = sizes * glm::sign(b.scale[slot]);
    const Vector turn = turns(b.pose[slot].rotation, b.pose[slot].rotation);
    const Affine turned(turn[0], turn[1], turn[2], turn[3], 0, 0);
    Matrix sides =
        Matrix::from(concatenate(turned, scaleAndMove(rect.size * scale, rect.position * scale)));
    sides[2] = sides[3];
    sides[2][3] = 0;
    instance.sphere = sides[3] = instance.world[3];
    instance.sphere[3] = lengthOf(sides[0]) + lengthOf(sides[1]) + lengthOf(sides[2]);
    instance.world = sides;
    instance.isBillboard = true;
}

}  // namespace

Matrix localMatrix(const NodeBlock& b, Slot slot, const Affine& parent, float parentScaleZ) {
    const Depth depth = b.depthOf(slot);
    const Vector roll = turns(b.pose[slot].rotation, b.pose[slot].rotation);
    const Affine placed(roll[0], roll[1], roll[2], roll[3], b.position[slot].x, b.position[slot].y);
    Matrix outer = Matrix::from(concatenate(parent, placed), parentScaleZ);
    outer[3][2] = static_cast<float>(depth.z) * parentScaleZ;

    // The axes after rotationY and rotationX.
    const Vector tilt = turns(depth.rotationX, depth.rotationY);
    const Vector y{0, tilt[0], tilt[1], 0};
    const Vector ahead{0, -tilt[1], tilt[0], 0};
    const Vector x = Vector{tilt[3], 0, 0, 0} + ahead * tilt[2];
    const Vector z = Vector{-tilt[2], 0, 0, 0} + ahead * tilt[3];
    const Vector skew = turns(b.skew[slot].y, -b.skew[slot].x);
    const glm::vec2 scale = b.scale[slot];
    return outer * Matrix{{(x * skew[0] + y * skew[1]) * scale.x,
                           (x * skew[2] + y * skew[3]) * scale.y,
                           z * b.scaleZ[slot],
                           {0, 0, 0, 1}}};
}

Matrix worldMatrix(const NodeStore& nodes, Slot slot) {
    Matrix world;
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        world = localMatrix(nodes.block(slot), slot) * world;
    }
    return world;
}

void addInstances(const Stores& stores, Slot slot, const Matrix& world,
                  std::vector<MeshInstance>& instances) {
    const NodeBlock& b = stores.nodes.block(slot);
    const auto& solid = stores.nodes.data<Solid>(slot);
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    MeshInstance whole{
        .world = world,
        .color = unpackBytes(b.color[slot]),
        .geometry = solid.geometry,
        .material = solid.material,
        .blend = b.blend[slot],
        .castsShadow = solid.castsShadow,
        .subject = slot,
    };
    if (frame) {
        const auto size = glm::vec2(stores.frames.images().find(frame->image)->size);
        const Vector texel = 1.0F / Vector{size.x, size.y, size.x, size.y};
        const glm::dvec2 corner = frame->layout.origin + frame->offset;
        whole.image = frame->image;
        whole.source = std::bit_cast<Vector>(frame->untrimmedInImage()) * texel;
        whole.frame =
            std::bit_cast<Vector>(glm::vec4(corner, corner + frame->layout.storedSize())) * texel;
    }
    if (b.kind[slot] == NodeKind::Billboard) {
        if (!frame) return;
        faceEye(b, slot, *frame, instances.emplace_back(whole));
        return;
    }

    const size_t first = instances.size();
    const SlotPool<MeshGeometry>& geometries = stores.materials.geometries();
    if (solid.source) {
        solid.source->addParts(whole, geometries, instances);
    } else if (geometries.find(solid.geometry)) {
        instances.push_back(whole);
    }
    for (MeshInstance& part : std::span(instances).subspan(first)) {
        if (part.isSkinned) continue;
        const MeshGeometry& geometry = geometries[part.geometry];
        part.sphere = part.world * geometry.centre();
        part.sphere[3] = lengthOf(geometry.halfSize()) * part.world.largestScale();
    }
}

Vector posedVertex(const MeshGeometry& geometry, const MeshInstance& part, size_t index) {
    const uint32_t* vertex = &geometry.body()[index * MeshGeometry::kVertexWords];
    auto point = load<Vector>(vertex);
    point[3] = 1;
    if (!part.isSkinned) return point;
    const std::span joints = part.pose.subspan((geometry.header().targetCount + 3) / 4);
    const auto bones = load<std::array<uint16_t, 8>>(vertex + 12);
    Vector skinned{};
    for (size_t k = 0; k < 4; ++k) {
        const Vector* rows = &joints[size_t{3} * bones[k]];
        const Matrix joint{{rows[0], rows[1], rows[2], {0, 0, 0, 1}}};
        skinned += joint.transposed() * point * (static_cast<float>(bones[4 + k]) / 65535);
    }
    return skinned;
}

std::array<Vector, 2> boxOfInstances(const Stores& stores, Slot slot, const Matrix& world) {
    std::vector<MeshInstance> parts;
    addInstances(stores, slot, world, parts);
    Vector low = Vector{} + std::numeric_limits<float>::infinity();
    Vector negatedHigh = low;
    for (const MeshInstance& part : parts) {
        const MeshGeometry& geometry = stores.materials.geometries()[part.geometry];
        for (size_t i = 0; i < geometry.header().vertexCount; ++i) {
            Vector point = part.world * posedVertex(geometry, part, i);
            if (part.isBillboard) point += part.world[2];
            low = minimum(low, point);
            negatedHigh = minimum(negatedHigh, -point);
        }
    }
    return {low, -negatedHigh};
}

}  // namespace quadrille
