// The readers that are fetched on demand. Each takes JSON text, and gives JSON in which every
// default is filled in and every value has been checked.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/tiled_map.h"

namespace quadrille {

// In the order of web/host/loading/readers.ts.
enum class Reader : uint8_t { Particles, MapDocument, TileMap, Scene };

struct Reading {
    // {"error": why it was refused}, with "file" if that is not the first; or what it says.
    std::string json;
    std::vector<uint32_t> gids;  // of a map's layers, which name their ranges
};

// Reads the files of one load. It keeps a map's documents, so that each is parsed once.
class Readers {
public:
    // A MapDocument gives what it names, and as "document", the number by which a TileMap names it.
    Reading read(Reader reader, std::string_view text);

private:
    std::vector<MapDocument> documents_;
    // Freeing these takes a tenth of a reading's time, and after the last the wasm is dropped
    // whole.
    std::array<Json, 2> spent_;
};

}  // namespace quadrille
