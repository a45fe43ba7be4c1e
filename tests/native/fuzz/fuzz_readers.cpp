// libFuzzer's entry for the reader that $QUADRILLE_READER names. Besides what the sanitizers catch,
// whatever a reader gives must be JSON, and a scene that was accepted must read as itself again.
#include <cstdlib>
#include <string>

#include "formats/json.h"
#include "formats/reading.h"

namespace {

using namespace quadrille;

bool accepts(Reader reader, std::string_view text, std::string& output) {
    output = read(reader, text).json;
    if (!Json::accept(output)) std::abort();
    return !output.starts_with(R"({"error":)");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const char* const chosen = std::getenv("QUADRILLE_READER");
    const std::string_view reader = chosen ? chosen : "";
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    std::string output;
    std::string again;
    if (reader == "particles") {
        accepts(Reader::Particles, text, output);
    } else if (reader == "map") {
        // A bundle of files, or one of them by itself.
        if (!accepts(Reader::TileMap, text, output)) accepts(Reader::MapReferences, text, output);
    } else if (reader == "scene") {
        if (!accepts(Reader::Scene, text, output)) return 0;
        if (!accepts(Reader::Scene, output, again) || again != output) std::abort();
    } else {
        std::abort();
    }
    return 0;
}
