// CustomNodes. A frame calls each one's draw() through the Host of bindings/renderer.cpp.
#include <emscripten/bind.h>

#include "page.h"

namespace quadrille {

EMSCRIPTEN_BINDINGS(custom) {
    using namespace emscripten;
    function("makeCustom", &makeKind<NodeKind::Custom>);
}

}  // namespace quadrille
