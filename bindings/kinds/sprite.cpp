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

// The scratch memory has the positions and the uvs as floats, then the indices, and then any
// colours. False, and nothing changes, if a number is not finite or an index is out of range.
bool setSpriteGeometry(uint32_t node, uint32_t count, uint32_t indexCount, bool hasColors) {
    const uint32_t* words = page().scratch.data();
    const auto* pairs = reinterpret_cast<const glm::vec2*>(words);
    const std::span indices(words + size_t{4} * count, indexCount);
    constexpr uint32_t kExponent = 0x7F800000;
    uint32_t faults = 0;
    for (size_t i = 0; i < size_t{4} * count; ++i) faults |= (words[i] & kExponent) == kExponent;
    for (const uint32_t index : indices) faults |= index >= count;
    if (faults != 0) return false;

    VertexData& data = page().sprites.editGeometry(page().nodes, slotOf(node));
    // First, so that running out of memory leaves the two alike.
    reserveAtLeast(data.indices, indexCount);
    const uint32_t* colors = indices.data() + indexCount;
    for (uint32_t i = 0; TexturedVertex& vertex : data.resize(count)) {
        vertex = {pairs[i], pairs[count + i], hasColors ? colors[i] : UINT32_MAX};
        ++i;
    }
    data.indices.resize(indexCount);
    std::memcpy(data.indices.data(), indices.data(), indices.size_bytes());
    return true;
}

void clearSpriteGeometry(uint32_t node) {
    page().nodes.edit<SpriteExtras>(slotOf(node)).geometry.reset();
}

// Leaves the address and number of its vertices, and of its indices.
void describeSpriteGeometry(uint32_t node) {
    const VertexData& data = *page().nodes.data<SpriteExtras>(slotOf(node)).geometry;
    const auto number = [](size_t whole) { return static_cast<double>(whole); };
    page().results = {number(addressOf(data.bytes.data())), number(data.vertexCount()),
                      number(addressOf(data.indices.data())), number(data.indices.size())};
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

void seekAnimation(uint32_t node, uint32_t index, double seconds) {
    animationOf(node).index = index;
    animationOf(node).elapsed = seconds;
}

void describeAnimation(uint32_t node) {
    const Animation& animation = animationOf(node);
    const bool ended = !animation.steps.empty() &&
                       animation.elapsed >= animation.steps[animation.index].duration - 1e-9;
    page().results = {static_cast<double>(animation.index), animation.playing ? 1.0 : 0.0,
                      ended ? 1.0 : 0.0, animation.elapsed};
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
    function("setSpriteGeometry", &setSpriteGeometry);
    function("clearSpriteGeometry", &clearSpriteGeometry);
    function("describeSpriteGeometry", &describeSpriteGeometry);
    function("setAnimationSteps", &setAnimationSteps);
    function("setAnimationMode", &setAnimationMode);
    function("seekAnimation", &seekAnimation);
    function("describeAnimation", &describeAnimation);
}

}  // namespace quadrille
