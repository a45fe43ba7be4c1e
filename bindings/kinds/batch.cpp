// Batch nodes, which keep their subtrees in buffers of their own.
#include <emscripten/bind.h>

#include "page.h"

namespace quadrille {

EMSCRIPTEN_BINDINGS(batch) {
    using namespace emscripten;
    function("makeBatch", &makeKind<NodeKind::Batch>);
}

}  // namespace quadrille
