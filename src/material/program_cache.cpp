#include "material/program_cache.h"

#include <string>

#include "material/marks.h"

namespace quadrille {

bool Defines::covers(const Defines& other) const {
    const auto atLeast = [&](auto... members) {
        return ((this->*members >= other.*members) && ...);
    };
    return atLeast(&Defines::units, &Defines::parts, &Defines::fineColors, &Defines::samples,
                   &Defines::meshes, &Defines::clips, &Defines::glyphs, &Defines::patchworks,
                   &Defines::nearest, &Defines::areas, &Defines::mipmaps) &&
           (other.marks & ~marks) == 0 && tiles == other.tiles && interlocks == other.interlocks &&
           tilts == other.tilts && mesh == other.mesh && alphaTest == other.alphaTest &&
           rounds == other.rounds && filter == other.filter && format == other.format;
}

gfx::Program& ProgramCache::getOrStandIn(const Pass& pass, Defines& defines, EffectId owner,
                                         bool isHeavy) {
    const Variant* best = nullptr;
    for (const Variant& variant : variants_) {
        if (!isPrepared_ || variant.pass != &pass || variant.owner != owner) continue;
        const bool isCloser = !best || best->defines.covers(variant.defines);
        if (isCloser && variant.defines.covers(defines) && variant.program->isReady())
            best = &variant;
    }
    if (!best) return get(pass, defines, owner);
    gfx::Program& program = *best->program;
    const Defines exact = std::exchange(defines, best->defines);
    if (isHeavy) get(pass, exact, owner).start();
    return program;
}

void ProgramCache::prepare(bool rounds) {
    isPrepared_ = true;
    using namespace mark_feature;
    get(spriteEffect().passes[0], {.units = 4,
                                   .parts = true,
                                   .fineColors = true,
                                   .marks = kBoxes | kLines | kCells | kShadows,
                                   .meshes = true,
                                   .clips = 2,
                                   .glyphs = 2,
                                   .nearest = true,
                                   .areas = 2,
                                   .mipmaps = true,
                                   .rounds = rounds})
        .start();
}

bool ProgramCache::finishIfReady() {
    return std::ranges::all_of(variants_, [](const Variant& variant) {
        gfx::Program& program = *variant.program;
        if (!program.isReady()) return !program.hasStarted();
        program.isUsable();
        return true;
    });
}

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
    define("Q_PATCHWORKS", defines.patchworks);
    define("Q_FINE_COLORS", defines.fineColors);
    define("Q_PARTS", defines.parts);
    define("Q_TILES", defines.tiles);
    define("Q_INTERLOCKS", defines.interlocks);
    define("Q_NEAREST", defines.nearest);
    define("Q_AREAS", defines.areas);
    define("Q_MIPMAPS", defines.mipmaps);
    define("Q_TILTS", defines.tilts);
    define("Q_MESH", defines.mesh);
    define("Q_ROUNDS", defines.rounds);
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
