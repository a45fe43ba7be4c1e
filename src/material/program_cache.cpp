#include "material/program_cache.h"

#include <bit>
#include <string>

namespace quadrille {

gfx::Program& ProgramCache::get(const Pass& pass, Defines defines) {
    defines.units = std::bit_ceil(defines.units);
    for (const Variant& variant : variants_) {
        if (variant.pass == &pass && variant.defines == defines) return *variant.program;
    }
    const auto define = [](const std::string& name, uint32_t value) {
        return "#define " + name + " " + std::to_string(value) + "\n";
    };
    const std::string prelude = "#version 300 es\nprecision highp float;\n" +
                                define("UNITS", defines.units) + define("SHAPES", defines.shapes) +
                                define("ALPHA_TEST", defines.alphaTest);
    auto program = std::make_unique<gfx::Program>(device_, prelude + std::string(pass.vertex),
                                                  prelude + std::string(pass.fragment));
    variants_.push_back({&pass, defines, std::move(program)});
    return *variants_.back().program;
}

}  // namespace quadrille
