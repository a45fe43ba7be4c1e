// One device's programs, by pass and by what a draw needs of it. A software rasteriser pays
// for every sampler in a shader, used or not, so a batch with one texture gets a shader with one.
#pragma once

#include <memory>
#include <vector>

#include "gfx/program.h"
#include "material/effect.h"

namespace quadrille {

struct Defines {
    uint32_t units = 1;  // rounded up to 1, 2, 4, 8 or 16
    bool shapes = false;
    bool alphaTest = false;

    bool operator==(const Defines&) const = default;
};

class ProgramCache {
public:
    explicit ProgramCache(gfx::Device& device) : device_(device) {}

    // The pass must outlive the cache.
    gfx::Program& get(const Pass& pass, Defines defines);

private:
    struct Variant {
        const Pass* pass;
        Defines defines;
        std::unique_ptr<gfx::Program> program;
    };

    gfx::Device& device_;
    std::vector<Variant> variants_;
};

}  // namespace quadrille
