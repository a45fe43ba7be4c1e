// The page's effects, materials, geometries and vertex formats. A material is usable for as long as
// both it and its effect are alive.
#pragma once

#include <memory>

#include "core/slot_pool.h"
#include "gfx/image_store.h"
#include "gfx/program.h"
#include "material/effect.h"
#include "material/mesh_data.h"

namespace quadrille {

// A built-in filter, or a mesh's surface, is a material with no effect, whose floats are:
enum class FilterKind : uint8_t {
    None,
    Blur,         // the standard deviation
    ColorMatrix,  // four rows of five
    Shadow,       // the blur's deviation, the offset, the premultiplied colour, and the strength
    Surface,      // a MeshLook, with its maps as the images
};

// Values for an effect's uniforms. The vectors keep their size and place, so JavaScript can write
// them directly.
struct Material {
    const Effect* effect = nullptr;
    EffectId effectId;
    FilterKind filter = FilterKind::None;
    std::vector<float> floats;
    std::vector<gfx::ImageId> images;    // by the effect's samplers
    std::optional<float> filterPadding;  // in place of the effect's padding
    uint32_t revision = 0;               // of the store, when it last changed

    // For the kind Surface.
    const MeshLook& look() const { return *reinterpret_cast<const MeshLook*>(floats.data()); }
    bool drawsLike(const Material& other) const {
        return effect == other.effect && floats == other.floats && images == other.images;
    }
};

using MaterialId = Handle<Material>;

inline constexpr double kFilterBlurReach = 3;  // in standard deviations

// How far a filter may draw outside what it is given, and look outside what it draws, in units.
double paddingOf(const Material& filter);

class MaterialStore {
public:
    EffectId addEffect(Effect effect);
    void destroy(EffectId id);
    bool alive(EffectId id) const { return effects_.find(id) != nullptr; }

    // Their values start as zeros.
    MaterialId create(EffectId effect);
    MaterialId create(FilterKind filter);
    void destroy(MaterialId id);
    // Null unless it is usable.
    const Material* find(MaterialId id) const {
        const Material* material = materials_.find(id);
        return material && (!material->effect || alive(material->effectId)) ? material : nullptr;
    }
    // Also marks it as changed.
    Material& edit(MaterialId id);

    Handle<MeshGeometry> add(MeshGeometry geometry) { return geometries_.add(std::move(geometry)); }
    void destroy(Handle<MeshGeometry> id);
    const SlotPool<MeshGeometry>& geometries() const { return geometries_; }

    // The same object for equal formats, which lasts as long as the store.
    const gfx::NamedFormat* intern(const gfx::NamedFormat& format);

    // Goes up whenever a material changes or stops being usable.
    uint32_t revision() const { return revision_; }

private:
    SlotPool<std::unique_ptr<Effect>> effects_;
    SlotPool<Material> materials_;
    SlotPool<MeshGeometry> geometries_;
    std::vector<std::unique_ptr<gfx::NamedFormat>> formats_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille
