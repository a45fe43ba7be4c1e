// CustomNodes. A frame calls each one's draw().
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "kinds/custom/custom_assembler.h"
#include "page.h"

// clang-format off
EM_JS(void, hostDrawCustom, (uint32_t slot, int32_t camera, const void* frame), {
    Module['callbacks'].drawCustom(GLctx, slot, camera, frame);
});
// clang-format on

namespace quadrille {
namespace {

class BrowserDrawer final : public CustomDrawer {
public:
    void drawCustom(uint32_t subject, int32_t camera, const CustomFrame& frame) override {
        hostDrawCustom(subject, camera, &frame);
    }
};

void makeCustom(uint32_t node) {
    static BrowserDrawer drawer;
    static CustomAssembler customs(drawer);
    page().nodes.setKind({node}, customs);
}

}  // namespace

EMSCRIPTEN_BINDINGS(custom) {
    using namespace emscripten;
    function("makeCustom", &makeCustom);
}

}  // namespace quadrille
