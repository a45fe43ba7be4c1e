#include "formats/reading.h"

#include <utility>

#include "formats/particle_file.h"
#include "formats/scene_file.h"

namespace quadrille {

Reading Readers::read(Reader reader, std::string_view text) {
    std::string error;
    Json document = parseJson(text, error);
    if (error.empty() && !document.is_object()) error = "it does not hold an object";

    Reading reading;
    Json result;
    size_t file = 0;
    if (!error.empty()) {
        result = nullptr;
    } else if (reader == Reader::Particles) {
        result = readParticles({document, error});
    } else if (reader == Reader::MapDocument) {
        result = documents_.emplace_back(std::exchange(document, nullptr), error).listReferences();
        result["document"] = documents_.size() - 1;
    } else if (reader == Reader::TileMap) {
        result = readTileMap(document, documents_, reading.gids, error, file);
    } else {
        result = readScene({document, error});
    }
    if (!error.empty()) {
        result = {{"error", error}, {"file", file}};
        reading.gids.clear();
    }
    // A message may end in the middle of a character.
    reading.json = result.dump(-1, ' ', false, Json::error_handler_t::replace);
    spent_ = {std::move(document), std::move(result)};
    return reading;
}

}  // namespace quadrille
