#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numbers>

#include "support/random_art.h"

namespace quadrille::test {
namespace {

Pixels noise(int width, int height) {
    Random random(3);
    Pixels pixels(width, height);
    for (Rgba& c : pixels.data) {
        c.a = static_cast<uint8_t>(random.whole(0, 255));
        for (uint8_t* channel : {&c.r, &c.g, &c.b}) *channel = random.whole(0, c.a);
    }
    return pixels;
}

}  // namespace

TEST_CASE("at 1:1 a frame of a large, odd-sized sheet is exact to the pixel") {
    TestPage page;
    TestScene scene(page);
    const Pixels sheet = noise(4093, 67);
    FrameLayout layout = FrameLayout::whole({64, 64});
    layout.origin = {4021, 3};
    const FrameId frame = page.frames.create(page.addImage(sheet), layout);
    const int quarters = GENERATE(0, 2, 400'002);
    scene.add({.position = {32, 32},
               .rotation = quarters * std::numbers::pi / 2,
               .frame = frame,
               .anchor = {0.5, 0.5}});

    Pixels expected(64, 64);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            (quarters == 0 ? expected.at(x, y) : expected.at(63 - x, 63 - y)) =
                sheet.at(4021 + x, 3 + y);
        }
    }
    CHECK((scene.render() == expected));
}

TEST_CASE("an enlarged frame takes nothing from its neighbours") {
    TestPage page;
    TestScene scene(page);
    Pixels sheet(3, 3, kRed);
    sheet.at(1, 1) = kGreen;
    const FrameLayout centre = FrameLayout::whole({3, 3}).crop({1, 1}, {1, 1});
    scene.add({.frame = page.frames.create(page.addImage(sheet), centre), .size = {64, 64}});

    CHECK((scene.render() == Pixels(64, 64, kGreen)));
}

TEST_CASE("white beside transparency has no dark fringe") {
    TestPage page;
    TestScene scene(page, kWhite);
    Pixels dot(3, 3);
    dot.at(1, 1) = kWhite;
    scene.add({.rotation = 0.3, .frame = page.addFrame(dot), .size = {50, 50}});

    CHECK((scene.render() == Pixels(64, 64, kWhite)));
}

TEST_CASE("multiply over nothing leaves the sprite's own colour") {
    const bool erased = GENERATE(false, true);
    TestPage page;
    TestScene scene(page, erased ? kWhite : kClear);
    if (erased)
        scene.add({.frame = page.addSolid(kRed), .size = {64, 64}, .blend = BlendMode::Erase});
    scene.add({.frame = page.addSolid({255, 255, 0, 255})});
    scene.add(
        {.frame = page.addSolid({0, 255, 255, 255}), .size = {2, 1}, .blend = BlendMode::Multiply});

    const Pixels image = scene.render();

    CHECK(image.at(0, 0) == kGreen);
    CHECK(image.at(1, 0) == Rgba{0, 255, 255, 255});
    CHECK(image.at(2, 0) == kClear);
}

TEST_CASE("multiply over an opaque background takes no extra draw") {
    TestPage page;
    TestScene scene(page, kWhite);
    scene.add({.frame = page.addSolid(kRed), .blend = BlendMode::Multiply});

    CHECK(scene.render().at(0, 0) == kRed);
    CHECK(scene.stats().drawCalls == 1);
}

TEST_CASE("a lost context comes back with the same picture, again and again") {
    TestPage page;
    TestScene scene(page);
    const FrameId frame = page.addFrame(noise(9, 9));
    for (int i = 0; i < 17'000; ++i) scene.add({.position = {i % 61, i % 59}, .frame = frame});
    const Pixels before = scene.render();
    REQUIRE((before != Pixels(64, 64)));

    for (int i = 0; i < 3; ++i) {
        scene.loseContext();
        CHECK((scene.renderIfChanged() == before));
    }
}

TEST_CASE("an image that cannot be drawn is reported once, and the rest is drawn") {
    TestPage page;
    TestScene scene(page);
    scene.add({.frame = page.addSolid(kGreen), .size = {2, 1}});
    scene.render();
    const FrameId bad = page.addSolid(kRed);
    const gfx::ImageId image = page.frames[bad].source;
    scene.add({.frame = bad});

    Status expected = Status::Ok;
    SECTION("destroyed") {
        REQUIRE(scene.render().at(0, 0) == kRed);
        page.frames.destroyImage(image);
        scene.renderer().device().collectTexture(image.slot());
        expected = Status::TextureDestroyed;
    }
    SECTION("refused") {
        page.refusesUploads = true;
        expected = Status::UploadFailed;
    }
    SECTION("too large") {
        page.frames.updateImage(image, {scene.renderer().device().maxTextureSize() + 1, 1});
        expected = Status::ImageTooLarge;
    }

    CHECK(scene.render().at(0, 0) == kGreen);
    const std::span problems = scene.renderer().device().problems();
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].status == expected);
    scene.render();
    CHECK(scene.renderer().device().problems().empty());
}

}  // namespace quadrille::test
