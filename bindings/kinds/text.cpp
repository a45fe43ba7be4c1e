// Labels. JavaScript lays them out, and makes their glyphs when a frame asks for them.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "kinds/text/glyph_builder.h"
#include "kinds/text/label_assembler.h"
#include "page.h"

// clang-format off
EM_JS(void, hostMakeGlyphs, (uint32_t slot, double scale), {
    Module['callbacks'].makeGlyphs(slot, scale);
});
// clang-format on

namespace quadrille {
namespace {

class BrowserGlyphs final : public GlyphMaker {
public:
    void makeGlyphs(Slot label, double scale, const Box& area) override {
        page().results = {area.low.x, area.low.y, area.high.x, area.high.y};
        hostMakeGlyphs(label, scale);
    }
};

LabelAssembler& labels() {
    static BrowserGlyphs glyphs;
    static LabelAssembler shared(glyphs);
    return shared;
}

// Its box and its reach arrive in `results`.
void setLabelLayout(uint32_t node, bool followsScale) {
    const auto* boxes = reinterpret_cast<const Box*>(page().results.data());
    auto& label = page().nodes.data<Label>(slotOf(node));
    label.box = boxes[0];
    label.reach = boxes[1];
    label.followsScale = followsScale;
    dropGlyphs(page().nodes, slotOf(node));
}

// They are in the scratch memory.
void putGlyphs(uint32_t node, uint32_t count) {
    const auto* glyphs = reinterpret_cast<const Glyph*>(page().scratch.data());
    setGlyphs(page().nodes, page().images, slotOf(node), {glyphs, count});
}

void dropAllGlyphs() {
    NodeStore& nodes = page().nodes;
    for (Slot slot = 0; slot < nodes.slotCount(); ++slot) {
        const NodeBlock& b = nodes.block(slot);
        if (b.kind[slot] != &labels() || !b.kindData[slot]) continue;
        dropGlyphs(nodes, slot);
        nodes.editRenderData(slot).lists = {};
    }
}

}  // namespace

EMSCRIPTEN_BINDINGS(text) {
    using namespace emscripten;
    constant("GLYPH_WORDS", sizeof(Glyph) / sizeof(uint32_t));
    function("makeLabel", +[](uint32_t node) { page().nodes.setKind({node}, labels()); });
    function("setLabelLayout", &setLabelLayout);
    function("setGlyphs", &putGlyphs);
    function("dropAllGlyphs", &dropAllGlyphs);
}

}  // namespace quadrille
