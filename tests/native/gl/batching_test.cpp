#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/test_scene.h"

namespace quadrille::test {
namespace {

// Tables travel in parts of 64 texels.
constexpr size_t kEntryBytes = size_t{64} * 4;
constexpr size_t kOriginBytes = size_t{64} * 8;
constexpr size_t kLookBytes = size_t{64} * 8;
constexpr size_t kAxesBytes = size_t{64} * 16;

std::vector<NodeId> addCrowd(TestScene& scene, FrameId frame, size_t count) {
    std::vector<NodeId> crowd(count);
    for (NodeId& node : crowd) node = scene.add({.frame = frame});
    return crowd;
}

// The lower left half of an 8 by 8 square, padded with unused points.
FrameId addTriangle(TestPage& page, Rgba color, size_t points = 3) {
    FrameLayout layout = FrameLayout::whole({8, 8});
    layout.polygon.texels.resize(points - 3);
    layout.polygon.texels.insert(layout.polygon.texels.end(), {{0, 0}, {8, 8}, {0, 8}});
    for (size_t i = points - 3; i < points; ++i) layout.polygon.indices.push_back(i);
    return page.frames.create(page.addImage(Pixels(8, 8, color)), layout);
}

}  // namespace

TEST_CASE("a draw holds 16,383 quads") {
    TestPage page;
    TestScene scene(page);
    addCrowd(scene, page.addSolid(kRed), 16'382);
    scene.add({.position = {8, 8}, .frame = page.addSolid(kGreen), .size = {4, 4}});

    const Pixels full = scene.render();
    CHECK(scene.stats().drawCalls == 1);
    CHECK(scene.stats().indices == 98'298);
    CHECK(full.at(11, 11) == kGreen);

    scene.add({.position = {20, 20}, .frame = page.addSolid(kBlue)});
    const Pixels over = scene.render();
    CHECK(scene.stats().drawCalls == 2);
    CHECK(scene.stats().indices == 98'304);
    CHECK(scene.stats().quads == 16'384);
    CHECK(over.at(11, 11) == kGreen);
    CHECK(over.at(20, 20) == kBlue);
}

TEST_CASE("a draw holds 16 textures, and each sprite samples its own") {
    const int count = GENERATE(1, 2, 3, 5, 8, 9, 16, 17, 33);
    TestPage page;
    page.packsImages = false;
    TestScene scene(page);
    const auto colorOf = [](int i) { return Rgba{static_cast<uint8_t>(i * 7), 1, 2, 255}; };
    for (int i = 0; i < count; ++i)
        scene.add({.position = {i, 0}, .frame = page.addSolid(colorOf(i))});

    const Pixels image = scene.render();

    CHECK(scene.stats().drawCalls == (count + 15U) / 16);
    for (int i = 0; i < count; ++i) CHECK(image.at(i, 0) == colorOf(i));
}

TEST_CASE("triangles share a draw with the quads around them") {
    TestPage page;
    TestScene scene(page);
    scene.add({.frame = page.addSolid(kRed), .size = {8, 8}});
    scene.add({.frame = addTriangle(page, kGreen)});
    scene.add({.position = {0, 7}, .frame = page.addSolid(kBlue)});

    const Pixels image = scene.render();

    CHECK(scene.stats().drawCalls == 1);
    CHECK(image.at(6, 1) == kRed);
    CHECK(image.at(1, 6) == kGreen);
    CHECK(image.at(0, 7) == kBlue);
}

TEST_CASE("triangles that do not fit in a draw go on in the next") {
    const size_t points = GENERATE(size_t{9}, size_t{kMaxPolygonVertices});
    TestPage page;
    TestScene scene(page);
    addCrowd(scene, page.addSolid(kRed), kQuadsPerDraw);
    const FrameId frame = addTriangle(page, kGreen, points);
    const NodeId triangle = scene.add({.frame = frame});
    CHECK(scene.render().at(1, 6) == kGreen);
    CHECK(scene.stats().drawCalls == 2);

    write(page.nodes, triangle, {.position = {30, 0}, .frame = frame});
    const Pixels moved = scene.render();

    CHECK(moved.at(1, 6) == kClear);
    CHECK(moved.at(31, 6) == kGreen);
}

TEST_CASE("only what changed is uploaded") {
    TestPage page;
    TestScene scene(page);
    const FrameId red = page.addSolid(kRed);
    const FrameId blue = page.addSolid(kBlue);
    scene.add({.frame = blue});
    const std::vector<NodeId> crowd = addCrowd(scene, red, 40'000);
    scene.render();
    const auto uploaded = [&] {
        scene.render();
        return scene.stats().uploadedBytes;
    };

    CHECK(uploaded() == 0);
    SECTION("a move is one part of the origins") {
        write(page.nodes, crowd[5], {.position = {9, 9}, .frame = red});
        write(page.nodes, crowd[30'000], {.position = {5, 5}, .frame = red});
        CHECK(uploaded() == 2 * kOriginBytes);
        CHECK(scene.render().at(5, 5) == kRed);
    }
    SECTION("a tint is one look") {
        write(page.nodes, crowd[5], {.tint = 0xFF102030, .frame = red});
        CHECK(uploaded() == kLookBytes);
    }
    SECTION("another texture of the same size is one look") {
        write(page.nodes, crowd[5], {.frame = blue});
        CHECK(uploaded() == kLookBytes);
    }
    SECTION("another size is one record") {
        write(page.nodes, crowd[5], {.frame = blue, .size = {2, 2}});
        CHECK(uploaded() == kOriginBytes + kAxesBytes + kLookBytes);
    }
    SECTION("a new last sprite is one record and one entry") {
        scene.add({.frame = red});
        CHECK(uploaded() == kOriginBytes + kAxesBytes + kLookBytes + kEntryBytes);
    }
    SECTION("a removal is the entries of one chunk, and no record") {
        page.nodes.destroy(crowd[5]);
        CHECK(uploaded() == 768 / 64 * kEntryBytes);
        CHECK(scene.stats().quads == 40'000);
    }
    SECTION("a local z that changes no order is nothing") {
        write(page.nodes, crowd.back(), {.localZ = 3, .frame = red});
        CHECK(uploaded() == 0);
    }
}

TEST_CASE("removals leave nothing behind to draw") {
    const size_t count = GENERATE(1000, 16'300, 16'383);
    TestPage page;
    TestScene scene(page);
    const FrameId frame = page.addSolid(kRed);
    std::vector<NodeId> crowd = addCrowd(scene, frame, count);

    for (size_t round = 0; round < 20; ++round) {
        for (size_t i = round; i < 1000; i += 20) {
            page.nodes.destroy(crowd[i]);
            crowd[i] = scene.add({.frame = frame});
        }
        scene.render();
        CHECK(scene.stats().drawCalls == 1);
        CHECK(scene.stats().indices == count * 6);
    }
}

TEST_CASE("a crowd that moves on every frame follows a change in its order or its tree") {
    TestPage page;
    TestScene scene(page);
    const FrameId red = page.addSolid(kRed);
    const std::vector<NodeId> crowd = addCrowd(scene, red, 4);
    int x = 0;
    const auto march = [&] {
        for (int frame = 0; frame < 3; ++frame) {
            ++x;
            for (size_t y = 0; y < crowd.size(); ++y)
                write(page.nodes, crowd[y], {.position = {x, y}, .frame = red});
            const Pixels image = scene.render();
            for (int y = 0; y < 4; ++y) CHECK(image.at(x, y) == kRed);
        }
    };
    march();

    SECTION("its first goes last") {
        REQUIRE(page.nodes.attach(crowd[0], scene.root) == Status::Ok);
        march();
    }
    SECTION("one of it gains a child") {
        scene.add(crowd[1], {.position = {0, 10}, .frame = page.addSolid(kBlue)});
        scene.render();
        march();
        CHECK(scene.render().at(x, 11) == kBlue);
    }
}

TEST_CASE("a new node in a destroyed node's slot and record is drawn as itself") {
    TestPage page;
    TestScene scene(page);
    const NodeId first = scene.add({.frame = page.addSolid(kRed)});
    scene.render();

    page.nodes.destroy(first);
    const NodeId second = scene.add({.position = {3, 0}, .frame = page.addSolid(kBlue)});
    const Pixels image = scene.render();

    REQUIRE(second.slot() == first.slot());
    CHECK(image.at(0, 0) == kClear);
    CHECK(image.at(3, 0) == kBlue);
}

TEST_CASE("a frame is skipped only while nothing has changed") {
    TestPage page;
    TestScene scene(page);
    const FrameId frame = page.addSolid(kRed);
    const NodeId node = scene.add({.frame = frame});
    const NodeId loose = page.nodes.create();

    CHECK(scene.renderer().renderIfChanged());
    write(page.nodes, loose, {.position = {1, 1}});
    CHECK_FALSE(scene.renderer().renderIfChanged());
    write(page.nodes, node, {.position = {1, 1}, .frame = frame});
    CHECK(scene.renderer().renderIfChanged());
    page.updateImage(page.frames[frame].source, Pixels(1, 1, kBlue));
    CHECK(scene.renderIfChanged().at(1, 1) == kBlue);
    CHECK_FALSE(scene.renderer().renderIfChanged());
}

TEST_CASE("the device sets no state that is already set") {
    TestPage page;
    TestScene scene(page);
    scene.add({.frame = page.addSolid(kRed)});
    scene.add({.frame = page.addSolid(kBlue)});
    scene.render();
    const uint32_t first = scene.renderer().device().state().changeCount();

    scene.render();

    CHECK(first > 0);
    CHECK(scene.renderer().device().state().changeCount() == first);
}

}  // namespace quadrille::test
