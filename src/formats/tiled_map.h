// Tiled's maps, with their tilesets and templates, in XML or JSON.
#pragma once

#include <map>
#include <span>

#include "formats/json.h"

namespace quadrille {

inline constexpr size_t kMaxMapCells = 1U << 24U;  // over all layers, in whole chunks of 16 by 16
inline constexpr size_t kMaxMapTiles = 1U << 18U;  // over all tilesets
inline constexpr size_t kMaxMapLayers = 4096;
inline constexpr size_t kMaxMapObjects = 200'000;

// A map, a tileset or a template, in the form of Tiled's JSON.
struct MapDocument {
    using Image = std::pair<std::string, std::string>;  // a path and a colour key

    MapDocument(Json parsed, std::string& error);

    // Its "files", and its "images", each with a "path" and a "colorKey".
    Json listReferences() const;

    Json json;
    // What it names, each with its place in the order first met.
    std::map<std::string, size_t> files;
    std::map<Image, size_t> images;
};

// `bundle` has "files", the map first. Each has "document", its place among `documents`; "links",
// the number of the file for each of the "files" that it names; and "images", the number, width and
// height for each of its "images".
// For an infinite map it also has "used", the UsedCells of web/kinds/tilemap/map-cells.ts.
// With "cellOrigin", an x and a y, the grid is moved so that the corner of cell 0, 0 lies there.
// The result is the MapFile of web/kinds/tilemap/map-file.ts. After a failure, `file` is the one at
// fault.
Json readTileMap(const Json& bundle, std::span<const MapDocument> documents,
                 std::vector<uint32_t>& gids, std::string& error, size_t& file);

}  // namespace quadrille
