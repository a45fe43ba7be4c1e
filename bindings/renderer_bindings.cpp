// The renderer. JavaScript makes its context current before every call.
#include <emscripten/bind.h>

#include "page.h"
#include "pipeline/renderer.h"

namespace quadrille {
namespace {

Renderer* create(uint32_t scene) {
    return new Renderer(page().nodes, page().frames, {scene});
}

// The background is 0xAARRGGBB, not premultiplied.
void setView(Renderer& renderer, int columns, int rows, float width, float height,
             uint32_t background) {
    const auto premultiplied = std::bit_cast<glm::vec4>(premultiply(unpackColor(background)));
    renderer.setView(View::ofTarget({columns, rows}, {width, height}, premultiplied));
}

// Returns how many problems the frame met.
uint32_t render(Renderer& renderer, bool always) {
    if (always) {
        renderer.render();
    } else {
        renderer.renderIfChanged();
    }
    return renderer.device().problems().size();
}

void describeProblem(Renderer& renderer, uint32_t index) {
    const Problem problem = renderer.device().problems()[index];
    page().results = {static_cast<double>(problem.status), static_cast<double>(problem.subject)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
    emscripten::class_<Renderer>("Renderer")
        .constructor(&create)
        .function("setView", &setView)
        .function("render", &render)
        .function("describeProblem", &describeProblem)
        .function("contextLost", &Renderer::contextLost)
        .function(
            "collectTextures", +[](Renderer& r) { r.device().collectTextures(); })
        .function(
            "drawCalls", +[](Renderer& r) { return r.stats().drawCalls; })
        .function(
            "quads", +[](Renderer& r) { return r.stats().quads; })
        .function(
            "uploadedBytes", +[](Renderer& r) { return r.stats().uploadedBytes; })
        .function("allocations", +[](Renderer& r) { return r.stats().allocations; });
}

}  // namespace quadrille
