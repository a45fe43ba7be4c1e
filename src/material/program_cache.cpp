#include "material/program_cache.h"

#include <string>

namespace quadrille {

gfx::Program& ProgramCache::get(const Pass& pass, const Defines& defines, EffectId owner) {
    for (const Variant& variant : variants_) {
        if (variant.pass == &pass && variant.owner == owner && variant.defines == defines) {
            return *variant.program;
        }
    }
    std::string prelude = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    const auto define = [&](const char* name, uint32_t value) {
        prelude += std::string("#define ") + name + ' ' + std::to_string(value) + '\n';
    };
    define("Q_UNITS", defines.units);
    define("Q_SAMPLES", defines.samples);
    define("Q_MARKS", defines.marks);
    define("Q_MESHES", defines.meshes);
    define("Q_CLIPS", defines.clips);
    define("Q_GLYPHS", defines.glyphs);
    define("Q_FINE_COLORS", defines.fineColors);
    define("Q_PARTS", defines.parts);
    define("Q_TILES", defines.tiles);
    define("Q_NEAREST", defines.nearest);
    define("Q_MIPMAPS", defines.mipmaps);
    define("Q_TILTS", defines.tilts);
    define("Q_MESH", defines.mesh);
    define("Q_ALPHA_TEST", defines.alphaTest);
    define("Q_FILTER", defines.filter);
    define("Q_STANDARD", !defines.format || !pass.takesOwnFormat);
    gfx::ProgramSource source{prelude + pass.vertex, prelude + pass.fragment, defines.format,
                              pass.takesOwnFormat, owner.bits};
    variants_.push_back(
        {&pass, owner, defines, std::make_unique<gfx::Program>(device_, std::move(source))});
    return *variants_.back().program;
}

void ProgramCache::collect(const MaterialStore& materials) {
    std::erase_if(variants_, [&](const Variant& variant) {
        return variant.owner && !materials.alive(variant.owner);
    });
}

}  // namespace quadrille
