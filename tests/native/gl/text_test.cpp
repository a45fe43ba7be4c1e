// What text asks of the host and of a frame, counted. tests/browser checks it against real fonts.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "core/allocation_counter.h"
#include "kinds/text/text_queries.h"
#include "support/random_art.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

constexpr uint32_t kRedInk = 0xFFFF0000;

RichText textOf(std::u16string text, double size = 8) {
    return {std::move(text), {{.font = {.size = size}, .color = kRedInk}}};
}

NodeId addLabel(TestPage& page, TestScene& scene, const RichText& rich, glm::dvec2 position = {}) {
    const NodeId node = scene.add(scene.root, NodeKind::Label, {.position = position});
    page.setText(node, rich);
    return node;
}

// Each number gives another, and each is one piece.
std::u16string hebrewWord(int number) {
    std::u16string word;
    for (int i = 0; i < 4; ++i, number /= 20) word += static_cast<char16_t>(0x5D0 + number % 20);
    return word;
}

size_t labelsWithGlyphs(TestPage& page, std::span<const NodeId> labels) {
    return std::ranges::count_if(
        labels, [&](NodeId node) { return page.nodes.data<Label>(node.slot()).hasGlyphs(); });
}

RichText randomText(Random& random) {
    const std::array<Text, 16> parts{u"a",      u"fifi",       u" ",       u"  ",
                                     u"-",      u"\n",         u"\r\n",    u"\t",
                                     u"12",     u"\u00ad",     u"e\u0301", u"\u05d0\u05d1\u05d2",
                                     u"\u4e00", u"\U0001F600", u"\u0001",  u"\ufffc"};
    RichText rich;
    for (int i = random.whole(0, 24); i > 0; --i) rich.text += parts[random.whole(0, 15)];
    for (uint32_t start = 0; start <= rich.text.size(); start += random.whole(0, 12)) {
        rich.spans.push_back(
            {.start = start,
             .font = {.size = random.oneOf({3.0, 8.0, 12.0})},
             .letterSpacing = random.oneOf({0.0F, 0.0F, 1.0F}),
             .hasUnderline = random.chance(0.2),
             .stroke = {kRedInk, random.oneOf({0.0F, 0.0F, 3.0F})},
             .shadow = {random.oneOf({0U, 0U, kRedInk}), random.oneOf({0.0F, 0.3F, 2.0F})}});
    }
    rich.frame = {
        .limit = {random.oneOf({0.0, 9.0, 30.0, Box::kFar}), random.oneOf({0.0, 20.0, Box::kFar})},
        .maxLines = random.oneOf({1U, 3U, UINT32_MAX, UINT32_MAX}),
        .align = static_cast<TextAlign>(random.whole(0, 5)),
        .overflow = static_cast<Overflow>(random.whole(0, 3))};
    return rich;
}

}  // namespace

TEST_CASE("only labels in or near the view get glyphs, and a gradual zoom goes by steps") {
    TestPage page;
    TestScene scene(page);
    std::vector<NodeId> labels(1000);
    for (int i = 0; NodeId& label : labels)
        label = addLabel(page, scene, textOf(u"aaaa"), {0, 32 * i++});
    CHECK(scene.render().at(1, 33) == kRed);
    CHECK(labelsWithGlyphs(page, labels) == 3);

    Camera& camera = scene.renderer().cameras()[0];
    for (int frame = 0; frame < 100; ++frame) {
        camera.zoom *= 1.01;
        scene.renderIfChanged();
    }
    CHECK(page.font.densities.size() < 7);
    for (int frame = 0; frame < 4; ++frame) scene.renderIfChanged();
    CHECK(page.font.lastDensity == static_cast<float>(camera.zoom));
    CHECK_FALSE(scene.renderer().renderIfChanged());
}

TEST_CASE("text whose pieces are known asks nothing of the host, and allocates nothing") {
    const float stroke = GENERATE(0.0F, 2.0F);
    TestPage page;
    TestScene scene(page);
    RichText rich = textOf(u"ab ba aa bb fib \u05d0\u05d1 a0011 10");
    rich.spans[0].stroke = {kRedInk, stroke};
    const NodeId label = addLabel(page, scene, rich);
    for (const Text text : {u"fib 1 \u05d0\u05d1 a", u"a b1 0 1 a0 aba"}) {
        rich.text = text;
        page.setText(label, rich);
        scene.render();
    }

    const uint32_t questions = page.font.questions;
    for (const Text text : {u"abba 1001 bab", u"fib 0 \u05d0\u05d1 a", u"baab a0110"}) {
        rich.text = text;
        const uint32_t allocations = allocationCount();
        page.setText(label, rich);
        CHECK(allocationCount() == allocations);
        CHECK(scene.render().at(1, 3) == kRed);
        CHECK(scene.stats().allocations == 0);
    }
    CHECK(page.font.questions == questions);
}

TEST_CASE("a frame's new pieces are painted on one canvas, and uploaded together") {
    TestPage page;
    TestScene scene(page);
    std::vector<NodeId> labels(40);
    for (NodeId& label : labels) label = addLabel(page, scene, textOf(u"a"));
    scene.render();
    for (int i = 0; const NodeId label : labels) page.setText(label, textOf(hebrewWord(i++)));
    scene.render();

    CHECK(page.font.painted == 41);
    CHECK(page.font.canvases == 2);
    CHECK(scene.stats().uploadCalls < 8);
}

TEST_CASE("a zoom paints a bounded number of pieces in a frame, and none that are too small") {
    TestPage page;
    TestScene scene(page);
    for (int i = 0; i < 2000; ++i)
        addLabel(page, scene, textOf(hebrewWord(i), 16), {i % 5 * 40, i / 5 % 10 * 20});
    Camera& camera = scene.renderer().cameras()[0];
    const auto paintedIn = [&](auto draw) {
        const uint32_t before = page.font.painted;
        draw();
        return page.font.painted - before;
    };
    const auto most =
        static_cast<uint32_t>(LabelAssembler::kWorkInFrame / text_work::kPaintedPiece);
    CHECK(paintedIn([&] { scene.render(); }) > most);

    camera.zoom = 0.3;
    int frames = 0;
    while (const uint32_t painted = paintedIn([&] { scene.render(); })) {
        CHECK(painted <= most);
        ++frames;
    }
    CHECK(frames >= 5);
    const Pixels settled = scene.render();

    const auto tenFrames = [&] {
        for (int i = 0; i < 10; ++i) scene.render();
    };
    camera.zoom = 0.2;
    CHECK(paintedIn(tenFrames) == 0);
    CHECK_FALSE(scene.render() == Pixels(TestScene::kSize, TestScene::kSize, kClear));

    camera.zoom = 0.31;
    CHECK(paintedIn([&] { scene.renderer().renderFinal(); }) > 5 * most);
    CHECK(paintedIn(tenFrames) == 0);
    camera.zoom = 0.3;
    scene.renderer().renderFinal();
    CHECK(scene.render() == settled);
}

TEST_CASE("revealing characters paints nothing") {
    TestPage page;
    TestScene scene(page);
    const NodeId label = addLabel(page, scene, textOf(u"ab fifi"));
    page.labels.reveal(label.slot(), 0);
    CHECK(scene.render().at(1, 3) == kClear);
    const uint32_t painted = page.font.painted;

    for (const int count : {1, 2, 4, 5, 7}) {
        page.labels.reveal(label.slot(), count);
        const Pixels image = scene.render();
        CHECK(image.at(4 * count - 1, 3) == kRed);
        CHECK(image.at(4 * count, 3) == kClear);
    }
    CHECK(page.font.painted == painted);
}

TEST_CASE("a sweep keeps the pictures in view without painting them again") {
    TestPage page;
    TestScene scene(page);
    addLabel(page, scene, textOf(u"a"));
    const NodeId changing = addLabel(page, scene, textOf(u""), {0, 10});
    constexpr int kFrames = 600;
    for (int frame = 0; frame < kFrames; ++frame) {
        page.setText(changing, textOf(hebrewWord(frame), 100));
        const Pixels image = scene.render();
        REQUIRE(image.at(1, 3) == kRed);
        REQUIRE(image.at(30, 40) == kRed);
    }
    // Kept for ever, they would fill nine sheets.
    CHECK(page.labels.atlas.bytes() <= size_t{16} << 20U);
    CHECK(page.font.painted <= 1 + 2 * kFrames);
}

TEST_CASE("random text in random frames keeps every character in order, and within its box") {
    TestPage page;
    TestScene scene(page);
    const NodeId node = addLabel(page, scene, textOf(u""));
    for (uint32_t seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const RichText rich = randomText(random);
        page.setText(node, rich);
        auto& label = page.nodes.data<Label>(node.slot());
        const TextLayout& layout = label.layout;
        const bool isWhole =
            rich.frame.overflow == Overflow::Grow && rich.frame.maxLines == UINT32_MAX;

        uint32_t end = 0;
        for (const TextItem& item : layout.items) {
            if (item.role == ItemRole::Added) continue;
            REQUIRE((isWhole ? item.start == end : item.start >= end));
            end = item.end();
        }
        REQUIRE((!isWhole || end == rich.text.size()));
        REQUIRE(layout.lines.size() <= rich.frame.maxLines);
        // No character is wider than this, with a hyphen after it.
        if (rich.frame.limit.x >= 30) REQUIRE(layout.box.size().x <= rich.frame.limit.x + 7.01);

        const TextQueries queries(page.labels.typesetter, label);
        for (uint32_t i = 0; i < queries.characterCount(); ++i) {
            const Box box = queries.boundsOf(queries.unitOf(i), queries.unitOf(i + 1));
            REQUIRE((!isWhole || !box.containsNothing()));
            if (!box.hasArea() || !layout.box.contains(box)) continue;
            REQUIRE(queries.characterAt(box.centre()) == i);
            REQUIRE(queries.caretAt(box.centre()) - i <= 1);
            REQUIRE(box.grown(glm::dvec2(1e-3)).contains(queries.caretBefore(queries.unitOf(i))));
        }
        if (seed % 8 > 0) continue;
        page.labels.reveal(node.slot(), random.whole(0, 30));
        scene.render();
        page.labels.reveal(node.slot(), UINT32_MAX);
    }
}

}  // namespace quadrille::test
