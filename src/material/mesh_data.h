// What the scene tells the views of meshes and lights.
#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "core/blend_mode.h"
#include "core/handle.h"
#include "core/space.h"
#include "core/topology.h"
#include "gfx/image_store.h"

namespace quadrille {

struct Material;

// As web/kinds/mesh/geometry.ts writes it. It never changes.
struct MeshGeometry {
    static constexpr uint32_t kVertexWords = 16;

    struct Header {
        glm::vec4 centre, halfSize;  // the w of the first is 1
        uint32_t vertexCount, indexCount, targetCount, topology;
    };

    // The header, the vertices, the indices, and for each vertex and morph target, two texels by
    // which its position and its normal move.
    std::vector<uint32_t> words;

    const Header& header() const { return *reinterpret_cast<const Header*>(words.data()); }
    std::span<const uint32_t> body() const { return std::span(words).subspan(sizeof(Header) / 4); }
    // Around it: the centre, and the radius as w.
    glm::vec4 sphere() const { return {xyz(header().centre), glm::length(xyz(header().halfSize))}; }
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

// All that a crowd's frame reads of one is in its first two cache lines.
struct alignas(64) MeshInstance {
    // Declared, so that a new one is not first filled with zeros, which in wasm is a slow call.
    MeshInstance() {}  // NOLINT(modernize-use-equals-default)

    glm::mat4 world{1.0F};  // in the space of its layer's records
    glm::vec4 sphere{};     // around it: the centre, and the radius as w
    glm::vec4 color{};      // premultiplied
    gfx::ImageId image;
    Handle<MeshGeometry> geometry;
    Handle<Material> material;
    Slot subject = kNoSlot;  // whatever it was made for
    // A crowd is a run of instances that are `isLike` the first, which has their number here.
    uint32_t crowdSize = 1;
    BlendMode blend = BlendMode::Normal;
    bool isSkinned = false;
    bool isBillboard = false;
    bool isMirrored = false;  // by its `world`
    bool castsShadow = false;
    bool isWholeNode = false;  // so that its `world` is the node's
    // Of its node's texture: from 0 to 1 across it to its image, and the part of that which it has.
    glm::vec4 source{}, frame{};
    // Four morph weights to a texel, and then three rows for each joint.
    std::span<const glm::vec4> pose;
    // For a billboard, in the plane that faces the eye: its corner and size before scaling, and the
    // cosine and sine of its turn.
    glm::vec4 rect{};
    glm::vec2 turn{};

    // Whether any view would put the two in one draw.
    bool isLike(const MeshInstance& other) const {
        const auto key = [](const MeshInstance& each) {
            return std::tuple(each.geometry, each.material, each.image, each.blend, each.isMirrored,
                              each.castsShadow, each.color[3] == 0, each.color[3] == 1);
        };
        return isWholeNode && other.isWholeNode && key(*this) == key(other);
    }

    // `local` is that of its geometry, and `scale` is the largest of its `world`.
    [[gnu::always_inline]] void fitSphere(glm::vec4 local, float scale) {
        simd::F32x4 placed = times(world, simd::F32x4{local.x, local.y, local.z, 1});
        placed[3] = local.w * scale;
        simd::store(&sphere, placed);
    }
    void fitSphere(glm::vec4 local) { fitSphere(local, largestScale(world)); }

    // In a view. `scale` is the largest of `space`, and `axes` are the lens's.
    glm::vec4 sphereIn(const glm::mat4& space, float scale) const {
        auto point = simd::load<simd::F32x4>(&sphere);
        point[3] = 1;
        point = times(space, point);
        point[3] = sphere.w * scale;
        return std::bit_cast<glm::vec4>(point);
    }
    [[gnu::always_inline]] glm::mat4 worldIn(const glm::mat4& space, const glm::mat4& axes) const {
        const glm::mat4 placed = times(space, world);
        return isBillboard ? facing(placed, axes) : placed;
    }
    glm::mat4 facing(const glm::mat4& placed, const glm::mat4& axes) const {
        const glm::vec4 x = (axes[0] * turn.x + axes[1] * turn.y) * glm::length(xyz(placed[0]));
        const glm::vec4 y = (axes[1] * turn.x - axes[0] * turn.y) * glm::length(xyz(placed[1]));
        return {x * rect.z, y * rect.w, axes[2], placed[3] + x * rect.x + y * rect.y};
    }
};

// As web/kinds/mesh/light.ts writes it. Colours are linear.
struct Light {
    enum Type : uint8_t { Ambient, Directional, Point, Spot };

    glm::vec4 direction{};
    glm::vec3 color{};
    float innerCosine = 0;
    float outerCosine = 0, inverseRange = 0, type = 0, castsShadows = 0;
};

struct LightInstance {
    glm::vec4 position, direction;  // in the world
    Light light;
    uint32_t mask;
};

}  // namespace quadrille
