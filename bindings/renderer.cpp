// The renderer. JavaScript makes its context current before every call.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "page.h"
#include "pipeline/renderer.h"

// clang-format off
EM_JS(void, hostBeforeCanvas, (), {
    Module['callbacks'].beforeCanvas();
});
// clang-format on

namespace quadrille {
namespace {

// JavaScript deletes it.
Renderer* create(uint32_t scene, bool clips, bool additive, bool reorder, bool antialias,
                 bool roundsPixels) {
    auto* renderer = new Renderer(
        page().stores(), {scene},
        {.clips = clips, .additive = additive, .reorder = reorder, .roundsPixels = roundsPixels});
    renderer->device().antialiases = antialias;
    return renderer;
}

// The background is 0xAARRGGBB, not premultiplied. The picture starts at pixel (left, top), and
// has `resolution` pixels to a unit.
void setScreen(Renderer& renderer, int columns, int rows, double width, double height,
               uint32_t background, double left, double top, double resolution) {
    const auto premultiplied = std::bit_cast<glm::vec4>(premultiply(unpackColor(background)));
    const glm::dvec2 corner(left, top);
    const glm::dvec2 size(width, height);
    renderer.setScreen(
        {{columns, rows}, size, premultiplied, Box{corner, corner + size * resolution}});
}

// Returns how many problems the frame met.
uint32_t render(Renderer& renderer, bool always, bool expectsPicks) {
    if (always) {
        renderer.render();
    } else {
        renderer.renderIfChanged();
    }
    if (expectsPicks) renderer.indexAhead();
    return renderer.device().problems().size();
}

uint32_t renderFinal(Renderer& renderer, bool isTile) {
    isTile ? renderer.renderTile() : renderer.renderFinal();
    return renderer.device().problems().size();
}

uint32_t prepare(Renderer& renderer, bool linksInParallel) {
    renderer.device().linksInParallel = linksInParallel;
    renderer.prepare();
    return renderer.device().problems().size();
}

// As render, or -1 while it would have to wait.
int32_t finishPreparing(Renderer& renderer) {
    renderer.device().beginFrame();
    return renderer.finishPreparing() ? static_cast<int32_t>(renderer.device().problems().size())
                                      : -1;
}

// As render. It leaves in the scratch memory each draw's reason, node, target, vertices and images,
// and then each command's type, node, target, number of nodes and depth. `results` has their
// counts.
uint32_t capture(Renderer& renderer, uint32_t limit) {
    const DrawLog log = renderer.capture(limit);
    std::vector<uint32_t>& words = page().scratch;
    words.clear();
    for (const LoggedDraw& draw : log.draws()) {
        words.insert(words.end(), {static_cast<uint32_t>(draw.reason), renderer.subjectOf(draw),
                                   draw.target, draw.vertices, draw.images});
    }
    for (Layer* layer : renderer.lastLayers()) {
        const Branch& root = page().nodes.branch(layer->id);
        const Slot target = root.role == Role::Target ? root.node : kNoSlot;
        uint32_t depth = 0;
        const auto process = [&](const RenderCommand& command, std::span<const Slot> slots, bool) {
            if (command.type == CommandType::Empty) return;
            words.insert(words.end(), {static_cast<uint32_t>(command.type), slots[0], target,
                                       command.count, depth});
            depth += command.type == CommandType::Group ? 1 : 0;
        };
        renderer.commandsOf(*layer).visit(process, [&] { --depth; });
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
    renderer.device().submit();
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

void setOverlay(Renderer& renderer, uint32_t node) {
    renderer.setOverlay({node});
}

void showInstead(Renderer& renderer, uint32_t root) {
    renderer.showInstead({root});
}

// Whenever another renderer may have used the same context.
void takeSharedContext(Renderer& renderer) {
    renderer.device().state().forget();
    renderer.device().beforeCanvas = &hostBeforeCanvas;
}

void contextLost(Renderer& renderer) {
    renderer.contextLost();
}

void collectTexture(Renderer& renderer, uint32_t image) {
    renderer.device().collectTexture(gfx::ImageId{image}.slot());
}

// Brings the scene up to date for picking, and draws nothing. Returns how many problems it met.
uint32_t update(Renderer& renderer) {
    renderer.update();
    return renderer.device().problems().size();
}

template <auto Field>
uint32_t statistic(Renderer& renderer) {
    return renderer.stats().*Field;
}

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
    using namespace emscripten;
    enum_<BreakReason>("BreakReason")
        .value("first", BreakReason::First)
        .value("target", BreakReason::Target)
        .value("camera", BreakReason::Camera)
        .value("background", BreakReason::Background)
        .value("clip", BreakReason::Clip)
        .value("filter", BreakReason::Filter)
        .value("backdrop", BreakReason::Backdrop)
        .value("custom", BreakReason::Custom)
        .value("primitive", BreakReason::Primitive)
        .value("viewFill", BreakReason::ViewFill)
        .value("format", BreakReason::Format)
        .value("material", BreakReason::Material)
        .value("passes", BreakReason::Passes)
        .value("additive", BreakReason::Additive)
        .value("blendMode", BreakReason::BlendMode)
        .value("batchNode", BreakReason::BatchNode)
        .value("pageFull", BreakReason::PageFull)
        .value("textures", BreakReason::Textures)
        .value("order", BreakReason::Order)
        .value("shadows", BreakReason::Shadows)
        .value("meshes", BreakReason::Meshes);
    enum_<CommandType>("CommandType")
        .value("quad", CommandType::Quad)
        .value("triangles", CommandType::Triangles)
        .value("primitive", CommandType::Primitive)
        .value("custom", CommandType::Custom)
        .value("batch", CommandType::Batch)
        .value("group", CommandType::Group)
        .value("source", CommandType::Source)
        .value("mesh", CommandType::Mesh);

    class_<Renderer>("Renderer")
        .constructor(&create, allow_raw_pointers())
        .function("setOverlay", &setOverlay)
        .function("showInstead", &showInstead)
        .function("takeSharedContext", &takeSharedContext)
        .function("setScreen", &setScreen)
        .function("cameraAddress", &cameraAddress)
        .function("bindTarget", &bindTarget)
        .function("renderTarget", &renderTarget)
        .function("holds", &holds)
        .function("owns", &owns)
        .function("advance", &advance)
        .function("update", &update)
        .function("render", &render)
        .function("renderFinal", &renderFinal)
        .function("prepare", &prepare)
        .function("finishPreparing", &finishPreparing)
        .function("capture", &capture)
        .function("describeProblem", &describeProblem)
        .function("contextLost", &contextLost)
        .function("collectTexture", &collectTexture)
        .function("drawCalls", &statistic<&FrameStats::drawCalls>)
        .function("quads", &statistic<&FrameStats::quads>)
        .function("uploadedBytes", &statistic<&FrameStats::uploadedBytes>)
        .function("allocations", &statistic<&FrameStats::allocations>);
}

}  // namespace quadrille
