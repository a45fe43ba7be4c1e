#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/allocation_counter.h"
#include "kinds/sprite/sprite_modes.h"
#include "kinds/streak/streak.h"
#include "support/random_art.h"
#include "support/test_effects.h"

namespace quadrille::test {
namespace {

using Catch::Matchers::ContainsSubstring;

const std::vector<glm::dvec2> kSquare{{0, 0}, {8, 0}, {8, 8}, {0, 8}};

MaterialId materialOf(TestPage& page, EffectBuilder& builder) {
    return page.materials.create(page.materials.addEffect(builder.finish()));
}

MaterialId fading(TestPage& page) {
    return materialOf(page,
                      EffectBuilder()
                          .addAttribute("amount", 1)
                          .addPass({.fragment = "vec4 shade(vec4 c) { return c * amount; }"}));
}

NodeId addAssembled(TestPage& page, TestScene& scene, std::shared_ptr<VertexBuilder> assembler,
                    MaterialId material, glm::dvec2 position = {}) {
    const NodeId node =
        scene.add(scene.root, NodeKind::Assembled, {.position = position, .frame = page.white()});
    page.nodes.setMaterial(node.slot(), material);
    page.renderNodes.setBuilder(page.nodes, node.slot(), std::move(assembler));
    return node;
}

std::shared_ptr<VertexBuilder> square(TestPage& page, glm::u8vec4 color) {
    return std::make_shared<Fan>(coloredFormat(page.materials), kSquare, color);
}

std::span<const Problem> problemsOf(TestScene& scene) {
    return scene.renderer().device().problems();
}

}  // namespace

TEST_CASE("sprites with their own values and textures are one draw, across a lost context") {
    TestPage page;
    TestScene scene(page);
    const MaterialId material = fading(page);
    const std::array frames{page.addSolid(kRed), page.addSolid(kGreen), page.addSolid(kBlue)};
    for (int i = 0; i < 1000; ++i) {
        const NodeId sprite = scene.add({.position = {i % 50, i / 50}, .frame = frames[i % 3]});
        page.nodes.setMaterial(sprite.slot(), material);
        writeValues(page.nodes, sprite, {static_cast<float>(i % 256) / 255});
    }
    Pixels expected(TestScene::kSize, TestScene::kSize);
    for (int i = 0; i < 1000; ++i) {
        glm::u8vec4 c(0, 0, 0, i % 256);
        c[i % 3] = c.a;
        expected.at(i % 50, i / 50) = {c.r, c.g, c.b, c.a};
    }

    CHECK(scene.render() == expected);
    CHECK(scene.stats().drawCalls == 1);
    scene.loseContext();
    CHECK(scene.render() == expected);
}

TEST_CASE("nodes with one format of their own are one draw") {
    TestPage page;
    TestScene scene(page);
    const MaterialId material = materialOf(page, EffectBuilder().addPass(coloredPass()));
    addAssembled(page, scene, square(page, {255, 0, 0, 255}), material);
    addAssembled(page, scene, square(page, {0, 0, 255, 255}), material, {4, 0});

    const Pixels image = scene.render();

    CHECK(image.at(3, 3) == kRed);
    CHECK(image.at(4, 3) == kBlue);
    CHECK(image.at(12, 3) == kClear);
    CHECK(scene.stats().drawCalls == 1);
}

TEST_CASE("a fault in one node is reported once, and the others are drawn") {
    TestPage page;
    TestScene scene(page);
    scene.add({.position = {20, 0}, .frame = page.addSolid(kGreen)});
    Status expected{};
    std::string detail;
    SECTION("a shader that does not compile") {
        const NodeId node = scene.add({.frame = page.addSolid(kRed)});
        const PassSource pass{.fragment = "\n\nvec4 shade(vec4 c) { return missing; }"};
        page.nodes.setMaterial(node.slot(), materialOf(page, EffectBuilder().addPass(pass)));
        expected = Status::ShaderFailed;
        detail = ":3";
    }
    SECTION("a format without a shader for it") {
        addAssembled(page, scene, square(page, {255, 0, 0, 255}), {});
        expected = Status::FormatMismatch;
        detail = "position color";
    }
    SECTION("an index past the last vertex") {
        struct Careless final : VertexBuilder {
            void updateRenderData(const AssembledNode&, VertexData& data) override {
                for (const glm::dvec2 corner : kSquare) data.add(TexturedVertex{corner});
                data.addTriangle(0, 1, 4);
            }
        };
        addAssembled(page, scene, std::make_shared<Careless>(), {});
        expected = Status::IndexOutOfRange;
    }

    const Pixels image = scene.render();

    CHECK(image.at(0, 0) == kClear);
    CHECK(image.at(20, 0) == kGreen);
    REQUIRE(problemsOf(scene).size() == 1);
    CHECK(problemsOf(scene)[0].status == expected);
    CHECK_THAT(problemsOf(scene)[0].detail, ContainsSubstring(detail));
    scene.render();
    CHECK(problemsOf(scene).empty());
}

TEST_CASE("a streak follows its node, fades to the tail, and is gone once the node rests") {
    TestPage page;
    TestScene scene(page);
    const auto streak = std::make_shared<Streak>();
    streak->settings = {.width = 4, .fadeTime = 1, .tapers = 0};
    const NodeId node = addAssembled(page, scene, streak, {});
    for (int step = 0; step <= 15; ++step) {
        write(page.nodes, node, {.position = {4 * step, 10}, .frame = page.white()});
        scene.renderer().advance(0.1);
    }

    const Pixels image = scene.render();

    for (int x = 0; x < TestScene::kSize; ++x) {
        CAPTURE(x);
        const double life = x < 60 ? std::max((x + 0.5 - 20) / 40, 0.0) : 0;
        CHECK(std::abs(image.at(x, 8).a - 255 * life) <= 2);
        CHECK(image.at(x, 12) == kClear);
    }
    scene.renderer().advance(1.1);
    CHECK(scene.render() == Pixels(TestScene::kSize, TestScene::kSize));
}

TEST_CASE("a warm frame of values, modes, streaks, animations and filters allocates nothing") {
    TestPage page;
    TestScene scene(page);
    Random random(3);
    const MaterialId material = fading(page);
    const FrameId red = page.addFrame(Pixels(8, 8, kRed));
    const MaterialId blur = page.materials.create(FilterKind::Blur);
    const NodeId blurred = scene.add({.frame = red});
    page.nodes.setFilters(blurred.slot(), {&blur, 1});
    const NodeId streak = addAssembled(page, scene, std::make_shared<Streak>(), material);
    const NodeId dial = scene.add({.frame = red});
    const auto filled = std::make_shared<FilledMode>();
    filled->settings.fillDirection = static_cast<double>(FillDirection::Clockwise);
    page.sprites.setMode(page.nodes, dial.slot(), filled);
    std::vector<NodeId> sprites(500);
    for (NodeId& sprite : sprites) {
        sprite = scene.add({.frame = red});
        page.nodes.setMaterial(sprite.slot(), material);
        Animation& animation = page.sprites.animation(page.nodes, sprite.slot());
        animation.steps = {{red, 0.1}, {page.white(), 0.1}};
        animation.playing = true;
    }

    // Everything repeats after ten frames.
    for (int frame = 0; frame < 40; ++frame) {
        const int phase = frame % 10;
        for (const NodeId sprite : sprites)
            writeValues(page.nodes, sprite, {static_cast<float>(random.real(0, 1))});
        page.materials.edit(blur).floats[0] = static_cast<float>(phase);
        filled->settings.fillAmount = phase / 10.0;
        page.nodes.markDirty(dial.slot(), dirty::kContent);
        write(page.nodes, streak, {.position = {6 * phase, 30}, .frame = page.white()});
        const uint32_t before = allocationCount();
        scene.renderer().advance(0.1);
        const uint32_t inAdvance = allocationCount() - before;
        scene.render();
        CAPTURE(frame);
        CHECK(scene.stats().drawCalls >= 5);
        if (frame >= 20) CHECK(inAdvance + scene.stats().allocations == 0);
    }
}

}  // namespace quadrille::test
