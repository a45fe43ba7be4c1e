// Bars.
#include <emscripten/bind.h>

#include "kinds/bar/bar_assembler.h"
#include "page.h"

namespace quadrille {

EMSCRIPTEN_BINDINGS(bar) {
    using namespace emscripten;
    function("makeBar", &makeKind<BarAssembler>);
    function(
        "barLength", +[](uint32_t node) { return page().nodes.data<Bar>(slotOf(node)).length; });
    function(
        "setBar", +[](uint32_t node, double length, double growth) {
            page().nodes.edit<Bar>(slotOf(node)) = {length, growth};
        });
}

}  // namespace quadrille
