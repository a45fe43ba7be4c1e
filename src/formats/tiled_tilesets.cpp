// Tilesets: sheets that are cut by a grid, and collections of images.
#include "formats/tiled_reader.h"

namespace quadrille::tiled {
namespace {

// Gids from here on are for the images of image layers.
constexpr uint32_t kFirstImageGid = tile_bits::kGid - 2 * kMaxMapLayers;
constexpr int64_t kLastGid = kFirstImageGid / 2 - 1;  // so that a first gid and an id can be added
// Tiled never lists a tileset twice, and each time would be read afresh.
constexpr size_t kMostRepeats = 16;

glm::dvec2 readAlignment(const Field& field, const TileGrid& grid) {
    const size_t place = field.choice({"unspecified", "topleft", "top", "topright", "left",
                                       "center", "right", "bottomleft", "bottom", "bottomright"});
    if (place == 0) return {grid.is(Orientation::Isometric) ? 0.5 : 0, 1};
    return glm::dvec2(glm::ivec2((place - 1) % 3, (place - 1) / 3)) / 2.0;
}

// In old JSON, tiles are the members of an object, under their ids.
uint32_t idOf(const Field& tile) {
    if (tile.key().empty()) return tile["id"].whole(0, kLastGid);
    const double id = numberOf(std::string(tile.key())).value_or(-1);
    if (id >= 0 && id <= kLastGid) return static_cast<uint32_t>(id);
    tile.fail("is not the id of a tile");
    return 0;
}

}  // namespace

void Tilesets::add(const Field& entry) {
    const auto firstGid = static_cast<uint32_t>(entry["firstgid"].whole(1, kLastGid));
    // A tileset's image may have grown into the gids of the next, which then has them.
    if (firstGid >= lastFirstGid_) tiles_.erase(tiles_.lower_bound(firstGid), tiles_.end());
    lastFirstGid_ = std::max(lastFirstGid_, firstGid);
    if (!entry["source"].exists()) {
        read(0, entry.named(entry["name"].textOr("")), firstGid);
    } else if (const std::optional<size_t> file = files_.follow(0, entry["source"], "tileset")) {
        if (!firstGids_.emplace(*file, firstGid).second && ++repeatCount_ > kMostRepeats) {
            entry.fail("names a tileset that the map has many times already");
        }
        read(*file, files_.root(*file), firstGid);
        files_.blame(*file);
    }
}

uint32_t Tilesets::firstGidOf(size_t file) {
    const auto [place, isNew] = firstGids_.emplace(file, std::min<uint32_t>(nextGid_, kLastGid));
    if (isNew) {
        read(file, files_.root(file), place->second);
        files_.blame(file);
    }
    return place->second;
}

uint32_t Tilesets::addImage(const Image& image) {
    const uint32_t gid = kFirstImageGid + ++imageCount_;
    tiles_[gid] = {.image = image, .texels = {{0, 0}, image.size}};
    return gid;
}

const Tile* Tilesets::find(uint32_t gid) const {
    const auto found = tiles_.find(gid & tile_bits::kGid);
    return found == tiles_.end() ? nullptr : &found->second;
}

bool Tilesets::has(uint32_t firstGid, uint32_t gid) const {
    const Tile* tile = find(gid);
    return tile && tile->firstGid == firstGid;
}

void Tilesets::put(const Field& source, uint32_t gid, Tile tile) {
    if (++tileCount_ > kMaxMapTiles) {
        source.fail("takes the map past its limit of " + std::to_string(kMaxMapTiles) + " tiles");
    }
    tiles_[gid] = std::move(tile);
    nextGid_ = std::max(nextGid_, gid + 1);
}

void Tilesets::read(size_t file, const Field& source, uint32_t firstGid) {
    if (tilesets_.size() == kMaxMapLayers) {
        source.fail("is past the limit of " + std::to_string(kMaxMapLayers) + " tilesets");
    }
    const Field offset = source["tileoffset"];
    Tile blank{
        .firstGid = firstGid,
        .offset = {offset["x"].numberOr(0), offset["y"].numberOr(0)},
        .alignment = readAlignment(source["objectalignment"], grid_),
        .fillsCell = source["tilerendersize"].choice({"tile", "grid"}) == 1,
        .keepsShape = source["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1,
    };
    const size_t before = tileCount_;
    int columns = 0;
    if (!source["image"].textOr("").empty()) {
        blank.image = files_.imageOf(file, source);
        columns = cutSheet(source, blank, firstGid);
    }

    const Field tiles = source["tiles"];
    for (size_t i = 0; i < tiles.size() && !source.failed(); ++i) {
        readTile(file, namedById(tiles[i]), firstGid + idOf(tiles[i]), blank);
    }
    for (size_t i = 0; i < tiles.size() && !source.failed(); ++i) {
        readAnimation(namedById(tiles[i])["animation"], firstGid + idOf(tiles[i]), firstGid);
    }
    // Old JSON keeps the properties of tiles apart from them.
    const Field old = source["tileproperties"];
    const Field oldTypes = source["tilepropertytypes"];
    std::map<std::string_view, PropertyTypes> types;  // by the tile's id
    for (size_t i = 0; i < oldTypes.size(); ++i)
        types[oldTypes[i].key()] = readPropertyTypes(oldTypes[i]);
    for (size_t i = 0; i < old.size() && !source.failed(); ++i) {
        if (!old[i].isObject()) continue;
        details_[firstGid + idOf(old[i])]["properties"] =
            readOldProperties(old[i], types[old[i].key()]);
    }
    tilesets_.push_back({{"name", source["name"].textOr("")},
                         {"class", source["class"].textOr("")},
                         {"firstGid", firstGid},
                         {"tileCount", tileCount_ - before},
                         {"columns", columns},
                         {"properties", readProperties(source)}});
}

// The image decides how many tiles there are, as in Tiled. What the file says may be absent or old.
int Tilesets::cutSheet(const Field& source, Tile tile, uint32_t firstGid) {
    const glm::dvec2 size(source["tilewidth"].whole(1, kMaxTileSide),
                          source["tileheight"].whole(1, kMaxTileSide));
    const auto margin = static_cast<double>(source["margin"].wholeOr(0, 0, kMaxTileSide));
    const auto spacing = static_cast<double>(source["spacing"].wholeOr(0, 0, kMaxTileSide));
    const glm::ivec2 counts = glm::floor((tile.image.size - margin + spacing) / (size + spacing));
    for (int row = 0; row < counts.y && !source.failed(); ++row) {
        for (int column = 0; column < counts.x && !source.failed(); ++column) {
            const glm::dvec2 corner = margin + glm::dvec2(column, row) * (size + spacing);
            tile.texels = {corner, corner + size};
            put(source, firstGid++, tile);
        }
    }
    return std::max(counts.x, 0);
}

void Tilesets::readTile(size_t file, const Field& source, uint32_t gid, Tile tile) {
    if (!source["image"].textOr("").empty()) {
        tile.image = files_.imageOf(file, source);
        const glm::dvec2 corner(source["x"].numberOr(0), source["y"].numberOr(0));
        const glm::dvec2 size(source["width"].numberOr(tile.image.size.x),
                              source["height"].numberOr(tile.image.size.y));
        tile.texels = {corner, corner + size};
        if (!tile.texels.hasArea() || !Box{{0, 0}, tile.image.size}.contains(tile.texels)) {
            source.fail("reaches outside its image");
        }
        put(source, gid, std::move(tile));
    }

    Json objects = Json::array();
    const Field shapes = source["objectgroup"]["objects"];
    for (size_t i = 0; i < shapes.size() && !source.failed(); ++i) {
        objects.push_back(readObject(namedById(shapes[i])));
    }
    details_[gid] = {{"class", readClass(source)},
                     {"properties", readProperties(source)},
                     {"objects", std::move(objects)}};
}

// Frames name tiles by their ids in the tileset.
void Tilesets::readAnimation(const Field& frames, uint32_t gid, uint32_t firstGid) {
    const auto tile = tiles_.find(gid);
    for (size_t i = 0; i < frames.size() && tile != tiles_.end() && !frames.failed(); ++i) {
        const Field frame = frames[i];
        const auto shown = static_cast<uint32_t>(firstGid + frame["tileid"].whole(0, kLastGid));
        const auto milliseconds = static_cast<double>(frame["duration"].whole(0, INT32_MAX));
        tile->second.steps.emplace_back(shown, milliseconds / 1000);
    }
}

// Each row of "tiles" and "steps" is a struct of tilemap/tile_set.h, with an image's number in
// place of its frame.
void Tilesets::write(Json& map) {
    Json tiles = Json::array();
    Json steps = Json::array();
    Json brokenAnimations = Json::array();
    for (const auto& [gid, tile] : tiles_) {
        const size_t firstStep = steps.size();
        for (const auto& [shown, seconds] : tile.steps) {
            if (!has(tile.firstGid, shown)) {
                if (brokenAnimations.empty() || brokenAnimations.back() != gid)
                    brokenAnimations.push_back(gid);
                continue;
            }
            steps.push_back({shown, seconds});
            // Tiled stays on a frame that takes no time.
            if (seconds == 0) break;
        }
        const auto [low, high] = tile.texels;
        const glm::dvec2 box = tile.fillsCell ? grid_.tileSize : tile.texels.size();
        const glm::dvec2 size = tile.fit(box);
        const glm::dvec2 offset =
            tile.offset * size / tile.texels.size() + (box - size) * glm::dvec2(0.5, -0.5);
        tiles.push_back({gid, tile.image.number, low.x, low.y, high.x, high.y, size.x, size.y,
                         offset.x, offset.y, firstStep, steps.size()});
    }
    Json details = Json::object();
    for (auto& [gid, detail] : details_) append(details, std::to_string(gid), std::move(detail));
    map["tilesets"] = std::move(tilesets_);
    map["tiles"] = std::move(tiles);
    map["steps"] = std::move(steps);
    map["brokenAnimations"] = std::move(brokenAnimations);
    map["details"] = std::move(details);
}

}  // namespace quadrille::tiled
