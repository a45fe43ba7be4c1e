// ClippingNodes and ScrollViews.
#include <emscripten/bind.h>

#include "kinds/batch/batch_assembler.h"
#include "kinds/clip/clip_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

void setClipRect(uint32_t node, bool present, double x, double y, double width, double height,
                 double radius) {
    Clip& clip = page().nodes.edit<Clip>(slotOf(node));
    clip.rect.reset();
    if (present) clip.rect = {{x, y}, {x + width, y + height}};
    clip.radius = radius;
}

void setClipMode(uint32_t node, float alphaThreshold, bool inverted) {
    Clip& clip = page().nodes.edit<Clip>(slotOf(node));
    clip.alphaThreshold = alphaThreshold;
    clip.inverted = inverted;
}

// Returns a Status.
int setStencil(uint32_t clip, uint32_t stencil) {
    return static_cast<int>(page().nodes.setStencil({clip}, {stencil}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(clip) {
    using namespace emscripten;
    function("makeClip", &makeKind<ClipAssembler>);
    // For a ScrollView, in either build. The node has no parent at the time.
    function("batchContent", &makeKind<BatchAssembler>);
    function("setClipRect", &setClipRect);
    function("setClipMode", &setClipMode);
    function("setStencil", &setStencil);
}

}  // namespace quadrille
