// Sprites: their modes and frame animations.
#include <emscripten/bind.h>

#include "kinds/sprite/sprite_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

enum class SpriteModeName : uint8_t { Simple, Sliced, Tiled, Filled, Mesh };

template <class Mode>
uintptr_t attachMode(uint32_t node) {
    auto mode = std::make_shared<Mode>();
    page().sprites.setMode(page().nodes, slotOf(node), mode);
    return addressOf(&mode->settings);
}

// Returns the address of the mode's SpriteSettings, or zero for the simple mode, which has none.
uintptr_t setSpriteMode(uint32_t node, uint32_t mode) {
    switch (static_cast<SpriteModeName>(mode)) {
        case SpriteModeName::Sliced:
            return attachMode<SlicedMode>(node);
        case SpriteModeName::Tiled:
            return attachMode<TiledMode>(node);
        case SpriteModeName::Filled:
            return attachMode<FilledMode>(node);
        case SpriteModeName::Mesh:
            return attachMode<MeshMode>(node);
        case SpriteModeName::Simple:
            break;
    }
    page().sprites.setMode(page().nodes, slotOf(node), nullptr);
    return 0;
}

// For a sprite in mesh mode.
void setSpriteMesh(uint32_t node, uint32_t vertices, uint32_t indicesAt, uint32_t indices) {
    auto& mode = static_cast<MeshMode&>(*page().nodes.edit<SpriteExtras>(slotOf(node)).mode);
    if (!mode.geometry) mode.geometry.emplace();
    copyScratch(*mode.geometry, vertices, indicesAt, indices);
    mode.extent = mode.geometry->bounds();
}

Animation& animationOf(uint32_t node) {
    return page().sprites.animation(page().nodes, slotOf(node));
}

// The scratch memory has two doubles for each step: its frame and its duration.
void setAnimationSteps(uint32_t node, uint32_t count) {
    Animation& animation = animationOf(node);
    const auto* pairs = reinterpret_cast<const glm::dvec2*>(page().scratch.data());
    animation.steps.clear();
    for (const glm::dvec2 pair : std::span(pairs, count)) {
        animation.steps.push_back({{static_cast<uint32_t>(pair.x)}, pair.y});
    }
    animation.playing &= count > 0;
}

void setAnimationMode(uint32_t node, double speed, bool loops, bool playing, bool reports) {
    Animation& animation = animationOf(node);
    animation.speed = speed;
    animation.loops = loops;
    animation.playing = playing && !animation.steps.empty();
    animation.reports = reports;
}

void seekAnimation(uint32_t node, uint32_t index) {
    animationOf(node).index = index;
    animationOf(node).elapsed = 0;
}

void describeAnimation(uint32_t node) {
    const Animation& animation = animationOf(node);
    const bool ended = !animation.steps.empty() &&
                       animation.elapsed >= animation.steps[animation.index].duration - 1e-9;
    page().results = {static_cast<double>(animation.index), animation.playing ? 1.0 : 0.0,
                      ended ? 1.0 : 0.0};
}

}  // namespace

EMSCRIPTEN_BINDINGS(sprite) {
    using namespace emscripten;
    enum_<SpriteModeName>("SpriteMode")
        .value("simple", SpriteModeName::Simple)
        .value("sliced", SpriteModeName::Sliced)
        .value("tiled", SpriteModeName::Tiled)
        .value("filled", SpriteModeName::Filled)
        .value("mesh", SpriteModeName::Mesh);
    enum_<FillDirection>("FillDirection")
        .value("right", FillDirection::Right)
        .value("left", FillDirection::Left)
        .value("down", FillDirection::Down)
        .value("up", FillDirection::Up)
        .value("clockwise", FillDirection::Clockwise)
        .value("anticlockwise", FillDirection::Anticlockwise);
    constant("SPRITE_SETTING_borders", offsetof(SpriteSettings, borders) / sizeof(double));
    constant("SPRITE_SETTING_tileOffsetX", offsetof(SpriteSettings, tileOffset) / sizeof(double));
    constant("SPRITE_SETTING_tileOffsetY",
             offsetof(SpriteSettings, tileOffset) / sizeof(double) + 1);
    constant("SPRITE_SETTING_tileScaleX", offsetof(SpriteSettings, tileScale) / sizeof(double));
    constant("SPRITE_SETTING_tileScaleY", offsetof(SpriteSettings, tileScale) / sizeof(double) + 1);
    constant("SPRITE_SETTING_fillDirection",
             offsetof(SpriteSettings, fillDirection) / sizeof(double));
    constant("SPRITE_SETTING_fillStart", offsetof(SpriteSettings, fillStart) / sizeof(double));
    constant("SPRITE_SETTING_fillAmount", offsetof(SpriteSettings, fillAmount) / sizeof(double));

    function("setSpriteMode", &setSpriteMode);
    function("setSpriteMesh", &setSpriteMesh);
    function("setAnimationSteps", &setAnimationSteps);
    function("setAnimationMode", &setAnimationMode);
    function("seekAnimation", &seekAnimation);
    function("describeAnimation", &describeAnimation);
}

}  // namespace quadrille
