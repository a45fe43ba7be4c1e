// The renderer. JavaScript makes its context current before every call.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "methods.h"
#include "page.h"
#include "pipeline/renderer.h"

// clang-format off
EM_JS(void, hostDrawCustom, (uint32_t slot, int32_t camera, const void* frame), {
    Module['drawCustom'](GLctx, slot, camera, frame);
});
EM_JS(void, hostRefineShape, (uint32_t slot, double scale), {
    Module['refineShape'](slot, scale);
});
EM_JS(void, hostMakeGlyphs, (uint32_t slot, double scale), {
    Module['makeGlyphs'](slot, scale);
});
// clang-format on

namespace quadrille {
namespace {

class BrowserHost final : public Host {
public:
    void drawCustom(uint32_t subject, int32_t camera, const CustomFrame& frame) override {
        hostDrawCustom(subject, camera, &frame);
    }
    void refineShape(Slot shape, double scale) override { hostRefineShape(shape, scale); }
    void makeGlyphs(Slot label, double scale, const Box& area) override {
        page().results = {area.low.x, area.low.y, area.high.x, area.high.y};
        hostMakeGlyphs(label, scale);
    }
};

uintptr_t create(uint32_t scene, bool clips, bool additive, bool reorder) {
    static BrowserHost host;
    return addressOf(new Renderer(page().stores(), {scene}, host, {clips, additive, reorder}));
}

// The background is 0xAARRGGBB, not premultiplied.
void setScreen(Renderer& renderer, int columns, int rows, double width, double height,
               uint32_t background) {
    const auto premultiplied = std::bit_cast<glm::vec4>(premultiply(unpackColor(background)));
    renderer.setScreen({{columns, rows}, {width, height}, premultiplied});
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

// As render. It leaves in the scratch memory each draw's reason, node, target, vertices and images,
// and then each command's type, node, target, number of nodes and depth. `results` has their
// counts.
uint32_t capture(Renderer& renderer, uint32_t limit) {
    const DrawLog log = renderer.capture(limit);
    std::vector<uint32_t>& words = page().scratch;
    words.clear();
    for (const auto& [reason, subject, target, vertices, images] : log.draws()) {
        words.insert(words.end(),
                     {static_cast<uint32_t>(reason), subject, target, vertices, images});
    }
    for (Layer* layer : renderer.lastLayers()) {
        const Branch& root = page().nodes.branch(layer->id);
        const Slot target = root.role == Role::Target ? root.node : kNoSlot;
        uint32_t depth = 0;
        const auto process = [&](const RenderCommand& command, std::span<const Slot> slots, bool) {
            words.insert(words.end(), {static_cast<uint32_t>(command.type), slots[0], target,
                                       command.count, depth});
            depth += command.type == CommandType::Group ? 1 : 0;
        };
        layer->commands.visit(process, [&] { --depth; });
    }
    page().results = {static_cast<double>(log.draws().size()),
                      static_cast<double>(words.size()) / 5};
    return renderer.device().problems().size();
}

uint32_t renderTarget(Renderer& renderer, uint32_t target) {
    renderer.renderTarget({target});
    return renderer.device().problems().size();
}

// So that JavaScript can read its pixels.
void bindTarget(Renderer& renderer, uint32_t target) {
    renderer.device().useTarget(page().nodes.data<Target>(slotOf(target)).image);
}

// Where JavaScript is to write that many cameras.
uintptr_t cameraAddress(Renderer& renderer, uint32_t count) {
    renderer.cameras().resize(count);
    return addressOf(renderer.cameras().data());
}

// The seconds arrive in `results`, since JavaScript would box an argument. It leaves pairs of a
// slot and its events in the scratch memory, and returns how many.
uint32_t advance(Renderer& renderer) {
    const std::span events = renderer.advance(page().results[0]);
    std::vector<uint32_t>& scratch = page().scratch;
    scratch.resize(std::max(scratch.size(), 2 * events.size()));
    std::ranges::copy(std::as_bytes(events), std::as_writable_bytes(std::span(scratch)).begin());
    return events.size();
}

// Returns the address of its detail.
uintptr_t describeProblem(Renderer& renderer, uint32_t index) {
    const Problem& problem = renderer.device().problems()[index];
    page().results = {static_cast<double>(problem.status), static_cast<double>(problem.subject)};
    return addressOf(problem.detail.c_str());
}

bool holds(Renderer& renderer, uint32_t target) {
    return renderer.holds({target});
}

bool owns(Renderer& renderer, uint32_t node) {
    return renderer.owns({node});
}

void contextLost(Renderer& renderer) {
    renderer.contextLost();
}

void collectTexture(Renderer& renderer, uint32_t image) {
    renderer.device().collectTexture(gfx::ImageId{image}.slot());
}

// In the order of web/renderer/stats.ts.
uint32_t statAt(Renderer& renderer, uint32_t index) {
    const FrameStats& stats = renderer.stats();
    return std::array<size_t, 4>{stats.drawCalls, stats.quads, stats.uploadedBytes,
                                 stats.allocations}[index];
}

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
    emscripten::function("createRenderer", &create);
    method<destroyObject<Renderer>>("Renderer_delete");
    method<setScreen>("Renderer_setScreen");
    method<cameraAddress>("Renderer_cameraAddress");
    method<bindTarget>("Renderer_bindTarget");
    method<renderTarget>("Renderer_renderTarget");
    method<holds>("Renderer_holds");
    method<owns>("Renderer_owns");
    method<advance>("Renderer_advance");
    method<render>("Renderer_render");
    method<capture>("Renderer_capture");
    method<describeProblem>("Renderer_describeProblem");
    method<contextLost>("Renderer_contextLost");
    method<collectTexture>("Renderer_collectTexture");
    method<statAt>("Renderer_statAt");
}

}  // namespace quadrille
