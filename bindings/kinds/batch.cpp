// Batch nodes, which keep their subtrees in buffers of their own.
#include <emscripten/bind.h>

#include "kinds/batch/batch_assembler.h"
#include "page.h"

namespace quadrille {

EMSCRIPTEN_BINDINGS(batch) {
    using namespace emscripten;
    function("makeBatch", &makeKind<BatchAssembler>);
}

}  // namespace quadrille
