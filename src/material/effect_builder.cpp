#include "material/effect_builder.h"

#include <embedded_shaders.h>

#include <utility>

namespace quadrille {
namespace {

std::string define(const char* name, const std::string& value) {
    return std::string("#define ") + name + ' ' + value + '\n';
}

std::string numbered(const std::string& code, size_t source) {
    return "#define main q_main\n#line 1 " + std::to_string(source) + '\n' + code +
           "\n#line 1 0\n#undef main\n";
}

}  // namespace

EffectBuilder& EffectBuilder::addAttribute(const std::string& name, uint32_t floats) {
    const std::string type = floats == 1 ? "float" : "vec" + std::to_string(floats);
    declarations_ += "flat Q_PASSED " + type + ' ' + name + ";\n";
    reads_ += name + " = " + type + '(';
    for (uint32_t i = 1; i <= floats; ++i) {
        reads_ += "q_value(" + std::to_string(effect_.valueCount++) + (i < floats ? "), " : "));");
    }
    return *this;
}

EffectBuilder& EffectBuilder::addUniform(const std::string& name, uint32_t floats) {
    effect_.uniforms.push_back({name, effect_.floatCount(), floats});
    return *this;
}

EffectBuilder& EffectBuilder::addSampler(const std::string& name) {
    effect_.samplers.push_back(name);
    return *this;
}

EffectBuilder& EffectBuilder::addPass(const PassSource& source) {
    const bool hooks = source.output.empty();
    const bool displaces = !source.vertex.empty();
    effect_.movesVertices |= displaces;
    effect_.samplesInVertices |= source.vertex.find("sampleTexture") != std::string::npos;
    for (const Pass& earlier : effect_.passes)
        effect_.letsNodesBatch &= earlier.state.stage != source.state.stage;

    const auto calls = [&](const char* name) {
        return source.fragment.find(name) != std::string::npos;
    };
    effect_.readsBackdrop |= calls("sampleBackdrop");
    const char* pictures =
        calls("sampleBackdrop") || calls("sampleOriginal") ? shaders::effect_pictures_frag : "";

    std::string inputs = source.readsPosition ? "position = q_position;" : "";
    if (source.readsUv) inputs += "uv = qv_uv;";
    const std::string shared = define("Q_HOOKS", hooks ? "1" : "0") + shaders::images_glsl +
                               shaders::area_glsl + shaders::rounded_rect_glsl +
                               shaders::clip_glsl + shaders::glyph_glsl + shaders::effect_glsl +
                               declarations_;
    const size_t number = 2 * effect_.passes.size() + 1;

    Pass& pass = effect_.passes.emplace_back();
    pass.state = source.state;
    pass.takesOwnFormat = !hooks;
    pass.vertex = define("Q_VERTEX", "1") + define("Q_PASSED", "out") +
                  define("Q_DISPLACES", displaces ? "1" : "0") + define("Q_READ_VALUES", reads_) +
                  define("Q_SET_INPUTS", inputs) + shaders::pixel_grid_glsl + shaders::table_glsl +
                  shaders::record_glsl + shaders::mark_glsl + shaders::mark_vert + shared +
                  shaders::effect_head_vert + source.defines + numbered(source.vertex, number) +
                  shaders::effect_main_vert;
    pass.fragment = define("Q_VERTEX", "0") + define("Q_PASSED", "in") +
                    define("Q_OUTPUT", hooks ? "qo_color" : source.output) + shaders::table_glsl +
                    shaders::mark_glsl + shaders::mark_frag + shared + pictures + source.defines +
                    numbered(source.fragment, number + 1) + shaders::effect_main_frag;
    return *this;
}

Effect EffectBuilder::finish(float padding) {
    effect_.padding = padding;
    return std::move(effect_);
}

}  // namespace quadrille
