// Makes an Effect from a user's GLSL, by setting it between the parts of shaders/effect*. In a
// compiler's log, the user's lines keep their numbers: pass n's vertex code is source 2n + 1, and
// its fragment code 2n + 2.
#pragma once

#include "material/effect.h"

namespace quadrille {

struct PassSource {
    // Hooks, which are `displace` and `shade`, or else whole shaders, which each have a `main`.
    std::string vertex;
    std::string fragment;
    std::string output;   // of a whole fragment shader; empty for hooks
    std::string defines;  // whole lines
    // Whether a whole vertex shader declares these as Q_INPUT, to be given them on a sprite.
    bool readsPosition = false;
    bool readsUv = false;
    PassState state;
};

class EffectBuilder {
public:
    // A value for each node, of 1 to 4 floats. All come before the first pass.
    EffectBuilder& addAttribute(const std::string& name, uint32_t floats);
    // These two name what the GLSL declares, in the order of a material's values.
    EffectBuilder& addUniform(const std::string& name, uint32_t floats);
    EffectBuilder& addSampler(const std::string& name);
    EffectBuilder& addPass(const PassSource& source);
    Effect finish(float padding = 0);

private:
    Effect effect_;
    std::string declarations_;
    std::string reads_;
};

}  // namespace quadrille
