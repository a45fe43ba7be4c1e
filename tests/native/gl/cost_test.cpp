// Cost follows change. These count work, which no busy machine can disturb.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <string>

#include "support/random_art.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

constexpr uint32_t kChunk = Batching{}.spritesPerChunk;
const std::vector<glm::dvec2> kTriangle{{0, 0}, {2, 0}, {0, 2}};

glm::dvec2 placeFor(size_t index) {
    return {index % 61, index / 61 % 61};
}

// Returns the node, or for a container, the one around a sprite.
NodeId addOne(TestPage& page, TestScene& scene, const std::string& what, glm::dvec2 position) {
    const Properties sprite{.position = position, .frame = page.white(), .size = {2, 2}};
    if (what == "sprites" || what == "panels") {
        const NodeId node = scene.add(sprite);
        if (what == "panels")
            page.sprites.setMode(page.nodes, node.slot(), std::make_shared<SlicedMode>());
        return node;
    }
    if (what == "shapes" || what == "labels") {
        const NodeKind kind = what == "shapes" ? NodeKind::Shape : NodeKind::Label;
        const NodeId node = scene.add(scene.root, kind, {.position = position});
        if (what == "shapes") page.setShape(node, kTriangle, 0xFF00FF00);
        if (what == "labels") page.setText(node, {2, 2}, 2, 0xFF0000FF);
        return node;
    }
    const NodeId node =
        what == "clips"
            ? scene.addClip(scene.root, {.rect = {{position, position + 1.0}}})
            : scene.add(scene.root, what == "batches" ? NodeKind::Batch : NodeKind::Plain);
    scene.add(node, sprite);
    return node;
}

}  // namespace

TEST_CASE("one edit among 100,000 mixed nodes packs a few chunks and uploads under 64 kB") {
    TestPage page;
    TestScene scene(page);
    const std::array<std::string, 10> kinds{"sprites", "shapes", "labels",  "clips",   "groups",
                                            "sprites", "panels", "sprites", "sprites", "sprites"};
    std::vector<NodeId> nodes;
    while (page.nodes.liveCount() < 100'000) {
        const size_t i = nodes.size();
        nodes.push_back(
            addOne(page, scene, i % 5000 == 4999 ? "batches" : kinds[i % 10], placeFor(i)));
    }
    scene.render();
    CHECK(scene.stats().work.chunks > 100);
    // The chunks that were cut as their labels got glyphs are prepared once more.
    scene.renderer().capture(0);

    const auto change = [&](size_t i, Properties properties) {
        properties.position = page.nodes.block(nodes[i].slot()).position[nodes[i].slot()];
        properties.frame = page.nodes.block(nodes[i].slot()).frame[nodes[i].slot()];
        write(page.nodes, nodes[i], properties);
    };
    const std::vector<std::pair<std::string, std::function<void()>>> edits{
        {"add at the end", [&] { addOne(page, scene, "shapes", {1, 1}); }},
        {"add within", [&] { scene.add(nodes[304], {.frame = page.white()}); }},
        {"remove a shape", [&] { page.nodes.destroy(nodes[11]); }},
        {"remove a batch", [&] { page.nodes.destroy(nodes[4999]); }},
        {"hide a clip", [&] { change(23, {.visible = false}); }},
        {"show it", [&] { change(23, {}); }},
        {"raise by adding again", [&] { page.nodes.attach(nodes[2], scene.root); }},
        {"raise by local z", [&] { change(36, {.localZ = 1}); }},
        {"lower by global z", [&] { change(70'001, {.globalZ = -1}); }},
        {"move to a clip", [&] { page.nodes.attach(nodes[40], nodes[60'003]); }},
        {"relabel", [&] { page.setText(nodes[42], {9, 2}, 9, 0xFFFFFFFF); }},
        {"repaint",
         [&] { page.setShape(nodes[51], {{0, 0}, {3, 0}, {3, 3}, {0, 3}}, 0xFFFF0000); }},
    };
    for (const auto& [name, edit] : edits) {
        CAPTURE(name);
        edit();
        scene.render();
        const FrameStats& stats = scene.stats();
        // The repainted shape has as many marks as before, and keeps its entries.
        CHECK((name == "repaint" ? stats.work.chunks == 0 && stats.uploadedBytes > 0
                                 : stats.work.chunks >= 1));
        CHECK(stats.work.chunks <= 4);
        CHECK(stats.work.nodes <= 4 * kChunk);
        CHECK(stats.uploadedBytes < 64'000);
    }
}

TEST_CASE("moving one sprite costs the same whatever else there is") {
    const std::string rest = GENERATE("sprites", "shapes", "labels", "clips", "batches");
    CAPTURE(rest);
    TestPage page;
    TestScene scene(page);
    // Each batch is a draw.
    const size_t count = rest == "batches" ? 2'000 : 30'000;
    NodeId mover;
    for (size_t i = 0; i < count; ++i) {
        addOne(page, scene, rest, placeFor(i));
        if (i == count / 2) mover = scene.add({.frame = page.addSolid(kRed)});
    }
    const FrameId red = page.nodes.block(mover.slot()).frame[mover.slot()];
    // Views learn in the first frames that the rest is still.
    for (int frame = 0; frame < 7; ++frame) {
        write(page.nodes, mover, {.position = {63, frame}, .frame = red});
        scene.renderer().capture(frame < 5 ? 0 : 1);
    }

    const FrameStats& stats = scene.stats();
    CHECK(stats.work.chunks == 0);
    CHECK(stats.work.nodes <= kChunk);
    CHECK(stats.work.entries <= 4 * kChunk);
    CHECK(stats.uploadedBytes == 512);
    CHECK(scene.render().at(63, 6) == kRed);
}

TEST_CASE("changes that are scattered among 100,000 sprites take at most 32 uploads") {
    TestPage page;
    TestScene scene(page);
    Random random(1);
    const std::array frames{page.addSolid(kRed), page.addSolid(kBlue)};
    std::vector<NodeId> sprites(100'000);
    for (NodeId& sprite : sprites) sprite = scene.add({.frame = frames[0]});
    scene.renderer().capture(1);

    for (const int changes : {5, 30, 200, 5000}) {
        CAPTURE(changes);
        for (int i = 0; i < changes; ++i) {
            write(page.nodes, random.among(sprites),
                  {.position = {random.real(0, 60), 0},
                   .rotation = random.real(0, 1),
                   .opacity = random.real(0, 1),
                   .visible = random.chance(0.5),
                   .frame = frames[i % 2]});
        }
        scene.renderer().capture(1);
        CHECK(scene.stats().uploadCalls >= 4);
        CHECK(scene.stats().uploadCalls <= 32);
    }
}

TEST_CASE("a view that sees little of a large, still scene is one draw of little more") {
    const NodeKind holder = GENERATE(NodeKind::Plain, NodeKind::Batch);
    TestPage page;
    TestScene scene(page);
    Random random(1);
    const NodeId world = scene.add(scene.root, holder);
    for (int i = 0; i < 50'000; ++i)
        scene.add(world,
                  {.position = {random.real(0, 640), random.real(0, 640)}, .frame = page.white()});
    const Pixels first = scene.render();
    for (int frame = 0; frame < 5; ++frame) scene.renderer().capture(0);

    CHECK(scene.render() == first);
    scene.renderer().cameras()[0].position.x = 2;
    scene.render();

    CHECK(scene.stats().drawCalls == 1);
    CHECK(scene.stats().quads < 800);
    CHECK(scene.stats().work.entries == 0);
    CHECK(scene.stats().uploadedBytes == 0);
}

TEST_CASE("resizing a nine-slice packs nothing") {
    TestPage page;
    TestScene scene(page);
    const FrameId frame = page.addFrame(Pixels(6, 6, kRed));
    const NodeId panel = scene.add({.frame = frame});
    const auto sliced = std::make_shared<SlicedMode>();
    sliced->settings.borders = glm::dvec4(2);
    page.sprites.setMode(page.nodes, panel.slot(), sliced);
    scene.render();

    write(page.nodes, panel, {.frame = frame, .size = {40, 20}});
    const Pixels image = scene.render();

    CHECK(image.at(39, 19) == kRed);
    CHECK(image.at(40, 19) == kClear);
    CHECK(scene.stats().work.chunks == 0);
}

TEST_CASE("a bar, a pattern or a mesh that goes on changing packs nothing") {
    TestPage page;
    TestScene scene(page);
    const auto bar = std::make_shared<FilledMode>();
    const auto pattern = std::make_shared<TiledMode>();
    std::vector<Slot> slots;
    for (const std::shared_ptr<SpriteMode>& mode :
         std::vector<std::shared_ptr<SpriteMode>>{bar, pattern, std::make_shared<MeshMode>()}) {
        const glm::dvec2 position(0, 10 * slots.size());
        slots.push_back(scene.add({.position = position, .frame = page.white()}).slot());
        page.sprites.setMode(page.nodes, slots.back(), mode);
    }
    for (int frame = 0; frame < 6; ++frame) {
        bar->settings.fillAmount = frame % 2;
        pattern->settings.tileOffset.x = frame / 2.0;
        for (const Slot slot : slots) page.nodes.markDirty(slot, dirty::kContent);
        VertexData& mesh = page.sprites.editGeometry(page.nodes, slots[2]).clear();
        for (uint32_t i = 0; i < 3; ++i)
            mesh.add(TexturedVertex{unitCorner(i) * static_cast<float>(8 * frame)});
        mesh.addTriangle(0, 1, 2);

        const Pixels picture = scene.render();

        CHECK(picture.at(0, 0) == (frame % 2 ? kWhite : kClear));
        CHECK(picture.at(20, 21) == (frame >= 3 ? kWhite : kClear));
        if (frame >= 2) CHECK(scene.stats().work.chunks == 0);
    }
}

TEST_CASE("the tables do not grow while nodes come and go") {
    const bool hides = GENERATE(false, true);
    TestPage page;
    TestScene scene(page);
    uint32_t settled = 0;
    for (int round = 0; round < 12; ++round) {
        // Other nodes take the slots, so nothing is freed just because its slot is used again.
        for (int i = 0; i < 300; ++i) page.nodes.create();
        const NodeId group = scene.add(scene.root, {.visible = !hides});
        for (int i = 0; i < 100; ++i) {
            for (const char* what : {"shapes", "labels", "panels"})
                page.nodes.attach(addOne(page, scene, what, placeFor(i)), group);
        }
        scene.render();
        if (round == 1) settled = scene.renderer().tables().extent();
        page.nodes.destroy(group);
    }
    CHECK(scene.renderer().tables().extent() == settled);
}

}  // namespace quadrille::test
