// The cells of tile layers. What is compressed is left for the platform to unpack.
#include "formats/tiled_reader.h"
#include "kinds/tilemap/tile_chunks.h"

namespace quadrille::tiled {
namespace {

CellRange rangeOf(const Field& source, glm::ivec2 usualSize) {
    const glm::ivec2 corner(source["x"].wholeOr(0, -kFurthestCell, kFurthestCell),
                            source["y"].wholeOr(0, -kFurthestCell, kFurthestCell));
    const glm::ivec2 size(source["width"].wholeOr(usualSize.x, 0, kFurthestCell - corner.x + 1),
                          source["height"].wholeOr(usualSize.y, 0, kFurthestCell - corner.y + 1));
    return {corner, corner + size - 1};
}

bool isBlank(const Field& data) {
    return !data.exists() ||
           (data.isText() && data.text().find_first_not_of(" \t\r\n") == std::string::npos);
}

}  // namespace

Json LayerData::read(const Field& layer, glm::ivec2 mapSize, bool isInfinite) {
    Json blocks = Json::array();
    const Field chunks = layer["chunks"];
    for (size_t i = 0; i < chunks.size() && !layer.failed(); ++i) {
        blocks.push_back(readBlock(layer, chunks[i]["data"], rangeOf(chunks[i], {0, 0})));
    }
    if (!chunks.exists() && !(isInfinite && isBlank(layer["data"]))) {
        blocks.push_back(readBlock(layer, layer["data"], rangeOf(layer, mapSize)));
    }
    return blocks;
}

Json LayerData::readBlock(const Field& layer, const Field& data, const CellRange& cells) {
    const glm::ivec2 size = cells.high - cells.low + 1;
    Json block{{"x", cells.low.x}, {"y", cells.low.y}, {"width", size.x}, {"height", size.y}};
    cellCount_ += TileChunks::around(cells).count();
    if (cellCount_ > kMaxMapCells) {
        data.fail("takes the map past its limit of " + std::to_string(kMaxMapCells) + " cells");
    }
    if (!data.exists()) data.fail("is missing");
    const bool isBase64 = layer["encoding"].choice({"csv", "base64"}) == 1;
    if (data.failed()) return block;

    if (isBase64 && data.isText()) {
        layer["compression"].choice({"", "zlib", "gzip", "zstd"});
        block["compression"] = layer["compression"].textOr("");
        block["packed"] = data.text();
        return block;
    }
    const size_t first = gids_.size();
    data.isArray() ? readList(data) : readText(data);
    if (static_cast<double>(gids_.size() - first) != cells.count()) {
        data.fail("has " + std::to_string(gids_.size() - first) + " cells, and must have " +
                  std::to_string(size.x) + " by " + std::to_string(size.y));
    }
    block["first"] = first;
    return block;
}

void LayerData::readText(const Field& data) {
    const std::string text = data.text();
    std::optional<uint64_t> gid;
    for (const char letter : text + ',') {
        if (letter >= '0' && letter <= '9') {
            gid = gid.value_or(0) * 10 + (letter - '0');
            if (*gid <= UINT32_MAX) continue;
        } else if (std::string_view(", \t\r\n").find(letter) != std::string_view::npos) {
            if (gid) gids_.push_back(static_cast<uint32_t>(*std::exchange(gid, std::nullopt)));
            continue;
        }
        data.fail("must hold only the numbers of tiles, with commas between them");
        return;
    }
}

void LayerData::readList(const Field& data) {
    for (size_t i = 0; const Json& item : data.json()) {
        // Some writers take the flag bits for a sign.
        const double gid = numberOf(item).value_or(0.5);
        const bool isValid = gid >= INT32_MIN && gid <= UINT32_MAX && gid == std::floor(gid);
        if (!isValid) {
            data[i].fail("must be the number of a tile");
            return;
        }
        gids_.push_back(static_cast<uint32_t>(static_cast<int64_t>(gid)));
        ++i;
    }
}

}  // namespace quadrille::tiled
