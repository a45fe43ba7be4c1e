// One device's programs, by pass and by what a draw needs of it. A software rasteriser pays
// for every sampler in a shader, used or not, so a batch with one texture gets a shader with one.
#pragma once

#include <memory>
#include <vector>

#include "gfx/program.h"
#include "material/material_store.h"

namespace quadrille {

struct Defines {
    uint32_t units = 1;
    bool parts = false;
    bool fineColors = false;
    bool samples = true;
    uint32_t marks = 0;
    bool meshes = false;
    uint32_t clips = 0;
    uint32_t glyphs = 0;
    uint32_t patchworks = 0;
    bool tiles = false;
    bool interlocks = false;
    bool nearest = false;  // some image is not filtered
    uint32_t areas = 0;    // 1 if some picture repeats, and 2 if one may be reduced
    bool mipmaps = false;  // some image has them
    uint32_t tilts = 0;  // 1 if it is seen in perspective, and 2 if its records have tilts as well
    uint32_t mesh = 0;
    bool rounds = false;
    bool alphaTest = false;
    bool filter = false;
    const gfx::NamedFormat* format = nullptr;

    bool operator==(const Defines&) const = default;
    // Whether a shader with these can draw all that one with the others can, if more slowly.
    bool covers(const Defines& other) const;
};

class ProgramCache {
public:
    explicit ProgramCache(gfx::Device& device) : device_(device) {}

    // The pass is a built-in one, or belongs to the effect `owner`.
    gfx::Program& get(const Pass& pass, const Defines& defines, EffectId owner = {});
    // The same, or once prepare() has been called, a program that is ready and covers it. It
    // changes `defines` to that one's. For a heavy draw it also starts the exact one, to take over
    // when it can.
    gfx::Program& getOrStandIn(const Pass& pass, Defines& defines, EffectId owner, bool isHeavy);
    // Starts a variant of the sprite shader that covers most draws.
    void prepare(bool rounds);
    // Whether every program that has started is ready. It then finishes them.
    bool finishIfReady();
    // Frees the programs of destroyed effects.
    void collect(const MaterialStore& materials);

private:
    struct Variant {
        const Pass* pass;
        EffectId owner;
        Defines defines;
        std::unique_ptr<gfx::Program> program;
    };

    gfx::Device& device_;
    std::vector<Variant> variants_;
    bool isPrepared_ = false;
};

}  // namespace quadrille
