// RenderTextures.
#include <emscripten/bind.h>

#include "kinds/target/target_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

Target& targetOf(uint32_t node) {
    return page().nodes.data<Target>(slotOf(node));
}

void sizeTarget(uint32_t node, uint32_t frame, uint32_t columns, uint32_t rows, double resolution) {
    FrameLayout layout = FrameLayout::whole({columns, rows});
    layout.scale = resolution;
    const gfx::ImageId image = page().frames[FrameId{frame}].image;
    targetOf(node).image = image;
    targetOf(node).size = layout.worldSize();
    page().images.markChanged(image, {columns, rows});
    page().frames.setLayout({frame}, layout);
}

void setTargetMode(uint32_t node, bool autoUpdate, bool clears) {
    targetOf(node).autoUpdate = autoUpdate;
    targetOf(node).clears = clears;
}

void requestErase(uint32_t node) {
    targetOf(node).wantsErase = true;
    targetOf(node).wantsUpdate = false;
}

}  // namespace

EMSCRIPTEN_BINDINGS(target) {
    using namespace emscripten;
    function("makeTarget", &makeKind<TargetAssembler>);
    function("sizeTarget", &sizeTarget);
    function("setTargetMode", &setTargetMode);
    function("requestErase", &requestErase);
    function("requestUpdate", +[](uint32_t node) { targetOf(node).wantsUpdate = true; });
}

}  // namespace quadrille
