// Objects: their values, and the sprite or label that draws one.
#include <numbers>

#include "formats/tiled_reader.h"

namespace quadrille::tiled {
namespace {

Json toJson(glm::dvec2 point) {
    return {{"x", point.x}, {"y", point.y}};
}

glm::dvec2 pairIn(const Json& object, const char* first, const char* second) {
    return {object[first].get<double>(), object[second].get<double>()};
}

Json readPoints(const Field& source) {
    Json points = Json::array();
    if (source.isText()) {
        const std::vector<double> numbers = source.numbers();
        if (numbers.size() % 2 != 0) source.fail("must hold pairs of numbers");
        for (size_t i = 1; i < numbers.size(); i += 2) {
            points.push_back(toJson({numbers[i - 1], numbers[i]}));
        }
        return points;
    }
    for (size_t i = 0; i < source.size() && !source.failed(); ++i) {
        points.push_back(toJson(source[i].pair("x", "y")));
    }
    return points;
}

// As a Label takes it, but for its place.
Json readTextStyle(const Field& text) {
    constexpr std::array kAligns{"left", "center", "right", "justify"};
    const size_t align = text["halign"].choice({"left", "center", "right", "justify"});
    const Json color = readColor(text["color"]);
    return {
        {"fontFamily", text["fontfamily"].textOr("sans-serif")},
        {"fontSize", text["pixelsize"].numberOr(16)},
        {"fontWeight", text["bold"].flag() ? "bold" : "normal"},
        {"fontStyle", text["italic"].flag() ? "italic" : "normal"},
        {"fontKerning", text["kerning"].flagOr(true) ? "normal" : "none"},
        {"underline", text["underline"].flag()},
        {"strikethrough", text["strikeout"].flag()},
        {"color", color.is_null() ? Json("#000000") : color},
        {"align", kAligns[align]},
        {"maxWidth", text["wrap"].flag() ? Json(0) : Json()},
        {"anchorX", static_cast<double>(align % 3) / 2},
        {"anchorY", static_cast<double>(text["valign"].choice({"top", "center", "bottom"})) / 2},
    };
}

void readShape(const Field& source, Json& object) {
    for (const char* shape : {"ellipse", "point", "capsule"}) {
        if (source[shape].flag()) object["shape"] = shape;
    }
    for (const char* shape : {"polygon", "polyline"}) {
        if (!source[shape].exists()) continue;
        object["shape"] = shape;
        object["points"] = readPoints(source[shape]);
    }
    if (const Field text = source["text"]; text.exists()) {
        object["shape"] = "text";
        object["text"] = text["text"].textOr("");
        object["label"] = readTextStyle(text);
    }
    if (const int64_t gid = source["gid"].wholeOr(0, INT32_MIN, UINT32_MAX); gid != 0) {
        object["shape"] = "tile";
        object["gid"] = static_cast<uint32_t>(gid);
    }
}

Json spriteOf(const Json& object, const Tile& tile) {
    const auto gid = object["gid"].get<uint32_t>();
    const glm::dvec2 box = pairIn(object, "width", "height");
    const glm::dvec2 size = tile.fit(box);
    glm::dvec2 anchor =
        (tile.alignment * box - (box - size) / 2.0) / size - tile.offset / tile.texels.size();
    // A flip keeps the tile within its box.
    const glm::bvec2 flips(gid & tile_bits::kFlipX, gid & tile_bits::kFlipY);
    anchor = glm::mix(anchor, 1.0 - anchor, flips);
    return {{"width", size.x},     {"height", size.y},           {"anchorX", anchor.x},
            {"anchorY", anchor.y}, {"scaleX", flips.x ? -1 : 1}, {"scaleY", flips.y ? -1 : 1}};
}

void placeLabel(Json& object) {
    Json& label = object["label"];
    const double turn = object["rotation"];
    const glm::dvec2 at = pairIn(label, "anchorX", "anchorY") * pairIn(object, "width", "height");
    label["text"] = object["text"];
    label["x"] = object["x"].get<double>() + at.x * std::cos(turn) - at.y * std::sin(turn);
    label["y"] = object["y"].get<double>() + at.x * std::sin(turn) + at.y * std::cos(turn);
    if (object["height"] > 0)
        label.update({{"maxHeight", object["height"]}, {"overflow", "clamp"}});
    if (!label["maxWidth"].is_null() && object["width"] > 0) {
        label["maxWidth"] = object["width"];
    } else {
        label["maxWidth"] = nullptr;
    }
}

}  // namespace

Json readObject(const Field& source, const Json& base) {
    static const Json blank{
        {"id", 0},
        {"name", ""},
        {"class", ""},
        {"shape", "rectangle"},
        {"x", 0},
        {"y", 0},
        {"width", 0},
        {"height", 0},
        {"rotation", 0},
        {"opacity", 1},
        {"visible", true},
        {"gid", 0},
        {"points", Json::array()},
        {"text", ""},
        {"properties", Json::object()},
    };
    Json object = base.is_null() ? blank : base;
    object["id"] = source["id"].wholeOr(0, 0, UINT32_MAX);
    if (source["name"].exists()) object["name"] = source["name"].text();
    if (const std::string name = readClass(source); !name.empty()) object["class"] = name;
    for (const char* key : {"x", "y", "width", "height", "opacity"}) {
        if (source[key].exists()) object[key] = source[key].number();
    }
    if (const Field degrees = source["rotation"]; degrees.exists()) {
        object["rotation"] = degrees.number() * std::numbers::pi / 180;
    }
    if (source["visible"].exists()) object["visible"] = source["visible"].flag();
    readShape(source, object);

    Json own = readProperties(source);
    for (auto& [name, value] : *own.get_ptr<Json::object_t*>()) {
        append(object["properties"], name, std::move(value));
    }
    return object;
}

void placeObject(Json& object, const TileGrid& grid, const Tilesets& tilesets) {
    const glm::dvec2 position = grid.project(pairIn(object, "x", "y"));
    object["x"] = position.x;
    object["y"] = position.y;
    if (object["shape"] == "tile") {
        const Tile* tile = tilesets.find(object["gid"]);
        if (!tile) return;
        if (object["width"] == 0) object["width"] = tile->texels.size().x;
        if (object["height"] == 0) object["height"] = tile->texels.size().y;
        object["sprite"] = spriteOf(object, *tile);
    } else if (object["shape"] == "text") {
        placeLabel(object);
    } else if (object["shape"] == "rectangle") {
        const glm::dvec2 size = pairIn(object, "width", "height");
        object["points"] = {toJson({0, 0}), toJson({size.x, 0}), toJson(size), toJson({0, size.y})};
    }
    for (Json& point : object["points"]) {
        if (!grid.is(Orientation::Isometric) && !grid.is(Orientation::Oblique)) break;
        point = toJson(grid.project(pairIn(point, "x", "y")) - grid.project({0, 0}));
    }
}

}  // namespace quadrille::tiled
