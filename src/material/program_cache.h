// One device's programs, by pass and by the number of textures drawn. A software rasteriser pays
// for every sampler in a shader, used or not, so a batch with one texture gets a shader with one.
#pragma once

#include <memory>
#include <vector>

#include "gfx/program.h"
#include "material/effect.h"

namespace quadrille {

class ProgramCache {
public:
    explicit ProgramCache(gfx::Device& device) : device_(device) {}

    // The pass must outlive the cache. Variants have 1, 2, 4, 8 or 16 texture units.
    gfx::Program& get(const Pass& pass, uint32_t textureCount);

private:
    struct Variant {
        const Pass* pass;
        uint32_t units;
        std::unique_ptr<gfx::Program> program;
    };

    gfx::Device& device_;
    std::vector<Variant> variants_;
};

}  // namespace quadrille
