// The parts behind readTileMap, and what they share.
#pragma once

#include <map>

#include "formats/field.h"
#include "formats/tiled_map.h"
#include "kinds/tilemap/tile_grid.h"

namespace quadrille::tiled {

inline constexpr int64_t kMaxTileSide = 1U << 20U;

struct Image {
    int64_t number = 0;
    glm::dvec2 size{};
};

// A map, and the files that it names.
class Files {
public:
    // Both must outlive it.
    Files(const Json& bundle, std::span<const MapDocument> documents, std::string& error);

    Field root(size_t file) const { return {files_[file].document->json, error_}; }
    Field used() const { return bundle_["used"]; }
    Field cellOrigin() const { return bundle_["cellOrigin"]; }
    // The file that `path` names in file `from`, which must be of this type.
    std::optional<size_t> follow(size_t from, const Field& path, std::string_view type);
    Image imageOf(size_t file, const Field& owner) const;
    // Says that a failure, if there has just been one, is in this file.
    void blame(size_t file) {
        if (!error_.empty() && !culprit) culprit = file;
    }

    std::optional<size_t> culprit;

private:
    struct File {
        const MapDocument* document;
        Field links;
        Field images;
    };

    std::vector<File> files_;
    Field bundle_;
    std::string& error_;
};

// "#AARRGGBB" or "#RRGGBB", with or without the sign, as CSS. Null if there is none.
Json readColor(const Field& field);
Json readProperties(const Field& owner);
// As JSON has them before Tiled 1.2: an object of values, and another of their types.
using PropertyTypes = std::map<std::string_view, std::string>;
PropertyTypes readPropertyTypes(const Field& types);
Json readOldProperties(const Field& values, const PropertyTypes& types);
// Tiled has called it "type" and "class" by turns.
std::string readClass(const Field& owner);

struct Tile {
    uint32_t firstGid = 0;  // of its tileset
    Image image;
    Box texels;
    glm::dvec2 offset{};
    glm::dvec2 alignment{};  // the point of an object that stands at its position
    bool fillsCell = false;
    bool keepsShape = false;
    std::vector<std::pair<uint32_t, double>> steps;  // gids and seconds

    // The size that it is drawn at, in a box of this one.
    glm::dvec2 fit(glm::dvec2 box) const {
        const glm::dvec2 scale = box / texels.size();
        return keepsShape ? texels.size() * std::min(scale.x, scale.y) : box;
    }
};

class Tilesets {
public:
    Tilesets(Files& files, const TileGrid& grid) : files_(files), grid_(grid) {}

    // For an entry in the "tilesets" of the map.
    void add(const Field& entry);
    // The map's first gid for the tileset in a file. It is added if the map lacks it.
    uint32_t firstGidOf(size_t file);
    // A tile for a whole image, under a gid that no tileset can have.
    uint32_t addImage(const Image& image);
    const Tile* find(uint32_t gid) const;
    // Whether the tileset that starts at `firstGid` has the tile. An id past the end of one tileset
    // can be a gid of the next.
    bool has(uint32_t firstGid, uint32_t gid) const;

    // Adds "tilesets", "tiles", "steps", "brokenAnimations" and "details".
    void write(Json& map);

private:
    void read(size_t file, const Field& source, uint32_t firstGid);
    // Returns the number of columns.
    int cutSheet(const Field& source, Tile tile, uint32_t firstGid);
    void readTile(size_t file, const Field& source, uint32_t gid, Tile tile);
    void readAnimation(const Field& frames, uint32_t gid, uint32_t firstGid);
    void put(const Field& source, uint32_t gid, Tile tile);

    Files& files_;
    const TileGrid& grid_;
    std::map<uint32_t, Tile> tiles_;
    std::map<size_t, uint32_t> firstGids_;  // by file
    uint32_t nextGid_ = 1;
    uint32_t lastFirstGid_ = 0;
    uint32_t imageCount_ = 0;
    size_t tileCount_ = 0;
    size_t repeatCount_ = 0;
    Json tilesets_ = Json::array();
    std::map<uint32_t, Json> details_;  // by gid
};

// An object or a tile, called by its id in messages. Its place in its list would be taken for that.
inline Field namedById(const Field& item) {
    if (!item.exists()) item.fail("is null");
    const std::optional<double> id =
        item["id"].exists() ? numberOf(item["id"].json()) : std::nullopt;
    const bool isValid = id && *id >= 0 && *id <= UINT32_MAX;
    return isValid ? item.named("id " + std::to_string(static_cast<uint32_t>(*id))) : item;
}

// An object with every value that it and its `base` leave out filled in, in the file's coordinates.
Json readObject(const Field& source, const Json& base = {});
// Moves it into the map's space, and adds the properties of its "sprite" or "label", if it has one.
// An object whose tile no tileset has gets no sprite.
void placeObject(Json& object, const TileGrid& grid, const Tilesets& tilesets);

// The layer's "blocks": each a range of cells, with their gids in `gids` or still "packed".
class LayerData {
public:
    explicit LayerData(std::vector<uint32_t>& gids) : gids_(gids) {}

    Json read(const Field& layer, glm::ivec2 mapSize, bool isInfinite);

private:
    Json readBlock(const Field& layer, const Field& data, const CellRange& cells);
    void readText(const Field& data);
    void readList(const Field& data);

    std::vector<uint32_t>& gids_;
    double cellCount_ = 0;
};

// Calls visit(layer, parent) for each layer, groups before their own. Layers count from zero in
// that order, and the parent of those at the top is -1.
template <class Visit>
void forEachLayer(const Field& map, Visit visit) {
    struct Level {
        Field layers;
        int parent;
        size_t next = 0;
    };
    std::vector<Level> levels{{map["layers"], -1}};
    for (int count = 0; !levels.empty() && !map.failed();) {
        auto& [layers, parent, next] = levels.back();
        if (next == layers.size()) {
            levels.pop_back();
            continue;
        }
        const Field entry = layers[next++];
        const Field layer = entry.named(entry["name"].isText() ? entry["name"].text() : "");
        if (count == kMaxMapLayers) {
            map.fail("has more than " + std::to_string(kMaxMapLayers) + " layers");
        }
        visit(layer, parent);
        if (layer["type"].textOr("") == "group") levels.push_back({layer["layers"], count});
        ++count;
    }
}

}  // namespace quadrille::tiled
