// Sprite modes, streaks, animations and the vertices that JavaScript's assemblers write. Settings
// are written straight to the address that is returned for them.
#include <emscripten/bind.h>

#include "assembler/sprite_modes.h"
#include "assembler/streak_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

template <class Kind>
uintptr_t attach(uint32_t node) {
    auto assembler = std::make_shared<Kind>();
    setAssembler(page().nodes, slotOf(node), assembler);
    return addressOf(&assembler->settings);
}

uintptr_t setSpriteMode(uint32_t node, uint32_t mode) {
    constexpr std::array kModes{attach<SlicedMode>, attach<TiledMode>, attach<FilledMode>,
                                attach<MeshMode>};
    if (mode > 0) return kModes[mode - 1](node);
    setAssembler(page().nodes, slotOf(node), nullptr);
    return 0;
}

// The scratch memory has the vertices, and from word `indicesAt`, the indices.
void copyScratch(VertexData& data, uint32_t vertices, uint32_t indicesAt, uint32_t indices) {
    const uint32_t* words = page().scratch.data();
    const auto* bytes = reinterpret_cast<const std::byte*>(words);
    data.indices.reserve(indices);  // first, so that running out of memory leaves the two alike
    data.bytes.assign(bytes, bytes + vertices * data.stride());
    data.indices.assign(words + indicesAt, words + indicesAt + indices);
}

RenderData& editData(uint32_t node) {
    page().nodes.markDirty(slotOf(node), dirty::kContent);
    return page().nodes.editRenderData(slotOf(node));
}

// For a sprite in mesh mode.
void setSpriteMesh(uint32_t node, uint32_t vertices, uint32_t indicesAt, uint32_t indices) {
    RenderData& data = editData(node);
    std::optional<VertexData>& geometry = static_cast<MeshMode&>(*data.assembler).geometry;
    if (!geometry) geometry.emplace();
    copyScratch(*geometry, vertices, indicesAt, indices);
    data.extent = geometry->bounds();
}

void setVertices(uint32_t node, uintptr_t format, uint32_t vertices, uint32_t indicesAt,
                 uint32_t indices) {
    VertexData& source = editData(node).source;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    source.format = reinterpret_cast<const gfx::NamedFormat*>(format);
    copyScratch(source, vertices, indicesAt, indices);
}

// The scratch memory has three words for each type, and then each name, ending in a zero.
uintptr_t internFormat(uint32_t textAt) {
    gfx::NamedFormat format;
    const char* name = page().textAt(textAt);
    for (uint32_t at = 0; at < textAt; at += 3, name += std::strlen(name) + 1) {
        const uint32_t* type = &page().scratch[at];
        format.add(name, {static_cast<gfx::Scalar>(type[0]), static_cast<uint8_t>(type[1]),
                          static_cast<gfx::Reading>(type[2])});
    }
    return addressOf(page().materials.intern(format));
}

Animation& animationOf(uint32_t node) {
    return page().nodes.animation(slotOf(node));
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

EMSCRIPTEN_BINDINGS(assemblers) {
    using emscripten::function;
    function("setSpriteMode", &setSpriteMode);
    function("setSpriteMesh", &setSpriteMesh);
    function("startStreak", &attach<StreakAssembler>);
    function("setVertices", &setVertices);
    function("internFormat", &internFormat);
    function("setAnimationSteps", &setAnimationSteps);
    function("setAnimationMode", &setAnimationMode);
    function("seekAnimation", &seekAnimation);
    function("describeAnimation", &describeAnimation);
}

}  // namespace quadrille
