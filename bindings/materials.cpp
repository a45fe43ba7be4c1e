// Effects, materials and filters. JavaScript has checked every name and number.
#include <emscripten/bind.h>

#include "material/effect_builder.h"
#include "page.h"

namespace quadrille {
namespace {

// In the order of web/core/materials/pass-state.ts.
PassState readState(std::span<const uint32_t> list) {
    using gfx::BlendFactor;
    PassState state{
        .stage = static_cast<Stage>(list[0]),
        .depth = {static_cast<gfx::Comparison>(list[1]), list[2] != 0},
        .cull = static_cast<gfx::Cull>(list[3]),
    };
    const auto factor = [&](size_t at) { return static_cast<BlendFactor>(list[at]); };
    if (list.size() == 5) state.blendMode = static_cast<BlendMode>(list[4]);
    if (list.size() > 5) {
        state.blendFactors = {factor(4), factor(5), factor(6), factor(7),
                              static_cast<gfx::BlendEquation>(list[8])};
    }
    return state;
}

// An EffectPlan, as web/core/materials/variants.ts spells it out: its numbers in the scratch
// memory, and from the word `textAt` its texts, each ending in a zero.
uint32_t createEffect(uint32_t textAt) {
    const uint32_t* number = page().scratch.data();
    const char* letters = page().textAt(textAt);
    const auto text = [&] {
        return std::string(std::exchange(letters, letters + std::strlen(letters) + 1));
    };
    EffectBuilder builder;
    for (uint32_t left = *number++; left > 0; --left) builder.addAttribute(text(), *number++);
    for (uint32_t left = *number++; left > 0; --left, ++number) {
        *number == 0 ? builder.addSampler(text()) : builder.addUniform(text(), *number);
    }
    for (uint32_t left = *number++; left > 0; --left, number += 3 + number[2]) {
        builder.addPass({text(), text(), text(), text(), number[0] != 0, number[1] != 0,
                         readState({number + 3, number[2]})});
    }
    return page().materials.addEffect(builder.finish(static_cast<float>(page().results[0]))).bits;
}

// Returns the address of the node's first value.
uintptr_t setMaterial(uint32_t node, uint32_t material) {
    const Slot slot = slotOf(node);
    page().nodes.setMaterial(slot, {material});
    return addressOf(&page().nodes.block(slot).extras->values[0][slot]);
}

// Their handles are in the scratch memory.
void setFilters(uint32_t node, uint32_t count) {
    const auto* filters = reinterpret_cast<const MaterialId*>(page().scratch.data());
    page().nodes.setFilters(slotOf(node), {filters, count});
}

}  // namespace

EMSCRIPTEN_BINDINGS(materials) {
    using namespace emscripten;
    enum_<BlendMode>("BlendMode")
        .value("normal", BlendMode::Normal)
        .value("add", BlendMode::Add)
        .value("multiply", BlendMode::Multiply)
        .value("screen", BlendMode::Screen)
        .value("erase", BlendMode::Erase)
        .value("overlay", BlendMode::Overlay)
        .value("darken", BlendMode::Darken)
        .value("lighten", BlendMode::Lighten)
        .value("color_dodge", BlendMode::ColorDodge)
        .value("color_burn", BlendMode::ColorBurn)
        .value("hard_light", BlendMode::HardLight)
        .value("soft_light", BlendMode::SoftLight)
        .value("difference", BlendMode::Difference)
        .value("exclusion", BlendMode::Exclusion)
        .value("hue", BlendMode::Hue)
        .value("saturation", BlendMode::Saturation)
        .value("color", BlendMode::Color)
        .value("luminosity", BlendMode::Luminosity);
    enum_<gfx::BlendFactor>("BlendFactor")
        .value("zero", gfx::BlendFactor::Zero)
        .value("one", gfx::BlendFactor::One)
        .value("src", gfx::BlendFactor::SourceColor)
        .value("one_minus_src", gfx::BlendFactor::OneMinusSourceColor)
        .value("src_alpha", gfx::BlendFactor::SourceAlpha)
        .value("one_minus_src_alpha", gfx::BlendFactor::OneMinusSourceAlpha)
        .value("dst_alpha", gfx::BlendFactor::TargetAlpha)
        .value("one_minus_dst_alpha", gfx::BlendFactor::OneMinusTargetAlpha)
        .value("dst", gfx::BlendFactor::TargetColor)
        .value("one_minus_dst", gfx::BlendFactor::OneMinusTargetColor);
    enum_<gfx::BlendEquation>("BlendEquation")
        .value("add", gfx::BlendEquation::Add)
        .value("subtract", gfx::BlendEquation::Subtract)
        .value("reverse_subtract", gfx::BlendEquation::ReverseSubtract)
        .value("min", gfx::BlendEquation::Min)
        .value("max", gfx::BlendEquation::Max);
    enum_<gfx::Comparison>("DepthTest")
        .value("never", gfx::Comparison::Never)
        .value("less", gfx::Comparison::Less)
        .value("equal", gfx::Comparison::Equal)
        .value("less_equal", gfx::Comparison::LessOrEqual)
        .value("greater", gfx::Comparison::Greater)
        .value("not_equal", gfx::Comparison::NotEqual)
        .value("greater_equal", gfx::Comparison::GreaterOrEqual)
        .value("always", gfx::Comparison::Always);
    enum_<gfx::Cull>("Cull")
        .value("none", gfx::Cull::None)
        .value("back", gfx::Cull::Back)
        .value("front", gfx::Cull::Front);
    enum_<FilterKind>("FilterKind")
        .value("none", FilterKind::None)
        .value("blur", FilterKind::Blur)
        .value("colorMatrix", FilterKind::ColorMatrix)
        .value("shadow", FilterKind::Shadow)
        .value("surface", FilterKind::Surface);
    constant("FIRST_BLEND_FUNCTION", static_cast<uint32_t>(BlendMode::Factors));
    constant("FIRST_READING_BLEND_MODE", static_cast<uint32_t>(BlendMode::Overlay));
    constant("MAX_MASK_DEPTH", kMaxMaskDepth);
    constant("MAX_NODE_VALUES", kMaxNodeValues);
    constant("MAX_SAMPLERS", gfx::kExtraUnits);

    function("createEffect", &createEffect);
    function("destroyEffect", +[](uint32_t id) { page().materials.destroy(EffectId{id}); });
    function(
        "createMaterial", +[](uint32_t effect, uint32_t filter) {
            MaterialStore& store = page().materials;
            return (filter == 0 ? store.create(EffectId{effect})
                                : store.create(static_cast<FilterKind>(filter)))
                .bits;
        });
    function("destroyMaterial", +[](uint32_t id) { page().materials.destroy(MaterialId{id}); });
    function(
        "editMaterial",
        +[](uint32_t id) { return addressOf(page().materials.edit({id}).floats.data()); });
    function(
        "setMaterialImage", +[](uint32_t id, uint32_t index, uint32_t image) {
            page().materials.edit({id}).images[index] = {image};
        });
    function("setMaterial", &setMaterial);
    function(
        "setFilterPadding",
        +[](uint32_t id, float padding) { page().materials.edit({id}).filterPadding = padding; });
    function("setFilters", &setFilters);
    function(
        "setIsolated", +[](uint32_t node, bool is, bool masksByLuminance) {
            page().nodes.setIsolated(slotOf(node), is, masksByLuminance);
        });
    function(
        "setBlend", +[](uint32_t node, uint32_t mode) {
            page().nodes.setBlend(slotOf(node), static_cast<BlendMode>(mode));
        });
    function(
        "setMask", +[](uint32_t node, uint32_t mask) {
            return static_cast<int>(page().nodes.setMask({node}, {mask}));
        });
}

}  // namespace quadrille
