#include "kinds/mesh/mesh_renderer.h"

#include <embedded_shaders.h>

#include <numeric>

#include "core/reserve.h"

namespace quadrille {
namespace {

using namespace simd;

// Three rows, the colour, the source, the frame, and the place of its pose. See shaders/mesh.vert.
constexpr uint32_t kInstanceTexels = 7;
// In a list with no textures and no poses, each ends at its colour.
constexpr uint32_t kPlainTexels = 4;

// In the flags of a Crowd.
constexpr uint32_t kMirrored = 1;

// The bits of Q_MESH.
constexpr uint32_t kSkin = 1, kMorph = 2, kLights = 4, kShadows = 8, kCasts = 16, kTexture = 32,
                   kColorMap = 64, kMask = 128, kOneLamp = 256, kFacesEye = 512;

const Pass& meshPass() {
    using namespace shaders;
    static const Pass pass{std::string("#define Q_PASSED out\n") + pixel_grid_glsl + table_glsl +
                               mesh_glsl + mesh_vert,
                           std::string("#define Q_VERTEX 0\n#define Q_PASSED in\n") + images_glsl +
                               area_glsl + mesh_glsl + mesh_frag};
    return pass;
}

// The six sides of what a projection shows. Inside, a point's dot product with each is above zero.
class Frustum {
public:
    Frustum() = default;
    explicit Frustum(const glm::mat4& toClip) {
        const glm::mat4 rows = glm::transpose(toClip);
        for (int i = 0; i < 8; ++i) {
            // The last two only fill their vectors.
            const glm::vec4 plane = rows[3] + (i % 2 ? 1.0F : -1.0F) * rows[i / 2 % 3];
            const glm::vec4 unit = plane / glm::length(xyz(plane));
            for (int part = 0; part < 4; ++part) planes_[i / 4][part][i % 4] = unit[part];
        }
    }

    bool meets(F32x4 sphere) const {
        const auto distances = [&](const glm::mat4& planes) {
            return (columnOf(planes, 0) * sphere[0] + columnOf(planes, 1) * sphere[1]) +
                   (columnOf(planes, 2) * sphere[2] + columnOf(planes, 3));
        };
        return !anyLane(minimum(distances(planes_[0]), distances(planes_[1])) < -sphere[3]);
    }

private:
    std::array<glm::mat4, 2> planes_{};  // one to a row
};

}  // namespace

MeshRenderer::MeshRenderer(gfx::Device& device, const MaterialStore& materials,
                           ProgramCache& programs, Backdrop& backdrop)
    : device_(device),
      materials_(materials),
      programs_(programs),
      backdrop_(backdrop),
      buffers_(device, materials.geometries()),
      table_(device),
      shadows_(device, {}) {}

void MeshRenderer::place(const MeshRun& run) {
    const float scale = largestScale(run.space);
    const bool isInMirror = mirrors(run.space);
    for (size_t at = 0; at < run.meshes.size(); at += run.meshes.instances[at].crowdSize) {
        const MeshInstance& first = run.meshes.instances[at];
        const Material* material = materials_.find(first.material);
        if (!material || first.alpha == MeshInstance::Alpha::None) continue;
        const bool blends = material->look().alpha == static_cast<float>(MeshLook::Blend);
        const bool isMirrored =
            first.isBillboard
                ? mirrors(first.worldIn(run.meshes.places[at], run.space, view_->lens->axes))
                : first.isMirrored != isInMirror;
        const uint32_t flags = static_cast<uint32_t>(first.blend) * 4 +
                               (isMirrored ? kMirrored : 0) + (first.isSkinned ? 2 : 0);
        crowds_.push_back({
            .state = {first.geometry.bits, first.material.bits, first.image.bits, flags},
            .meshes = run.meshes.part(at, first.crowdSize),
            .space = &run.space,
            .scale = scale,
            .isTransparent = blends || first.alpha == MeshInstance::Alpha::Some ||
                             first.blend != BlendMode::Normal,
        });
    }
}

bool MeshRenderer::prepare(std::span<const MeshRun> runs, const View& view) {
    view_ = &view;
    // At worst each instance is a crowd, and that must not allocate in a later frame.
    size_t most = 0;
    for (const MeshRun& run : runs) most += run.meshes.size();
    reserveAtLeast(crowds_, most);
    reserveAtLeast(list_, most);
    reserveAtLeast(order_, most);
    crowds_.clear();
    for (const MeshRun& run : runs) place(run);

    const auto casts = [](const LightInstance& each) { return each.light.castsShadows != 0; };
    const bool hasShadows = has(Stage::ShadowCast) && std::ranges::any_of(view.lights, casts);
    lighting_.emplace(view, hasShadows ? listCasters() : glm::vec4(0));
    if (lighting_->isOverfull) device_.reportOnce({Status::TooManyLights});
    if (lighting_->shadowCount > 0) castShadows();
    return lighting_->shadowCount > 0;
}

glm::vec4 MeshRenderer::listCasters() {
    list_.clear();
    for (const Crowd& crowd : crowds_) {
        if (crowd.first().castsShadow) list_.push_back(crowd);
    }
    const auto forEachSphere = [this](auto visit) {
        for (const Crowd& crowd : list_) {
            for (size_t at = 0; at < crowd.meshes.size(); ++at) visit(crowd.sphereAt(at));
        }
    };
    glm::vec3 low(std::numeric_limits<float>::infinity());
    glm::vec3 high = -low;
    forEachSphere([&](glm::vec4 sphere) {
        low = glm::min(low, xyz(sphere) - sphere.w);
        high = glm::max(high, xyz(sphere) + sphere.w);
    });
    glm::vec4 around((low + high) / 2.0F, 0);
    forEachSphere([&](glm::vec4 sphere) {
        around.w = std::max(around.w, glm::distance(xyz(sphere), xyz(around)) + sphere.w);
    });
    return around;
}

void MeshRenderer::castShadows() {
    const auto count = static_cast<int>(lighting_->shadowCount);
    // It only grows, or views with different numbers of lights would make it afresh in turn.
    const glm::ivec2 size(std::max(count * kShadowSize, shadows_.size().x), kShadowSize);
    device_.divert(&shadows_, size);
    device_.clearColor(glm::vec4(1));
    device_.clearDepth();
    const double share = static_cast<double>(kShadowSize) / size.x;
    for (int i = 0; i < count; ++i) {
        const glm::mat4 toPart = toMatrix(scaleAndMove({share, 1}, {share * (2 * i + 1) - 1, 0}));
        drawList(false, toPart * lighting_->shadows[i],
                 {{i * kShadowSize, 0, kShadowSize, kShadowSize}}, true);
    }
}

void MeshRenderer::draw(const gfx::Coverage& coverage) {
    const Box& shown = view_->viewport;
    const Affine toViewport =
        scaleAndMove(2.0 / shown.size(), -2.0 * shown.centre() / shown.size());
    const glm::mat4 toShown = toMatrix(toViewport) * view_->lens->toTarget;
    const glm::mat4* space = nullptr;
    Frustum frustum;  // in that space
    const glm::mat4 toClip = toMatrix(view_->pixelsToClip()) * view_->lens->toTarget;
    device_.clearDepth();
    for (const bool isTransparent : {false, true}) {
        if (!has(isTransparent ? Stage::Transparent : Stage::Opaque)) continue;
        list_.clear();
        for (const Crowd& crowd : crowds_) {
            if (crowd.isTransparent != isTransparent) continue;
            if (std::exchange(space, crowd.space) != crowd.space)
                frustum = Frustum(times(toShown, *space));
            const MeshSpan all = crowd.meshes;
            const auto isSeen = [&](size_t at) { return frustum.meets(all.places[at].sphere); };
            for (size_t first = 0, end = 1; first < all.size(); first = end++) {
                if (!isSeen(first)) continue;
                // Each transparent mesh is sorted by itself.
                while (!isTransparent && end < all.size() && isSeen(end)) ++end;
                list_.emplace_back(crowd).meshes = all.part(first, end - first);
            }
        }
        drawList(isTransparent, toClip, coverage, false);
    }
}

void MeshRenderer::drawList(bool byDepth, const glm::mat4& toClip, const gfx::Coverage& coverage,
                            bool isShadow) {
    if (list_.empty()) return;
    sortList(byDepth);
    if (!writeTable()) return;

    const gfx::DepthState depth{gfx::Comparison::LessOrEqual, !byDepth};
    for (uint32_t at = 0, first = 0, end = 0; at < order_.size(); first = end) {
        const Crowd& like = list_[order_[at]];
        for (; at < order_.size() && allLanes(list_[order_[at]].state == like.state); ++at)
            end += list_[order_[at]].meshes.size();
        drawBatch(like, first, end - first, toClip,
                  {.tables = {&table_}, .depth = depth, .coverage = coverage}, isShadow);
    }
}

// Two meshes that happen to share a key cost draws, and are never taken for each other.
void MeshRenderer::sortList(bool byDepth) {
    order_.resize(list_.size());
    std::iota(order_.begin(), order_.end(), 0);
    const auto isLikeFirst = [this](const Crowd& each) {
        return allLanes(each.state == list_[0].state);
    };
    if (!byDepth && std::ranges::all_of(list_, isLikeFirst)) return;
    sorter_.sort(order_, [&](uint32_t i) -> double {
        const Crowd& crowd = list_[i];
        if (byDepth) {
            const float depth = glm::dot(xyz(crowd.sphereAt(0)), xyz(view_->lens->axes[2]));
            return std::isnan(depth) ? 0 : -depth;
        }
        const U32x4 slots = crowd.state & (kSlotCount - 1);
        const uint32_t key = (slots[0] * 251 + slots[1]) * 61 + slots[2];
        return (2 * key + (crowd.state[3] & kMirrored)) & 0xFFFFFFU;
    });
}

bool MeshRenderer::writeTable() {
    uint32_t count = 0;
    uint32_t poseTexels = 0;
    uint32_t images = 0;
    for (const Crowd& crowd : list_) {
        count += crowd.meshes.size();
        // One that has a pose is alone.
        poseTexels += crowd.first().pose.size();
        images |= crowd.state[2];
    }
    stride_ = (poseTexels | images) == 0 ? kPlainTexels : kInstanceTexels;
    listStart_ = tableEnd_;
    uint32_t poseAt = listStart_ + count * stride_;
    const uint32_t end = poseAt + poseTexels;
    // Addresses reach the shader as floats.
    if (end > std::min(device_.maxTextureSize() * gfx::Table::kWidth, 1U << 24U)) {
        device_.reportOnce({Status::TooManyMeshes});
        return false;
    }
    table_.reserve(tableEnd_ = end);

    // What is as it was in the last frame is not uploaded.
    for (uint32_t next = listStart_; const uint32_t i : order_) {
        const Crowd& crowd = list_[i];
        const Rows space = rowsOf(*crowd.space);
        const bool isBillboard = crowd.first().isBillboard;
        for (const MeshPlace* place = crowd.meshes.places;
             const MeshInstance& mesh : crowd.meshes.instances) {
            const auto [x, y, z] =
                isBillboard ? rowsOf(mesh.worldIn(*place, *crowd.space, view_->lens->axes))
                            : times(space, place->rows);
            table_.updateFew(next, std::array{x, y, z, place++->color});
            if (stride_ != kPlainTexels) {
                table_.updateFew(next + kPlainTexels,
                                 std::array{load<F32x4>(&mesh.source), load<F32x4>(&mesh.frame),
                                            F32x4{static_cast<float>(poseAt)}});
                table_.update(poseAt, mesh.pose);
                poseAt += mesh.pose.size();
            }
            next += stride_;
        }
    }
    return true;
}

void MeshRenderer::drawBatch(const Crowd& like, uint32_t first, uint32_t count,
                             const glm::mat4& toClip, gfx::DrawCall call, bool isShadow) {
    const MeshInstance& instance = like.first();
    const Material& material = *materials_.find(instance.material);
    const MeshLook& look = material.look();
    const uint32_t targetCount = materials_.geometries()[instance.geometry].header().targetCount;
    const bool isShadowOnly = look.shading == static_cast<float>(MeshLook::ShadowOnly);
    const bool isLit =
        !isShadow && !lighting_->isDark && look.shading != static_cast<float>(MeshLook::Unlit);
    if (isShadowOnly && !isLit) return;

    std::array<gfx::ImageId, MeshLook::kMaps> images;
    std::ranges::copy(material.images, images.begin());
    if (instance.image) images[0] = instance.image;
    const bool hasOtherMaps = !isShadow && (images[1] || images[2] || images[3] || images[4]);
    const uint32_t features =
        (instance.isSkinned ? kSkin : 0) | (targetCount > 0 ? kMorph : 0) | (isLit ? kLights : 0) |
        (isLit && lighting_->shadowCount > 0 ? kShadows : 0) | (isShadow ? kCasts : 0) |
        (isLit && lighting_->ambient[3] == 1 ? kOneLamp : 0) |
        (look.alpha == static_cast<float>(MeshLook::Mask) ? kMask : 0) |
        (instance.isBillboard && !isShadow ? kFacesEye : 0) |
        (instance.image ? kTexture
         : images[0]    ? kColorMap
                        : 0);
    const glm::vec3 batch(listStart_ + stride_ * first, targetCount, stride_);
    const gfx::Image* picture = device_.images().find(instance.image);
    if (picture) device_.requestMipmaps(instance.image);
    const float nearestUnits = picture && picture->filter == gfx::Filter::Nearest ? 1 : 0;
    const float mipmappedUnits = picture && device_.hasMipmaps(instance.image) ? 1 : 0;
    const glm::vec2 imageSize = picture ? picture->size : glm::uvec2(1);
    const glm::vec4 settings(view_->targetSize / 2.0, 0, view_->toCanvas ? -1 : 1);
    const std::array<gfx::UniformValue, 11> uniforms{{
        {"qu_matrix", floatsOf(toClip)},
        {"qu_settings", floatsOf(settings)},
        {"qu_imageSize", floatsOf(imageSize)},
        {"qu_nearestUnits", floatsOf(nearestUnits)},
        {"qu_mipmappedUnits", floatsOf(mipmappedUnits)},
        {"qu_batch", floatsOf(batch)},
        {"qu_look", material.floats},
        {"qu_eye", floatsOf(view_->lens->eye)},
        {"qu_ambient", floatsOf(lighting_->ambient)},
        {"qu_lamps", floatsOf(lighting_->lamps)},
        {"qu_toShadows", floatsOf(lighting_->shadows)},
    }};
    call.program = &programs_.get(meshPass(), {.units = hasOtherMaps ? MeshLook::kMaps : 1,
                                               .nearest = nearestUnits != 0,
                                               .areas = picture ? 2U : 0U,
                                               .mipmaps = mipmappedUnits != 0,
                                               .mesh = features});
    call.uniforms = uniforms;
    call.images = images;
    call.shadows = features & kShadows ? &shadows_ : nullptr;
    call.first = 0;
    call.instances = count;
    call.hasWideIndices = true;
    using enum gfx::BlendFactor;
    call.blend =
        call.depth.write ? gfx::BlendState{One, Zero, One, Zero} : blendState(instance.blend);
    if (!isShadow) {
        backdrop_.prepareFor(instance.blend);
        // A mesh's front runs anticlockwise, which is the device's back.
        if (look.isDoubleSided == 0)
            call.cull = like.state[3] & kMirrored ? gfx::Cull::Back : gfx::Cull::Front;
    }
    buffers_.bind(instance.geometry, call);
    device_.draw(call);
}

}  // namespace quadrille
