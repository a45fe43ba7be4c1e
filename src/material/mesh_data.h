// What the scene tells the views of meshes and lights.
#pragma once

#include <span>
#include <vector>

#include "core/blend_mode.h"
#include "core/handle.h"
#include "core/matrix.h"
#include "core/topology.h"
#include "gfx/image_store.h"

namespace quadrille {

struct Material;

// As web/meshes/geometry.ts writes it. It never changes.
struct MeshGeometry {
    static constexpr uint32_t kVertexWords = 16;

    struct Header {
        std::array<float, 4> centre, halfSize;  // the w of the first is 1
        uint32_t vertexCount, indexCount, targetCount, topology;
    };

    // The header, the vertices, the indices, and for each vertex and morph target, two texels by
    // which its position and its normal move.
    std::vector<uint32_t> words;

    const Header& header() const { return *reinterpret_cast<const Header*>(words.data()); }
    Vector centre() const { return simd::load<Vector>(&header().centre); }
    Vector halfSize() const { return simd::load<Vector>(&header().halfSize); }
    std::span<const uint32_t> body() const { return std::span(words).subspan(sizeof(Header) / 4); }
};

// The floats of a material of the kind Surface. shaders/mesh.frag reads them too.
struct MeshLook {
    static constexpr uint32_t kMaps =
        5;  // colour, metal and roughness, normal, emissive, occlusion
    enum Shading : uint8_t { Lit, Unlit, ShadowOnly };
    enum Alpha : uint8_t { Opaque, Mask, Blend };

    std::array<float, 4> color;
    std::array<float, 3> emissive;
    float normalScale;
    float metallic, roughness, alphaCutoff, occlusion;
    float shading, alpha, isDoubleSided;
    // If it is 1, the second map has a specular colour and glossiness, not metal and roughness.
    float isSpecularGlossiness;
    // The share of red, green and blue that a non-metal mirrors head on, and of all at its edge.
    std::array<float, 4> specular{0.04F, 0.04F, 0.04F, 1};
    // For each map: a matrix for its coordinates; then their offset, their set, and 1 if there is
    // one.
    std::array<std::array<float, 8>, kMaps> maps;
};

struct MeshInstance {
    // In its layer's cells. For a billboard, the first three columns are in the plane that faces
    // the eye: its two sides, and the way from its position to its corner.
    Matrix world;
    Vector sphere{};  // around it: the centre, and the radius as w
    Vector color{};   // premultiplied
    // Of its node's texture: from 0 to 1 across it to its image, and the part of that which it has.
    Vector source{}, frame{};
    gfx::ImageId image;
    Handle<MeshGeometry> geometry;
    Handle<Material> material;
    // Four morph weights to a texel, and then three rows for each joint.
    std::span<const Vector> pose;
    BlendMode blend = BlendMode::Normal;
    bool isSkinned = false;
    bool isBillboard = false;
    bool castsShadow = false;
    Slot subject = kNoSlot;  // whatever it was made for

    // In a view. `scale` is the largest of `space`, and `axes` are the lens's.
    Vector sphereIn(const Matrix& space, float scale) const {
        Vector centre = sphere;
        centre[3] = 1;
        centre = space * centre;
        centre[3] = sphere[3] * scale;
        return centre;
    }
    Matrix worldIn(const Matrix& space, float scale, const Matrix& axes) const {
        const Matrix placed = (isBillboard ? axes : space) * world;
        if (!isBillboard) return placed;
        return {
            {placed[0] * scale, placed[1] * scale, axes[2], placed[2] * scale + space * world[3]}};
    }
};

// As web/meshes/light.ts writes it. Colours are linear.
struct Light {
    enum Type : uint8_t { Ambient, Directional, Point, Spot };

    std::array<float, 4> direction{};
    std::array<float, 3> color{};
    float innerCosine = 0;
    float outerCosine = 0, inverseRange = 0, type = 0, castsShadows = 0;
};

struct LightInstance {
    Vector position, direction;  // in the world
    Light light;
    uint32_t mask;
};

}  // namespace quadrille
