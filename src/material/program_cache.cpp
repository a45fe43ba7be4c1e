#include "material/program_cache.h"

#include <bit>
#include <string>

namespace quadrille {

gfx::Program& ProgramCache::get(const Pass& pass, uint32_t textureCount) {
    const uint32_t units = std::bit_ceil(textureCount);
    for (const Variant& variant : variants_) {
        if (variant.pass == &pass && variant.units == units) return *variant.program;
    }
    const std::string prelude =
        "#version 300 es\nprecision highp float;\n#define UNITS " + std::to_string(units) + "\n";
    auto program = std::make_unique<gfx::Program>(device_, prelude + std::string(pass.vertex),
                                                  prelude + std::string(pass.fragment));
    variants_.push_back({&pass, units, std::move(program)});
    return *variants_.back().program;
}

}  // namespace quadrille
