// The part of RandomWorld that edits materials, sprite modes, assemblers, animations and filters.
#include "core/color.h"
#include "kinds/streak/streak.h"
#include "support/random_world.h"
#include "support/test_effects.h"

namespace quadrille::test {
namespace {

using Mode = Look::Mode;

const char* const kShade =
    "uniform float gain; vec4 shade(vec4 c) {"
    "return vec4((uv.y > 0.47 ? c.bgr : c.rgb) * amount * gain, c.a); }";
const char* const kUnchanged = "vec4 shade(vec4 c) { return c; }";
const char* const kShift = "vec2 displace(vec2 p) { return p + shift.xy; }";
const char* const kDim = "vec4 shade(vec4 c) { return c * vec4(1.0, 1.0, 0.5, 1.0); }";

template <class Kind>
std::shared_ptr<SpriteMode> modeWith(const Look& look) {
    auto assembler = std::make_shared<Kind>();
    assembler->settings = look.settings;
    return assembler;
}

}  // namespace

void RandomWorld::addMaterials() {
    MaterialStore& store = page_.materials;
    const auto effect = [&](EffectBuilder& builder) { return store.addEffect(builder.finish()); };
    const EffectId shade = effect(EffectBuilder()
                                      .addAttribute("amount", 3)
                                      .addUniform("gain", 1)
                                      .addPass({.fragment = kShade}));
    for (int i = 0; i < 3; ++i) {
        materials_.push_back({NaiveMaterial::Kind::Shade, store.create(shade)});
        store.edit(materials_.back().id).floats = {1};
    }
    const EffectId shift =
        effect(EffectBuilder().addAttribute("shift", 3).addPass({kShift, kUnchanged}));
    materials_.push_back({NaiveMaterial::Kind::Shift, store.create(shift)});
    ownMaterial_ = store.create(effect(EffectBuilder().addPass(coloredPass())));

    filters_ = {{NaiveFilter::Kind::Swap, store.create(FilterKind::ColorMatrix)},
                {NaiveFilter::Kind::Dim,
                 store.create(effect(EffectBuilder().addPass({.fragment = kDim})))}};
    store.edit(filters_[0].id).floats = {0, 1, 0, 0, 0, 1, 0, 0, 0, 0,
                                         0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    if (!aligned_) return;
    filters_.push_back({NaiveFilter::Kind::Shadow, store.create(FilterKind::Shadow)});
    store.edit(filters_[2].id).floats = {0, 0, 0, 0, 0, 0, 1, 1};
}

// Two materials become equal and then differ again, which joins and parts their batches.
void RandomWorld::changeShared() {
    if (aligned_ && random_.chance(0.4)) {
        NaiveFilter& shadow = filters_[2];
        shadow.offset = {length(-4, 4), length(-4, 4)};
        std::vector<float>& floats = page_.materials.edit(shadow.id).floats;
        floats[1] = static_cast<float>(shadow.offset.x);
        floats[2] = static_cast<float>(shadow.offset.y);
        return;
    }
    NaiveMaterial& material = materials_[random_.whole(0, 2)];
    material.gain = random_.oneOf({1.0, 1.0, aligned_ ? 0.0 : 0.5});
    page_.materials.edit(material.id).floats[0] = static_cast<float>(material.gain);
}

void RandomWorld::changeDressing(Twin& twin) {
    if (twin.kind != NodeKind::Target && random_.chance(0.12)) return changeIsolation(twin);
    const int roll = random_.whole(0, 9);
    if (roll == 0 && twin.kind != NodeKind::Target) changeFilters(twin);
    const bool isSprite = twin.kind == NodeKind::Plain && !isRoot(twin);
    if (roll == 0 || (!isSprite && twin.look.mode != Mode::Streak)) return;
    if (roll < 4) {
        changeMaterial(twin);
    } else if (roll < 6 || !isSprite) {
        changeValues(twin);
    } else if (roll < 9) {
        changeMode(twin);
    } else {
        changeAnimation(twin);
    }
}

void RandomWorld::changeMaterial(Twin& twin) {
    twin.look.material = random_.chance(0.8) ? &random_.among(materials_) : nullptr;
    twin.look.values = {};
    page_.nodes.setMaterial(twin.id.slot(),
                            twin.look.material ? twin.look.material->id : MaterialId{});
    if (random_.chance(0.9)) changeValues(twin);
}

void RandomWorld::changeValues(Twin& twin) {
    if (!twin.look.material) return;
    const int most = twin.look.material->kind == NaiveMaterial::Kind::Shift ? 20 : 1;
    const glm::vec3 values{length(0, most), length(0, most), length(0, most)};
    twin.look.values = values;
    writeValues(page_.nodes, twin.id, {values.x, values.y, values.z});
}

void RandomWorld::changeMode(Twin& twin) {
    Random& r = random_;
    Look& look = twin.look;
    look.mode = r.oneOf({Mode::Simple, Mode::Sliced, Mode::Tiled, Mode::Filled, Mode::Mesh});
    // The smallest picture is 4 texels across, and in a world that is not aligned, 2 units.
    const double border = aligned_ ? 1 : r.real(0.1, 0.9);
    look.settings = {
        .borders = {border, r.oneOf({0.0, border}), border, border},
        .tileOffset = {length(-20, 20), length(-20, 20)},
        .tileScale = aligned_ ? glm::dvec2(1) : glm::dvec2{r.real(0.8, 2), -r.real(0.8, 2)},
        .fillDirection = static_cast<double>(r.whole(0, 5)),
        .fillStart = r.oneOf({0.0, r.real(0, 1)}),
        .fillAmount = r.real(-0.1, 1.1),
    };
    look.triangles.clear();
    for (int quads = r.whole(1, 3); quads > 0; --quads) {
        const glm::dvec2 corner{length(-6, 6), length(-6, 6)};
        const uint32_t color =
            r.oneOf({UINT32_MAX, 0xFF00FFFF, aligned_ ? 0xFFFFFF00 : 0x80FFFF00});
        for (uint32_t i = 0; i < 4; ++i) {
            const glm::vec2 uv = unitCorner(i);
            look.triangles.add(
                TexturedVertex{corner + glm::dvec2(uv) * 9.0, uv, i == 0 ? color : UINT32_MAX});
        }
        const uint32_t first = look.triangles.vertexCount() - 4;
        look.triangles.addTriangle(first, first + 1, first + 2);
        look.triangles.addTriangle(first + 2, first + 1, first + 3);
    }
    if (aligned_)
        twin.properties.size =
            r.chance(0.5) ? glm::dvec2(kUnset) : glm::dvec2{length(1, 30), length(1, 30)};
    write(page_.nodes, twin.id, twin.properties);

    constexpr std::array kMakers{modeWith<SlicedMode>, modeWith<TiledMode>, modeWith<FilledMode>,
                                 modeWith<MeshMode>};
    const auto index = static_cast<size_t>(look.mode);
    page_.sprites.editGeometry(page_.nodes, twin.id.slot()) = look.triangles;
    page_.sprites.setMode(page_.nodes, twin.id.slot(),
                          index == 0 ? nullptr : kMakers[index - 1](look));
}

void RandomWorld::changeFilters(Twin& twin) {
    twin.filters.clear();
    std::vector<MaterialId> ids;
    for (int count = random_.oneOf({0, 1, 1, 2}); count > 0; --count) {
        twin.filters.push_back(&random_.among(filters_));
        ids.push_back(twin.filters.back()->id);
    }
    page_.nodes.setFilters(twin.id.slot(), ids);
}

void RandomWorld::changeAnimation(Twin& twin) {
    Animation& animation = page_.sprites.animation(page_.nodes, twin.id.slot());
    animation = {.loops = random_.chance(0.8), .playing = true};
    twin.animation = random_.among(sheets_).art;
    for (const Art& art : twin.animation)
        animation.steps.push_back({art.frame, random_.real(0.1, 1)});
}

// A streak, or else `outline` in a format of its own.
void RandomWorld::startAssembler(Twin& twin) {
    const Slot slot = twin.id.slot();
    const bool isStreak = random_.chance(0.4);
    twin.look = {.mode = isStreak ? Mode::Streak : Mode::Simple};
    page_.nodes.setMaterial(slot, isStreak ? MaterialId{} : ownMaterial_);
    twin.properties.frame = page_.white();
    twin.picture =
        isStreak ? std::make_shared<Picture>(Picture{Pixels(1, 1, kWhite), {1, 1}}) : nullptr;
    if (isStreak) {
        twin.outline.clear();
        const auto streak = std::make_shared<Streak>();
        streak->settings = {.width = 6, .fadeTime = 0.7, .tapers = 0};
        page_.renderNodes.setBuilder(page_.nodes, slot, streak);
    } else {
        const auto color =
            std::bit_cast<glm::u8vec4>(packColor(premultiply(unpackColor(twin.color))));
        page_.renderNodes.setBuilder(
            page_.nodes, slot,
            std::make_shared<Fan>(coloredFormat(page_.materials), twin.outline, color));
    }
}

// Which frame an animation comes to is taken on trust here too.
void RandomWorld::advance(const Screen& screen) {
    if (random_.chance(0.5)) screen.scene->renderer().advance(0.2);
    for (const auto& twin : twins_) {
        const FrameId frame = page_.nodes.block(twin->id.slot()).frame[twin->id.slot()];
        const auto shown = std::ranges::find(twin->animation, frame, &Art::frame);
        if (shown == twin->animation.end()) continue;
        twin->properties.frame = frame;
        twin->picture = shown->picture;
    }
}

// JavaScript refuses to tile one.
void RandomWorld::keepPolygonsWhole() {
    for (const auto& twin : twins_) {
        if (twin->look.mode != Mode::Tiled || !twin->picture || twin->picture->triangles.empty())
            continue;
        twin->look.mode = Mode::Simple;
        page_.sprites.setMode(page_.nodes, twin->id.slot(), nullptr);
    }
}

}  // namespace quadrille::test
