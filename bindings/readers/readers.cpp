// readers.wasm, which is fetched on demand. It has no JavaScript of Emscripten's, and each load
// has a fresh instance, so all the memory that reading takes is given back afterwards.
#include <emscripten/em_macros.h>

#include <algorithm>
#include <array>

#include "formats/reading.h"

namespace {

std::string text;
quadrille::Readers readers;
quadrille::Reading reading;

}  // namespace

extern "C" {

// Where JavaScript is to write the file.
EMSCRIPTEN_KEEPALIVE char* textAddress(size_t length) {
    // The allocator would grow the memory a page at a time, and each time is a call to the system.
    // Pages that are never touched cost nothing.
    constexpr size_t kPageBytes = 65536;
    constexpr size_t kMostPages = 2048;
    __builtin_wasm_memory_grow(0, std::min(length / (kPageBytes / 16), kMostPages));
    text.resize(length);
    return text.data();
}

// Returns the address of four words: those of the JSON and the gids, each with its length.
EMSCRIPTEN_KEEPALIVE const uintptr_t* readText(int reader) {
    reading = readers.read(static_cast<quadrille::Reader>(reader), text);
    static std::array<uintptr_t, 4> places;
    places = {reinterpret_cast<uintptr_t>(reading.json.data()), reading.json.size(),
              reinterpret_cast<uintptr_t>(reading.gids.data()), reading.gids.size()};
    return places.data();
}
}
