// The uniforms and extra textures of one draw: the renderer's own, and then a material's.
#pragma once

#include "gfx/device.h"
#include "material/material_store.h"

namespace quadrille {

class MaterialValues {
public:
    // What it puts in `call` lasts until the next use. `material` may be null.
    void fill(gfx::DrawCall& call, std::span<const gfx::UniformValue> own,
              const Material* material) {
        call.uniforms = own;
        if (!material) return;
        uniforms_.assign(own.begin(), own.end());
        for (const UniformSlot& slot : material->effect->uniforms) {
            uniforms_.push_back(
                {slot.name, std::span(material->floats).subspan(slot.first, slot.count)});
        }
        for (size_t i = 0; i < material->images.size(); ++i) {
            images_[i] = {material->effect->samplers[i], material->images[i]};
        }
        call.uniforms = uniforms_;
        call.extraImages = {images_.data(), material->images.size()};
    }

private:
    std::vector<gfx::UniformValue> uniforms_;
    std::array<gfx::NamedImage, gfx::kExtraUnits> images_;
};

}  // namespace quadrille
