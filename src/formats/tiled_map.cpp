#include "formats/tiled_map.h"

#include <bit>

#include "formats/tiled_reader.h"
#include "kinds/tilemap/tile_chunks.h"

namespace quadrille {
namespace tiled {
namespace {

// In bytes. Each use of a template is a copy of it.
constexpr size_t kMostFromTemplates = size_t{64} << 20U;

TileGrid readGrid(const Field& root) {
    const size_t orientation = root["orientation"].choice(
        {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
    const size_t order =
        root["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
    TileGrid grid{
        .orientation = static_cast<double>(orientation),
        .tileSize = {root["tilewidth"].whole(1, kMaxTileSide),
                     root["tileheight"].whole(1, kMaxTileSide)},
        .rows = static_cast<double>(root["height"].whole(0, kFurthestCell)),
        .direction = {order < 2 ? 1 : -1, order % 2 == 0 ? 1 : -1},
        .staggerAxis = root["staggeraxis"].choice({"y", "x"}) == 0 ? 1.0 : 0.0,
        .staggersEven = static_cast<double>(root["staggerindex"].choice({"odd", "even"})),
    };
    if (grid.is(Orientation::Hexagonal)) {
        grid.hexSide = static_cast<double>(root["hexsidelength"].wholeOr(0, 0, kMaxTileSide));
    }
    if (grid.is(Orientation::Oblique)) {
        grid.skew = {root["skewx"].wholeOr(0, -kMaxTileSide, kMaxTileSide),
                     root["skewy"].wholeOr(0, -kMaxTileSide, kMaxTileSide)};
        if (grid.cellArea() == 0) root["skewx"].fail("and \"skewy\" flatten the grid to a line");
    }
    return grid;
}

glm::dvec2 offsetOf(const Field& layer) {
    // Image layers once had their offset as x and y.
    const bool isOld = layer["type"].textOr("") == "imagelayer" && !layer["offsetx"].exists();
    return {layer[isOld ? "x" : "offsetx"].numberOr(0),
            layer["offsety"].orElse(layer[isOld ? "y" : "offsety"]).numberOr(0)};
}

// Tiled's picture of an isometric map is moved sideways by the map's nominal height, even if that
// cuts tiles off. Only then is its frame not taken.
Box frameOf(const Field& used, const TileGrid& grid) {
    const auto at = [&](const char* key) {
        return static_cast<int>(
            used[key].wholeOr(0, int64_t{-2} * kFurthestCell, int64_t{2} * kFurthestCell));
    };
    if (!used.exists()) return grid.boxOf(CellRange{{0, 0}, {0, 0}});
    const CellRange cells =
        TileChunks::around({{at("left"), at("top")}, {at("right"), at("bottom")}});
    const Box box = grid.boxOf(cells);
    if (!grid.is(Orientation::Isometric)) return box;
    const glm::dvec2 shift((cells.low.x + cells.low.y) * grid.tileSize.x / 2 - box.low.x, 0);
    const bool holdsAll =
        grid.boxOf(glm::ivec2(at("leastSlant"), 0)).low.x >= box.low.x + shift.x &&
        grid.boxOf(glm::ivec2(at("mostSlant"), 0)).high.x <= box.high.x + shift.x;
    return holdsAll ? Box{box.low + shift, box.high + shift} : box;
}

// An infinite map has no corner of its own, so it takes that of the picture that Tiled exports.
Box extentOfInfinite(const Field& root, const Box& frame) {
    Box margins{{0, 0}, {0, 0}};
    std::vector<glm::dvec2> offsets;
    forEachLayer(root, [&](const Field& layer, int parent) {
        offsets.push_back(offsetOf(layer) + (parent < 0 ? glm::dvec2(0) : offsets[parent]));
        if (layer["type"].textOr("") != "group") margins.add(offsets.back());
    });
    return {frame.low + glm::floor(margins.low), frame.high + glm::ceil(margins.high)};
}

class MapReader {
public:
    MapReader(Files& files, std::vector<uint32_t>& gids)
        : files_(files),
          root_(files.root(0)),
          grid_(readGrid(root_)),
          size_(root_["width"].whole(0, kFurthestCell), grid_.rows),
          isInfinite_(root_["infinite"].flag()),
          tilesets_(files, grid_),
          data_(gids) {}

    Json read();

private:
    struct Template {
        Json object;
        size_t bytes = 0;
    };

    Json readLayer(const Field& source, int parent);
    Json readObjects(const Field& layer);
    const Template& templateAt(const Field& path);

    Files& files_;
    Field root_;
    TileGrid grid_;
    glm::ivec2 size_;
    bool isInfinite_;
    Tilesets tilesets_;
    LayerData data_;
    std::map<std::optional<size_t>, Template> templates_;  // by file
    size_t objectCount_ = 0;
    size_t templateBytes_ = 0;
};

Json MapReader::read() {
    Box extent = isInfinite_ ? extentOfInfinite(root_, frameOf(files_.used(), grid_))
                             : grid_.boxOf({{0, 0}, size_ - 1});
    if (extent.containsNothing()) extent = {{0, 0}, {0, 0}};
    if (isInfinite_ || grid_.is(Orientation::Oblique)) grid_.origin = -extent.low + 0.0;
    extent.high += grid_.origin;
    if (const Field kept = files_.cellOrigin(); kept.exists()) {
        grid_.origin += glm::dvec2(kept["x"].number(), kept["y"].number()) - grid_.project({0, 0});
    }

    const Field tilesets = root_["tilesets"];
    for (size_t i = 0; i < tilesets.size() && !root_.failed(); ++i) tilesets_.add(tilesets[i]);
    Json layers = Json::array();
    forEachLayer(
        root_, [&](const Field& layer, int parent) { layers.push_back(readLayer(layer, parent)); });

    const glm::dvec2 parallaxOrigin =
        grid_.origin +
        glm::dvec2(root_["parallaxoriginx"].numberOr(0), root_["parallaxoriginy"].numberOr(0));
    Json map;
    map["facts"] = {
        {"orientation", root_["orientation"].textOr("orthogonal")},
        {"columns", size_.x},
        {"rows", size_.y},
        {"tileWidth", grid_.tileSize.x},
        {"tileHeight", grid_.tileSize.y},
        {"width", extent.high.x},
        {"height", extent.high.y},
        {"infinite", isInfinite_},
        {"backgroundColor", readColor(root_["backgroundcolor"])},
        {"class", root_["class"].textOr("")},
        {"properties", readProperties(root_)},
    };
    map["grid"] = std::bit_cast<std::array<double, sizeof grid_ / sizeof(double)>>(grid_);
    map["origin"] = {grid_.origin.x, grid_.origin.y};
    map["cellOrigin"] = {{"x", grid_.project({0, 0}).x}, {"y", grid_.project({0, 0}).y}};
    map["parallaxOrigin"] = {parallaxOrigin.x, parallaxOrigin.y};
    map["layers"] = std::move(layers);
    if (!root_.failed()) tilesets_.write(map);
    return map;
}

Json MapReader::readLayer(const Field& source, int parent) {
    constexpr std::array kKinds{"tiles", "objects", "image", "group"};
    if (!source["type"].exists()) source["type"].fail("is missing");
    const size_t type = source["type"].choice({"tilelayer", "objectgroup", "imagelayer", "group"});
    source["mode"].choice({"normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
                           "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
                           "exclusion"});
    const glm::dvec2 offset = offsetOf(source);
    const Json tint = readColor(source["tintcolor"]);
    Json layer{
        {"kind", kKinds[type]},
        {"parent", parent},
        {"id", source["id"].wholeOr(0, 0, UINT32_MAX)},
        {"class", source["class"].textOr("")},
        {"properties", readProperties(source)},
        {"blendMode", source["mode"].textOr("normal")},
    };
    layer["node"] = {
        {"name", source["name"].textOr("")},
        {"x", offset.x},
        {"y", offset.y},
        {"opacity", source["opacity"].numberOr(1)},
        {"tint", tint.is_null() ? Json(0xFFFFFF) : tint},
        {"visible", source["visible"].flagOr(true)},
        {"parallaxX", source["parallaxx"].numberOr(1)},
        {"parallaxY", source["parallaxy"].numberOr(1)},
    };
    if (layer["kind"] == "tiles") {
        layer["blocks"] = data_.read(source, size_, isInfinite_);
    } else if (layer["kind"] == "objects") {
        layer["objects"] = readObjects(source);
        layer["drawsTopDown"] = source["draworder"].choice({"topdown", "index"}) == 0;
    } else if (layer["kind"] == "image" && !source["image"].textOr("").empty()) {
        layer["image"] = {{"gid", tilesets_.addImage(files_.imageOf(0, source))},
                          {"repeatX", source["repeatx"].flag()},
                          {"repeatY", source["repeaty"].flag()}};
    }
    return layer;
}

Json MapReader::readObjects(const Field& layer) {
    Json objects = Json::array();
    const Field list = layer["objects"];
    objectCount_ += list.size();
    if (objectCount_ > kMaxMapObjects) {
        list.fail("takes the map past its limit of " + std::to_string(kMaxMapObjects) + " objects");
    }
    for (size_t i = 0; i < list.size() && !layer.failed(); ++i) {
        const Field source = namedById(list[i]);
        const Template& base = templateAt(source["template"]);
        templateBytes_ += base.bytes;
        if (templateBytes_ > kMostFromTemplates) {
            source.fail("takes the map past its limit of 64 MB from templates");
        }
        Json object = readObject(source, base.object);
        placeObject(object, grid_, tilesets_);
        objects.push_back(std::move(object));
    }
    return objects;
}

const MapReader::Template& MapReader::templateAt(const Field& path) {
    const std::optional<size_t> file =
        path.exists() ? files_.follow(0, path, "template") : std::nullopt;
    const auto [place, isNew] = templates_.try_emplace(file);
    Template& found = place->second;
    if (!isNew || !file) return found;

    const Field root = files_.root(*file);
    if (!root["object"].exists()) root["object"].fail("is missing");
    found.object = readObject(root["object"]);
    // Its gid counts in its own tileset, which has another place in the map.
    if (const auto gid = found.object["gid"].get<uint32_t>(); gid != 0) {
        const auto first = root["tileset"]["firstgid"].wholeOr(1, 1, gid & tile_bits::kGid);
        if (const auto tileset = files_.follow(*file, root["tileset"]["source"], "tileset")) {
            const uint32_t firstGid = tilesets_.firstGidOf(*tileset);
            const auto moved = static_cast<uint32_t>(gid - first + firstGid);
            found.object["gid"] = tilesets_.has(firstGid, moved) ? moved : 0;
        }
    }
    files_.blame(*file);
    found.bytes = found.object.dump().size();
    return found;
}

}  // namespace
}  // namespace tiled

Json readTileMap(const Json& bundle, std::span<const MapDocument> documents,
                 std::vector<uint32_t>& gids, std::string& error, size_t& file) {
    tiled::Files files(bundle, documents, error);
    Json map = error.empty() ? tiled::MapReader(files, gids).read() : Json();
    file = files.culprit.value_or(0);
    return map;
}

}  // namespace quadrille
