// libFuzzer's entry for the reader that $QUADRILLE_READER names. Besides what the sanitizers catch,
// whatever a reader gives must be JSON, and a scene that was accepted must read as itself again.
#include <cstdlib>
#include <string>

#include "formats/json.h"
#include "formats/reading.h"

namespace {

using namespace quadrille;

bool accepts(Readers& readers, Reader reader, std::string_view text, std::string& output) {
    output = readers.read(reader, text).json;
    if (!Json::accept(output)) std::abort();
    return !output.starts_with(R"({"error":)");
}

// A bundle with each document written out in place of its number, or one document by itself.
void readMap(Readers& readers, std::string_view text) {
    std::string output;
    Json bundle = parseJson(text, output);
    if (!bundle.contains("files") || !bundle["files"].is_array()) {
        accepts(readers, Reader::MapDocument, text, output);
        return;
    }
    for (Json& file : bundle["files"]) {
        if (!file.is_object()) continue;
        if (!accepts(readers, Reader::MapDocument, file["document"].dump(), output)) return;
        file["document"] = Json::parse(output)["document"];
    }
    accepts(readers, Reader::TileMap, bundle.dump(), output);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const char* const chosen = std::getenv("QUADRILLE_READER");
    const std::string_view reader = chosen ? chosen : "";
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    std::string output;
    std::string again;
    Readers readers;
    if (reader == "particles") {
        accepts(readers, Reader::Particles, text, output);
    } else if (reader == "map") {
        readMap(readers, text);
    } else if (reader == "scene") {
        if (!accepts(readers, Reader::Scene, text, output)) return 0;
        if (!accepts(readers, Reader::Scene, output, again) || again != output) std::abort();
    } else {
        std::abort();
    }
    return 0;
}
