// Effects, materials and filters. JavaScript has checked every name and number.
#include <emscripten/bind.h>

#include "material/effect_builder.h"
#include "page.h"

namespace quadrille {
namespace {

using emscripten::val;

template <class Enum>
Enum enumAt(const val& list, int index) {
    return static_cast<Enum>(list[index].as<int>());
}

// The order of its numbers is that of web/materials/pass-state.ts.
PassState readState(const val& list) {
    using gfx::BlendFactor;
    PassState state{
        .stage = enumAt<Stage>(list, 0),
        .depth = {enumAt<gfx::Comparison>(list, 1), enumAt<bool>(list, 2)},
        .cull = enumAt<gfx::Cull>(list, 3),
    };
    const int length = list["length"].as<int>();
    if (length == 5) state.blendMode = enumAt<BlendMode>(list, 4);
    if (length > 5) {
        state.blendFactors = {enumAt<BlendFactor>(list, 4), enumAt<BlendFactor>(list, 5),
                              enumAt<BlendFactor>(list, 6), enumAt<BlendFactor>(list, 7),
                              enumAt<gfx::BlendEquation>(list, 8)};
    }
    return state;
}

template <class Visit>
void forEach(const val& list, Visit visit) {
    for (int i = 0; i < list["length"].as<int>(); ++i) visit(list[i]);
}

// `plan` is an EffectPlan.
uint32_t createEffect(const val& plan) {
    const auto text = [](const val& object, const char* key) {
        return object[key].as<std::string>();
    };
    EffectBuilder builder;
    forEach(plan["attributes"], [&](const val& item) {
        builder.addAttribute(text(item, "name"), item["size"].as<int>());
    });
    forEach(plan["uniforms"], [&](const val& item) {
        const int size = item["size"].as<int>();
        size == 0 ? builder.addSampler(text(item, "name"))
                  : builder.addUniform(text(item, "name"), size);
    });
    forEach(plan["passes"], [&](const val& pass) {
        builder.addPass({text(pass, "vertex"), text(pass, "fragment"), text(pass, "output"),
                         text(pass, "defines"), pass["readsPosition"].isTrue(),
                         pass["readsUv"].isTrue(), readState(pass["state"])});
    });
    return page().materials.addEffect(builder.finish(plan["padding"].as<float>())).bits;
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
    using emscripten::function;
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
    function("setFilters", &setFilters);
}

}  // namespace quadrille
