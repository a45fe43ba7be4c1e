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

// Where a mesh is, in the space of its layer's records. It is kept apart from the MeshInstance, and
// small, because this is all that a frame reads of each mesh of a crowd.
struct MeshPlace {
    // `local` is the sphere around what `world` places, and `scale` is the largest of `world`.
    [[gnu::always_inline]] void move(const glm::mat4& world, glm::vec4 local, float scale) {
        rows = rowsOf(world);
        sphere = times(world, simd::F32x4{local.x, local.y, local.z, 1});
        sphere[3] = local.w * scale;
    }

    glm::mat4 world() const {
        return glm::transpose(matrixOf(rows[0], rows[1], rows[2], simd::F32x4{0, 0, 0, 1}));
    }

    // In a view. `scale` is the largest of `space`.
    glm::vec4 sphereIn(const glm::mat4& space, float scale) const {
        simd::F32x4 point = sphere;
        point[3] = 1;
        point = times(space, point);
        point[3] = sphere[3] * scale;
        return std::bit_cast<glm::vec4>(point);
    }

    Rows rows;
    simd::F32x4 sphere;  // around it: the centre, and the radius as w
    simd::F32x4 color;   // premultiplied
};

// What a mesh shows.
struct MeshInstance {
    enum class Alpha : uint8_t { None, Some, Full };

    // Declared, so that a new one is not first filled with zeros, which in wasm is a slow call.
    MeshInstance() {}  // NOLINT(modernize-use-equals-default)

    gfx::ImageId image;
    Handle<MeshGeometry> geometry;
    Handle<Material> material;
    Slot subject = kNoSlot;  // whatever it was made for
    // A crowd is a run of instances that are `isLike` the first, which has their number here.
    uint32_t crowdSize = 1;
    BlendMode blend = BlendMode::Normal;
    Alpha alpha = Alpha::Full;  // of its colour
    bool isSkinned = false;
    bool isBillboard = false;
    bool isMirrored = false;  // by its place
    bool castsShadow = false;
    bool isWholeNode = false;  // so that its place is the node's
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
            return std::tuple(each.geometry, each.material, each.image, each.blend, each.alpha,
                              each.isMirrored, each.castsShadow);
        };
        return isWholeNode && other.isWholeNode && key(*this) == key(other);
    }

    // In a view, whose lens has these `axes`.
    glm::mat4 worldIn(const MeshPlace& place, const glm::mat4& space, const glm::mat4& axes) const {
        const glm::mat4 placed = times(space, place.world());
        if (!isBillboard) return placed;
        const glm::vec4 x = (axes[0] * turn.x + axes[1] * turn.y) * glm::length(xyz(placed[0]));
        const glm::vec4 y = (axes[1] * turn.x - axes[0] * turn.y) * glm::length(xyz(placed[1]));
        return {x * rect.z, y * rect.w, axes[2], placed[3] + x * rect.x + y * rect.y};
    }
};

// Some neighbours in a MeshList.
struct MeshSpan {
    size_t size() const { return instances.size(); }
    MeshSpan part(size_t first, size_t count) const {
        return {instances.subspan(first, count), places + first};
    }

    std::span<const MeshInstance> instances;
    const MeshPlace* places = nullptr;
};

struct MeshList {
    // `sphere` is around what `world` places. The result lasts until the next call.
    MeshInstance& add(const glm::mat4& world, glm::vec4 sphere, simd::F32x4 color) {
        MeshPlace place{.color = color};
        place.move(world, sphere, largestScale(world));
        places.push_back(place);
        MeshInstance& instance = instances.emplace_back();
        using enum MeshInstance::Alpha;
        instance.alpha = color[3] == 0 ? None : color[3] < 1 ? Some : Full;
        instance.isMirrored = mirrors(world);
        return instance;
    }
    MeshSpan all() const { return {instances, places.data()}; }

    std::vector<MeshInstance> instances;
    std::vector<MeshPlace> places;  // one for each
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
