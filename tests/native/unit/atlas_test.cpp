#include "formats/atlas.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace quadrille {
namespace {

using Catch::Matchers::ContainsSubstring;
using Point = glm::dvec2;
using Steps = decltype(AtlasAnimation::steps);

constexpr const char* kRect = R"("frame": {"x": 0, "y": 0, "w": 4, "h": 4})";

Atlas readGood(const std::string& json) {
    Atlas atlas = readAtlas(json);
    REQUIRE(atlas.error == "");
    return atlas;
}

std::string withFrames(size_t count, const std::string& rest = "") {
    std::string json = R"({"frames": {)";
    for (size_t i = count; i > 0; --i) {
        json += '"' + std::to_string(i) + "\": {" + kRect + (i > 1 ? "}," : "}");
    }
    return json + "}" + rest + "}";
}

std::string withFrame(const std::string& members) {
    return R"({"meta": {}, "frames": {"a": {)" + members + "}}}";
}

}  // namespace

TEST_CASE("a TexturePacker frame keeps its rotation, trim, pivot and scale") {
    const Atlas atlas = readGood(R"({
        "frames": [{"filename": "a, b.png", "frame": {"x": 1, "y": 2, "w": 30, "h": 20},
            "rotated": true, "spriteSourceSize": {"x": 3, "y": 4, "w": 30, "h": 20},
            "sourceSize": {"w": 40, "h": 50}, "pivot": {"x": 0.5, "y": 1}}],
        "meta": {"image": "s.png", "scale": "0.5", "related_multi_packs": ["b.json"]}})");

    REQUIRE(atlas.frames.size() == 1);
    const FrameLayout& layout = atlas.frames[0].layout;
    CHECK(atlas.frames[0].name == "a, b.png");
    CHECK(layout.storedSize() == Point(20, 30));
    CHECK(layout.toImage({0, 0}) == Point(21, 2));
    CHECK(layout.trimOffset == Point(3, 4));
    CHECK(layout.worldSize() == Point(80, 100));
    CHECK(layout.pivot == Point(0.5, 1));
    CHECK(atlas.pages.at(0).image == "s.png");
    CHECK(atlas.relatedFiles == std::vector<std::string>{"b.json"});
}

TEST_CASE("Phaser's form has a page for each texture") {
    const std::string frames = R"("frames": [{"filename": "f", )" + std::string(kRect) + "}]";
    const Atlas atlas = readGood(R"({"textures": [{"image": "0.png", )" + frames +
                                 R"(}, {"image": "1.png", "scale": 2, )" + frames + "}]}");

    REQUIRE(atlas.frames.size() == 2);
    CHECK(atlas.pages.at(atlas.frames[1].page).image == "1.png");
    CHECK(atlas.frames[1].layout.worldSize() == Point(2, 2));
}

TEST_CASE("Aseprite's tags count frames in file order") {
    const auto [direction, steps] = GENERATE(table<std::string, Steps>({
        {"forward", {1U, 2U, 3U}},
        {"reverse", {3U, 2U, 1U}},
        {"pingpong", {1U, 2U, 3U, 2U}},
        {"pingpong_reverse", {3U, 2U, 1U, 2U}},
    }));
    const Atlas atlas = readGood(withFrames(
        4, R"(, "meta": {"frameTags": [{"name": "t", "from": 1, "to": 3, "direction": ")" +
               direction + "\"}]}"));

    CHECK(atlas.frames.at(0).name == "4");
    CHECK(atlas.animations.at(0).steps == steps);
}

TEST_CASE("every Cocos format gives the same frame") {
    const std::string frame = GENERATE(
        R"("x": 1, "y": 2, "width": 5, "height": 6, "offsetX": 1, "offsetY": -2,
           "originalWidth": -10, "originalHeight": 20)",
        R"("frame": "{{1, 2}, {5, 6}}", "offset": "{1, -2}", "sourceSize": "{10, 20}",
           "sourceColorRect": "{{0,0},{5,6}}")",
        R"("textureRect": "{{1,2},{5,6}}", "spriteSize": "{5,6}", "spriteOffset": "{1,-2}",
           "spriteSourceSize": "{10,20}", "textureRotated": false)");
    const Atlas atlas = readGood(R"({"frames": {"a": {)" + frame + "}}}");

    const FrameLayout& layout = atlas.frames.at(0).layout;
    CHECK(layout.origin == Point(1, 2));
    CHECK(layout.size == Point(5, 6));
    CHECK(layout.sourceSize == Point(10, 20));
    CHECK(layout.trimOffset == Point(3.5, 9));
    CHECK(atlas.pages.at(0).image == "");
}

TEST_CASE("a Cocos frame has aliases, an anchor with y up, and a polygon as text") {
    const Atlas atlas = readGood(R"({"frames": {"a": {"textureRect": "{{0,0},{4,4}}",
        "aliases": ["b"], "anchor": "{0.25,0}", "verticesUV": "0 0 4 0 0 4", "triangles": "0 1 2"}},
        "metadata": {"format": 3, "textureFileName": "t.png", "premultiplyAlpha": true}})");

    const AtlasFrame& frame = atlas.frames.at(0);
    CHECK(frame.aliases == std::vector<std::string>{"b"});
    CHECK(frame.layout.pivot == Point(0.25, 1));
    CHECK(frame.layout.polygon.texels.at(1) == glm::vec2(4, 0));
    CHECK(atlas.pages.at(0).premultiplied);
}

TEST_CASE("a malformed atlas is refused with the place and the cause") {
    const std::string rect = kRect;
    const auto [json, message] = GENERATE_REF(table<std::string, std::string>({
        {"{\n\"frames\": [", "not valid JSON: parse error at line 2"},
        {"[1, 2]", "has no \"frames\""},
        {R"({"layers": []})", "has no \"frames\""},
        {R"({"frames": 3})", "\"frames\" must be a list"},
        {R"({"frames": [3]})", "\"frames > 0\" must be an object"},
        {R"({"frames": [{)" + rect + "}]}", "\"frames > 0 > filename\" is missing"},
        {withFrame(""), "\"frames > a > frame\" is missing"},
        {withFrame(R"("frame": {"x": 0, "y": 0, "w": true, "h": 1})"),
         "frame > w\" must be a number"},
        {withFrame(R"("frame": {"x": 0, "y": 0, "w": "NaN", "h": 1})"), "must hold only numbers"},
        {withFrame(R"("frame": {"x": 0, "y": 0, "w": 1e300, "h": 1})"), "within a billion"},
        {withFrame(R"("frame": {"x": 0, "y": 0, "w": -1, "h": 1})"), "negative size"},
        {withFrame(rect + R"(, "rotated": "yes")"), "must be true or false"},
        {withFrame(rect + R"(, "verticesUV": [[0,0]], "triangles": [[0,0,1]])"), "names a point"},
        {withFrames(1, R"(, "meta": {"scale": 0})"), "\"meta > scale\" must be above zero"},
        {withFrames(1, R"(, "meta": {"frameTags": [{"name": "t", "from": 0, "to": 1}]})"),
         "names frames"},
        {R"({"frames": {"a": {"frame": "{{1,2},{3}}"}}})", "must hold 4 numbers"},
        {R"({"frames": {}, "metadata": {"format": 4}})", "must be 0, 1, 2 or 3"},
        {std::string(100'000, '['), "nested more than 256 levels"},
    }));

    const Atlas atlas = readAtlas(json);

    CHECK_THAT(atlas.error, ContainsSubstring(message));
    CHECK(atlas.frames.empty());
}

TEST_CASE("the limit on frames is exact") {
    CHECK(readGood(withFrames(kMaxAtlasFrames)).frames.size() == kMaxAtlasFrames);
    CHECK_THAT(readAtlas(withFrames(kMaxAtlasFrames + 1)).error,
               ContainsSubstring("limit of 100000"));
}

TEST_CASE("a crop of a rotated, trimmed frame keeps its place") {
    const FrameLayout frame{.origin = {100, 200},
                            .size = {10, 6},
                            .rotated = true,
                            .sourceSize = {20, 20},
                            .trimOffset = {4, 8},
                            .scale = 2};

    const FrameLayout part = frame.crop({1, 5}, {4, 5});

    CHECK(part.worldSize() == Point(4, 5));
    CHECK(part.trimOffset == Point(2, 0));
    CHECK(part.size == Point(6, 4));
    CHECK(part.toImage({0, 0}) == frame.toImage({0, 2}));
}

TEST_CASE("borders are read as TexturePacker writes them for PixiJS and for Phaser") {
    const std::string borders =
        GENERATE(R"("borders": {"left": 1, "top": 2, "right": 2, "bottom": 0})",
                 R"("scale9Borders": {"x": 1, "y": 2, "w": 1, "h": 2})");
    const Atlas atlas = readGood(withFrame(kRect + (", " + borders)));
    CHECK(atlas.frames[0].layout.borders == glm::dvec4(1, 2, 2, 0));
}

TEST_CASE("an Aseprite slice is a part of a frame, and one that covers it gives it borders") {
    const Atlas atlas = readGood(withFrames(3, R"(, "meta": {"slices": [
        {"name": "part", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 2, "h": 2},
            "pivot": {"x": 1, "y": 2}}]},
        {"name": "whole", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 4, "h": 4},
            "center": {"x": 1, "y": 1, "w": 1, "h": 2}}]}]})"));

    REQUIRE(atlas.slices.size() == 2);
    CHECK(atlas.slices[0].name == "part");
    CHECK(atlas.slices[0].layout.origin == Point(1, 2));
    CHECK(atlas.slices[0].layout.pivot == Point(0.5, 1));
    CHECK(atlas.frames[0].layout.borders == glm::dvec4(0));
    CHECK(atlas.frames[2].layout.borders == glm::dvec4(1, 1, 2, 1));
}

}  // namespace quadrille
