#include "material/material_store.h"

#include <array>

namespace quadrille {

EffectId MaterialStore::addEffect(Effect effect) {
    const EffectId id = effects_.add(std::make_unique<Effect>(std::move(effect)));
    if (id) effects_[id]->id = id;
    return id;
}

void MaterialStore::destroy(EffectId id) {
    effects_.remove(id);
    ++revision_;
}

MaterialId MaterialStore::create(EffectId effect) {
    const Effect& source = *effects_[effect];
    return materials_.add({
        .effect = &source,
        .effectId = effect,
        .floats = std::vector<float>(source.floatCount()),
        .images = std::vector<gfx::ImageId>(source.samplers.size()),
    });
}

MaterialId MaterialStore::create(FilterKind filter) {
    constexpr std::array<size_t, 5> kFloats{0, 1, 20, 8, sizeof(MeshLook) / sizeof(float)};
    return materials_.add(
        {.filter = filter,
         .floats = std::vector<float>(kFloats[static_cast<size_t>(filter)]),
         .images = std::vector<gfx::ImageId>(filter == FilterKind::Surface ? MeshLook::kMaps : 0)});
}

void MaterialStore::destroy(MaterialId id) {
    materials_.remove(id);
    ++revision_;
}

void MaterialStore::destroy(Handle<MeshGeometry> id) {
    geometries_.remove(id);
    ++revision_;
}

Material& MaterialStore::edit(MaterialId id) {
    materials_[id].revision = ++revision_;
    return materials_[id];
}

const gfx::NamedFormat* MaterialStore::intern(const gfx::NamedFormat& format) {
    for (const auto& known : formats_) {
        if (*known == format) return known.get();
    }
    return formats_.emplace_back(std::make_unique<gfx::NamedFormat>(format)).get();
}

double paddingOf(const Material& filter) {
    const std::vector<float>& values = filter.floats;
    switch (filter.filter) {
        case FilterKind::Blur:
            return kFilterBlurReach * values[0];
        case FilterKind::Shadow:
            return kFilterBlurReach * values[0] + std::hypot(values[1], values[2]);
        case FilterKind::ColorMatrix:
            return 0;
        case FilterKind::None:
        case FilterKind::Surface:
            break;
    }
    return filter.filterPadding.value_or(filter.effect->padding);
}

}  // namespace quadrille
