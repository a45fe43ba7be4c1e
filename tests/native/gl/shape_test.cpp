// Shapes under the sanitizers: their pictures against their own paths, and the work that they take.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "kinds/shape/series_assembler.h"
#include "support/random_art.h"
#include "support/shape_writer.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

ShapeWriter writerFor(TestPage& page, NodeId node) {
    return ShapeWriter(page.nodes.edit<PaintedShape>(node.slot()).shape);
}

// Straight from the definition of the two rules, with no help from the code that is tested.
bool isInside(std::span<const glm::dvec2> ring, FillRule rule, glm::dvec2 point) {
    double turns = 0;
    for (size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 from = ring[i] - point;
        const glm::dvec2 to = ring[(i + 1) % ring.size()] - point;
        turns += std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to)) / kTau;
    }
    return rule == FillRule::NonZero ? std::lround(turns) != 0 : std::lround(turns) % 2 != 0;
}

}  // namespace

TEST_CASE("each pixel of a tangle shows the share of it that the fill rule covers") {
    TestPage page;
    TestScene scene(page);
    const NodeId node = scene.add(scene.root, NodeKind::Shape);
    for (uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        // On a coarse grid, many corners and edges coincide.
        const auto coordinate = [&] {
            return seed % 2 ? random.real(-20, 84) : random.whole(0, 4) * 15.25;
        };
        std::vector<glm::dvec2> ring(14);
        for (glm::dvec2& point : ring) point = {coordinate(), coordinate()};
        const auto rule = static_cast<FillRule>(seed / 2 % 2);
        writerFor(page, node).polygon(ring).paint({.rule = rule});

        const Pixels picture = scene.render();

        for (int sample = 0; sample < 60; ++sample) {
            const glm::ivec2 pixel(random.whole(0, 63), random.whole(0, 63));
            int count = 0;
            for (int i = 0; i < 233; ++i)  // a lattice with no two points in line
                count +=
                    isInside(ring, rule,
                             glm::dvec2(pixel) + glm::dvec2(i + 0.5, i * 144 % 233 + 0.47) / 233.0)
                        ? 1
                        : 0;
            CHECK(std::abs(picture.at(pixel.x, pixel.y).a - 255.0 * count / 233) < 9);
        }
    }
}

TEST_CASE("a zoom over cards and curves paints only what is near the view") {
    TestPage page;
    TestScene scene(page);
    constexpr int kSide = 70;
    for (int i = 0; i < kSide * kSide; ++i) {
        const Properties place{
            .position = 32.0 + 10.0 * glm::dvec2(i % kSide - kSide / 2, i / kSide - kSide / 2)};
        writerFor(page, scene.add(scene.root, NodeKind::Shape, place))
            .add(Verb::Box, {-4, -3, 6, 4, 1, 1, 1, 1})
            .paint({});
        writerFor(page, scene.add(scene.root, NodeKind::Shape, place))
            .add(Verb::Move, {0, 0})
            .add(Verb::Cubic, {5, 0, 0, 8, 6, 8})
            .paint({.type = Operation::Type::Stroke,
                    .color = i % 2 ? 0x80FFFFFF : 0xFFFFFFFF,
                    .width = 0.3});
    }
    Camera& camera = scene.renderer().cameras()[0];
    camera.zoom = 0.02;
    scene.renderer().capture(0);
    REQUIRE(page.shapes.paintings == 2 * kSide * kSide);

    uint32_t total = 0;
    for (int step = 0; step < 60; ++step) {
        camera.zoom *= 1.14;
        CAPTURE(camera.zoom);
        page.shapes.paintings = 0;
        scene.renderer().capture(0);
        total += page.shapes.paintings;

        const double near = std::ceil(1.5 * (TestScene::kSize + 4) / camera.zoom / 10) + 2;
        CHECK(page.shapes.paintings <= near * near);
        // Whole chunks that are far from the view are not even looked at.
        if (camera.zoom > 4) CHECK(scene.stats().work.nodes <= 6 * Batching{}.spritesPerChunk);
    }
    CHECK(total > kSide * kSide);
}

TEST_CASE(
    "moving, turning and tinting shapes paints none again, and repainting allocates nothing") {
    TestPage page;
    TestScene scene(page);
    const NodeId group = scene.add(Properties{});
    const NodeId node = scene.add(group, NodeKind::Shape);
    const std::vector<glm::dvec2> star{{20, 2}, {32, 38}, {2, 14}, {38, 14}, {8, 38}};
    writerFor(page, node)
        .polygon(star)
        .paint({.color = 0x80FF0000})
        .paint({.type = Operation::Type::Stroke, .width = 2});
    for (int frame = 0; frame < 12; ++frame) {
        write(page.nodes, group,
              {.position = {frame, 0}, .rotation = frame / 50.0, .tint = 0xFFFFFFFF - frame});
        scene.render();
    }
    CHECK(page.shapes.paintings == 1);

    for (int frame = 0; frame < 12; ++frame) {
        page.nodes.edit<PaintedShape>(node.slot());
        scene.render();
    }
    CHECK(page.shapes.paintings == 13);
    CHECK(scene.stats().allocations == 0);
}

TEST_CASE("a shape that is painted again with as many marks packs no chunk") {
    TestPage page;
    TestScene scene(page);
    const auto drawCard = [&](NodeId node, double x, uint32_t color) {
        writerFor(page, node).add(Verb::Box, {x, 0, 8, 8, 2, 2, 2, 2}).paint({.color = color});
    };
    std::vector<NodeId> cards;
    for (int i = 0; i < 6; ++i) {
        cards.push_back(scene.add(scene.root, NodeKind::Shape, {.position = {10 * i, 0}}));
        drawCard(cards.back(), 0, 0xFFFF0000);
    }
    scene.render();

    drawCard(cards[2], 0, 0xFF0000FF);
    CHECK(scene.render().at(24, 4).b == 255);
    CHECK(scene.stats().work.chunks == 0);

    SECTION("one that is now far from the view leaves nothing behind") {
        writerFor(page, cards[2])
            .add(Verb::Move, {5000, 0})
            .add(Verb::Cubic, {5005, 0, 5000, 8, 5006, 8})
            .paint({});
    }
    SECTION("nor does one that is only near it") {
        writerFor(page, cards[2])
            .add(Verb::Move, {50, 0})
            .add(Verb::Cubic, {55, 0, 50, 8, 56, 8})
            .paint({});
    }
    CHECK(scene.render().at(24, 4).a == 0);
}

TEST_CASE("shapes whose marks serve are not looked at for a move, a pan or a slight zoom") {
    TestPage page;
    TestScene scene(page);
    constexpr uint32_t kCount = 50;
    const NodeId group = scene.add(Properties{});
    for (uint32_t i = 0; i < kCount; ++i) {
        writerFor(page, scene.add(group, NodeKind::Shape, {.position = {i, i}}))
            .add(Verb::Move, {0, 0})
            .add(Verb::Cubic, {5, 0, 0, 8, 6, 8})
            .paint({.type = Operation::Type::Stroke, .width = 0.3});
    }
    Camera& camera = scene.renderer().cameras()[0];
    const auto nodesVisited = [&] {
        scene.render();
        return scene.stats().work.nodes;
    };
    scene.render();
    camera.zoom = 1.01;
    REQUIRE(nodesVisited() == kCount);

    camera.zoom = 1.5;
    CHECK(nodesVisited() == 0);
    write(page.nodes, group, {.position = {3, 0}});
    CHECK(nodesVisited() <= kCount + 1);
    CHECK(page.shapes.paintings == kCount);

    // Each of these makes them need finer marks.
    SECTION("a closer view") {
        camera.zoom = 2.5;
    }
    SECTION("a larger parent") {
        write(page.nodes, group, {.scale = {1.7, 1.7}});
    }
    SECTION("a parent that is stretched") {
        write(page.nodes, group, {.scale = {1, 1.7}});
    }
    scene.render();
    CHECK(page.shapes.paintings > kCount);
}

TEST_CASE("a series of any length, with gaps anywhere, reads only its own points") {
    const bool areFloats = GENERATE(false, true);
    // Then blocks are cut to the view.
    const bool hasFarPoints = GENERATE(false, true);
    SeriesAssembler kind;
    TestPage page;
    TestScene scene(page);
    const NodeId node = scene.add(Properties{});
    page.nodes.setKind(node, kind);
    auto& series = page.nodes.data<Series>(node.slot());
    series.size = 4;
    constexpr size_t kBlock = Series::kBlockPoints;
    for (const size_t count :
         {kBlock + 2, size_t{2}, kBlock, 2 * kBlock + 1, size_t{1}, size_t{0}, kBlock + 1}) {
        for (const auto mode :
             {Series::Mode::Strip, Series::Mode::Segments, Series::Mode::Square}) {
            for (const size_t gap : {SIZE_MAX, kBlock - 1, kBlock}) {
                CAPTURE(areFloats, hasFarPoints, count, mode, gap);
                REQUIRE(kind.reserve(page.nodes, node.slot(), count));
                series.mode = mode;
                const auto place = [&]<class Point>(SeriesPositions::Precision precision) {
                    series.positions.resize(count, precision);
                    // Only the first point is on the left.
                    for (size_t i = 0; i < count; ++i) {
                        const double far = hasFarPoints && i % 5 == 1 ? 1e9 : 0;
                        const double x = i == 0 ? 8 : 40.0 + static_cast<double>(i % 9) + far;
                        static_cast<Point*>(series.positions.data())[i] = {i == gap ? kUnset : x,
                                                                           8};
                    }
                    series.positions.measure(0, count);
                };
                if (areFloats) {
                    place.operator()<glm::vec2>(SeriesPositions::Precision::Single);
                } else {
                    place.operator()<glm::dvec2>(SeriesPositions::Precision::Double);
                }
                series.sizes.assign(gap == kBlock ? count : 0, 4);
                SeriesAssembler::refresh(page.nodes, node.slot(), 0, count);

                const Pixels picture = scene.render();

                const bool isDrawn = count >= (series.isLine() ? 2 : 1);
                CHECK(picture.at(9, 8) == (isDrawn ? kWhite : kClear));
                CHECK(picture.at(24, 8) == (isDrawn && series.isLine() ? kWhite : kClear));
                CHECK(picture.at(24, 4) == kClear);
                CHECK(SeriesAssembler::indexAt(page.nodes, node.slot(), {9, 8}) ==
                      (isDrawn ? std::optional(0U) : std::nullopt));
            }
        }
    }
}

}  // namespace quadrille::test
