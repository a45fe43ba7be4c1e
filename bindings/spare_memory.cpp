#include "spare_memory.h"

#include <emscripten/em_js.h>

#include <cstdlib>
#include <initializer_list>
#include <new>

// clang-format off
EM_JS(void, throwOutOfMemory, (), {
    Module['callbacks'].outOfMemory();
});
// clang-format on

namespace quadrille {
namespace {

// It is never touched, so it takes only addresses.
constexpr size_t kWholeSpare = 8 << 20;
void* volatile spare = nullptr;
size_t spareBytes = 0;

void dropSpare() {
    std::free(spare);
    spare = nullptr;
    spareBytes = 0;
}

void onShortage() {
    if (!spare) throwOutOfMemory();
    dropSpare();
}

}  // namespace

void requireSpareMemory(bool forEver) {
    if (spareBytes == kWholeSpare) return;
    std::set_new_handler(onShortage);
    dropSpare();
    for (const size_t bytes : {kWholeSpare, forEver ? kWholeSpare : kWholeSpare / 16}) {
        spare = std::malloc(bytes);
        if (!spare) continue;
        spareBytes = bytes;
        return;
    }
    throwOutOfMemory();
}

}  // namespace quadrille
