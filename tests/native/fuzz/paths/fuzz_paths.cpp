// libFuzzer's entry for shapes. Besides what the sanitizers catch, each mark must name a style.
#include "fuzz/paths/path_program.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using quadrille::Marks;
    static quadrille::test::PathProgram program;
    const Marks& marks = program.run({data, size});
    for (const Marks::Texel& head : marks.heads) {
        if (head.z % Marks::kFirstFlag >= marks.rest.size()) std::abort();
    }
    return 0;
}
