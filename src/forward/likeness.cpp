#include "forward/likeness.h"

#include "core/color.h"

namespace quadrille {
namespace {

struct Signer {
    const MaterialStore& materials;
    const gfx::ImageStore& images;
    uint64_t signature = 0;
    bool isCrisp = false;

    void add(uint64_t value) {
        signature = (std::rotl(signature, 23) ^ value) * 0x9E3779B97F4A7C15;
    }

    void addImage(gfx::ImageId id) {
        const gfx::Image* image = images.find(id);
        add(image ? uint64_t{id.bits} << 32U | image->revision : 0);
        isCrisp |= image && image->filter == gfx::Filter::Nearest;
    }

    // These return false for what cannot be kept.
    bool addMaterial(MaterialId id) {
        const Material* material = materials.find(id);
        add(material ? uint64_t{id.bits} << 32U | material->revision : 0);
        if (!material) return true;
        for (const gfx::ImageId image : material->images) addImage(image);
        return !material->effect || !material->effect->readsBackdrop;
    }

    // NOLINTNEXTLINE(misc-no-recursion): masks nest only a few deep
    bool addScene(const RenderScene* scene) {
        add(scene ? scene->changedAt : 0);
        if (!scene) return true;
        bool canKeep = true;
        for (const Model& model : scene->models.items()) canKeep = canKeep && addModel(model);
        return canKeep;
    }

    bool addModel(const Model& model) {  // NOLINT(misc-no-recursion)
        if (model.pose.lift) return false;
        if (const auto* clip = model.as<model::EnterClip>()) return addScene(clip->stencil);
        if (const auto* picture = model.as<model::EnterPicture>()) {
            bool canKeep = !picture->fillsView;
            for (const MaterialId filter : picture->filters) canKeep &= addMaterial(filter);
            return canKeep && addScene(picture->mask);
        }
        if (!model.hasKnownBounds())
            return model.as<model::LeaveGroup>() || model.as<model::Primitive>();
        for (const gfx::ImageId image : model.state.images()) addImage(image);
        isCrisp |= model.state.glyphs == Glyphs::Pictures;
        return addMaterial(model.state.material);
    }
};

}  // namespace

PictureSurvey surveyPicture(std::span<const Model> models, const Placement& space, const View& view,
                            const MaterialStore& materials, const gfx::ImageStore& images) {
    Signer signer{materials, images};
    bool canKeep = space.isFlat;
    size_t count = 0;
    for (int depth = 0; count == 0 || depth > 0; ++count) {
        const Model& model = models[count];
        if (model.isGroupEdge()) depth += model.as<model::LeaveGroup>() ? -1 : 1;
        canKeep = canKeep && signer.addModel(model);
    }
    if (!canKeep) return {count};

    const Model& first = models.front();
    const auto& picture = *first.as<model::EnterPicture>();
    signer.add(uint64_t{picture.revision} << 32U | view.mask);
    signer.add(packColor(std::bit_cast<simd::F32x4>(first.pose.color)));
    signer.add(std::bit_cast<uint64_t>(view.resolution));
    for (const Stage stage : view.stages) signer.add(static_cast<uint64_t>(stage));
    const Affine toPixels = concatenate(view.worldToPixels, space.toWorld);
    return {count, PictureCache::Likeness{
                       signer.signature, glm::dmat2(concatenate(toPixels, first.pose.transform)),
                       apply(toPixels, picture.ownTransform[2]), signer.isCrisp}};
}

}  // namespace quadrille
