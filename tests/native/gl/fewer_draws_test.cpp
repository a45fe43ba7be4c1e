#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/test_effects.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

// Builds one scene with an optimisation and one without, and returns the draws of each.
template <class Build>
std::pair<uint32_t, uint32_t> drawsOnAndOff(bool Batching::* option, Rgba background, Build build) {
    std::array<uint32_t, 2> draws{};
    std::array<Pixels, 2> pictures;
    for (size_t i = 0; i < 2; ++i) {
        TestPage page;
        page.batching.*option = i == 0;
        TestScene scene(page, background);
        build(page, scene);
        pictures[i] = scene.render();
        draws[i] = scene.stats().drawCalls;
    }
    CHECK(pictures[0] == pictures[1]);
    CHECK(pictures[0] != Pixels(TestScene::kSize, TestScene::kSize, background));
    return {draws[0], draws[1]};
}

MaterialId materialOf(TestPage& page, const PassSource& pass) {
    return page.materials.create(page.materials.addEffect(EffectBuilder().addPass(pass).finish()));
}

const PassSource kSwapped{.fragment = "vec4 shade(vec4 c) { return c.gbra; }"};

}  // namespace

TEST_CASE("small images share a sheet by filter, and a freed place is used again") {
    TestPage page;
    const auto imageOf = [&](gfx::ImageId id) { return *page.images.find(id); };
    const gfx::ImageId first = page.addImage(Pixels(200, 200, kRed));
    const gfx::ImageId second = page.addImage(Pixels(200, 200, kRed));
    const gfx::ImageId sheet = imageOf(first).sheet;
    REQUIRE(sheet);
    CHECK(imageOf(second).sheet == sheet);
    CHECK(imageOf(page.addImage(Pixels(4, 4), gfx::Filter::Nearest)).sheet != sheet);
    CHECK_FALSE(imageOf(page.addImage(Pixels(257, 256))).sheet);
    CHECK_FALSE(
        imageOf(page.frames.createImage({.size = {4, 4}, .wrap = gfx::Wrap::Repeat}, true)).sheet);
    CHECK_FALSE(imageOf(page.frames.createImage({.size = {4, 4}, .mipmaps = true}, true)).sheet);

    const glm::uvec2 place = imageOf(first).offset;
    page.frames.destroyImage(first);
    const gfx::ImageId third = page.addImage(Pixels(190, 190, kRed));
    CHECK(imageOf(third).offset == place);
    page.frames.destroyImage(second);
    page.frames.destroyImage(third);
    CHECK_FALSE(page.images.find(sheet));
}

TEST_CASE("625 sprites, each in clips of its own, are one draw") {
    const int depth = GENERATE(1, 5);
    const double radius = GENERATE(0.0, 1.0);
    CAPTURE(depth, radius);
    const auto [on, off] =
        drawsOnAndOff(&Batching::clips, kClear, [&](TestPage& page, TestScene& scene) {
            const std::array frames{page.addSolid(kRed), page.addSolid(kBlue)};
            for (int i = 0; i < 625; ++i) {
                const glm::dvec2 position = glm::dvec2(glm::ivec2(i % 25, i / 25)) * 2.5;
                NodeId clip =
                    scene.addClip(scene.root, {.rect = {{{0, 0}, {2, 2}}}, .radius = radius / 2},
                                  {.position = position});
                for (int k = 1; k < depth; ++k)
                    clip = scene.addClip(clip, {.rect = {{{-k, 1}, {9, 9}}}});
                scene.add(clip, {.position = {-4, -4}, .frame = frames[i % 2], .size = {12, 12}});
            }
        });
    CHECK(on == 1);
    CHECK(off >= 625);
}

TEST_CASE("additive sprites join normal ones only while the target is opaque") {
    const auto build = [](bool erases) {
        return [erases](TestPage& page, TestScene& scene) {
            const FrameId frame = page.addSolid({40, 0, 20, 128});
            if (erases) scene.add({.frame = frame, .size = {9, 9}, .blend = BlendMode::Erase});
            for (int i = 0; i < 10; ++i) {
                scene.add({.position = {i, 0},
                           .frame = frame,
                           .size = {9, 9},
                           .blend = i % 2 ? BlendMode::Add : BlendMode::Normal});
            }
        };
    };
    CHECK(drawsOnAndOff(&Batching::additive, kGreen, build(false)) == std::pair(1U, 10U));
    CHECK(drawsOnAndOff(&Batching::additive, kClear, build(false)) == std::pair(10U, 10U));
    CHECK(drawsOnAndOff(&Batching::additive, kGreen, build(true)) == std::pair(11U, 11U));
}

TEST_CASE("a list or a grid that alternates two materials is two draws") {
    const int columns = GENERATE(1, 31);
    const auto [on, off] =
        drawsOnAndOff(&Batching::reorder, kClear, [&](TestPage& page, TestScene& scene) {
            const MaterialId material = materialOf(page, kSwapped);
            page.packsImages = false;
            const std::array frames{page.addSolid(kRed), page.addSolid(kGreen),
                                    page.addSolid(kBlue)};
            for (int i = 0; i < 32 * columns; ++i) {
                const NodeId sprite =
                    scene.add({.position = 2 * glm::ivec2(i % columns, i / columns),
                               .frame = frames[i % 3],
                               .size = {2, 2}});
                if (i % 2) page.nodes.setMaterial(sprite.slot(), material);
            }
        });
    CHECK(on == 2);
    CHECK(off == 32U * columns);
}

TEST_CASE("a draw stops joining when it moves over another, or if that one moves its vertices") {
    TestPage page;
    TestScene scene(page);
    const FrameId red = page.addSolid(kRed);
    scene.add({.frame = red});
    const NodeId between = scene.add({.position = {10, 0}, .frame = red});
    page.nodes.setMaterial(between.slot(), materialOf(page, kSwapped));
    const NodeId last = scene.add({.position = {20, 0}, .frame = red});
    CHECK(scene.render().at(10, 0) == kBlue);
    CHECK(scene.stats().drawCalls == 2);

    write(page.nodes, last, {.position = {10, 0}, .frame = red});
    CHECK(scene.render().at(10, 0) == kRed);
    CHECK(scene.stats().drawCalls == 3);

    write(page.nodes, last, {.position = {20, 0}, .frame = red});
    page.nodes.setMaterial(
        between.slot(),
        materialOf(page, {"vec2 displace(vec2 p) { return p + vec2(10, 0); }", kSwapped.fragment}));
    CHECK(scene.render().at(20, 0) == kRed);
    CHECK(scene.stats().drawCalls == 3);
}

TEST_CASE("a warm frame of moving clips, joined draws and changing labels allocates nothing") {
    TestPage page;
    TestScene scene(page, kBlue);
    const MaterialId material = materialOf(page, kSwapped);
    std::vector<std::pair<NodeId, NodeId>> rows;
    for (int i = 0; i < 100; ++i) {
        const NodeId clip = scene.addClip(scene.root, {.rect = {{{0, 0}, {30, 4}}}, .radius = 1});
        page.nodes.setMaterial(
            scene.add(clip, {.position = {20, 0}, .frame = page.white(), .size = {4, 4}}).slot(),
            material);
        rows.emplace_back(clip, scene.add(clip, NodeKind::Label));
    }
    for (int frame = 0; frame < 24; ++frame) {
        for (int i = 0; const auto& [clip, label] : rows) {
            write(page.nodes, clip, {.position = {0, 6 * i++ - frame % 6}});
            page.setText(label, {12, 4}, 4 - frame % 3, 0xFFFFFFFF);
        }
        scene.render();
        CHECK(scene.stats().drawCalls == 2);
        if (frame >= 12) CHECK(scene.stats().allocations == 0);
    }
}

}  // namespace quadrille::test
