#include "spare_memory.h"

#include <emscripten/em_js.h>

#include <cstdlib>
#include <new>

// clang-format off
EM_JS(void, throwOutOfMemory, (), {
    Module['outOfMemory']();
});
// clang-format on

namespace quadrille {
namespace {

// It is never touched, so it takes only addresses.
constexpr size_t kSpareBytes = 8 << 20;
void* volatile spare = nullptr;

void giveUpSpare() {
    if (!spare) throwOutOfMemory();
    std::free(spare);
    spare = nullptr;
}

}  // namespace

void requireSpareMemory() {
    if (spare) return;
    std::set_new_handler(giveUpSpare);
    spare = std::malloc(kSpareBytes);
    if (!spare) throwOutOfMemory();
}

}  // namespace quadrille
