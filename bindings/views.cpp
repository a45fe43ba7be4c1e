// Questions about a point of a view: where it is, and what is under it.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "page.h"
#include "pipeline/renderer.h"
#include "scene/hit_test.h"
#include "scene/node_math.h"

// clang-format off
EM_JS(bool, hostAcceptHit, (uint32_t slot), {
    return Module['callbacks'].acceptHit(slot);
});
// clang-format on

namespace quadrille {
namespace {

// As Camera.$ask leaves it in the scratch memory.
struct Question {
    Camera camera;
    glm::dvec2 targetSize;
    glm::dvec3 point;
};

const Question& question() {
    return *reinterpret_cast<const Question*>(page().scratch.data());
}

void answer(glm::dvec2 point) {
    page().results = {point.x, point.y};
}

void worldToScreen() {
    const auto& [camera, size, point] = question();
    const Lens lens = camera.lens(size);
    const glm::vec4 given(glm::dvec2(point) - lens.anchor, point.z, 1);
    const glm::vec4 found = lens.toTarget * given;
    answer(glm::dvec2(found[0], found[1]) / (found[3] > 0 ? found[3] : kUnset));
}

// To a node's plane, or with the null handle, the world's.
void screenToPlane(uint32_t node) {
    const auto& [camera, size, point] = question();
    if (node != 0) {
        static WorldCache worlds;
        worlds.reset();
        return answer(pointInNode(worlds.of(page().nodes, slotOf(node)), camera, size, point));
    }
    const Lens lens = camera.lens(size);
    answer(pointInPlane(lens.toTarget, point) + lens.anchor);
}

// If it does, and is a plain sprite, `results` has its image and the texel there.
bool nodeCovers(uint32_t node, double x, double y) {
    const Slot slot = slotOf(node);
    if (!covers(page().stores(), slot, {x, y})) return false;
    const NodeBlock& b = page().nodes.block(slot);
    const SpriteFrame* frame = page().frames.find(b.frame[slot]);
    page().results = {};
    const bool isSimple =
        b.kind[slot] == &page().sprites && !SpriteAssembler::modeOf(page().nodes, slot);
    if (!frame || !isSimple || frame->layout.isPolygon()) return true;
    const Rect rect = spriteRect(b, slot, frame->layout);
    const glm::dvec2 uv = (glm::dvec2(x, y) - rect.position) / rect.size;
    const glm::dvec2 texel = frame->layout.uvToImage(uv);
    page().results = {texel.x, texel.y, static_cast<double>(frame->source.bits)};
    return frame->layout.storedUvs().contains({uv, uv});
}

class BrowserFilter final : public PickFilter {
public:
    bool accepts(Slot slot) override { return hostAcceptHit(slot); }
};

bool pickNode(Renderer& renderer) {
    BrowserFilter filter;
    return renderer.pick(question().camera, question().point, filter);
}

void findPickedPoint(Renderer& renderer, uint32_t node) {
    answer(renderer.pickedPointIn(slotOf(node)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(views) {
    using namespace emscripten;
    constant("CAMERA_x", offsetof(Camera, position) / sizeof(double));
    constant("CAMERA_y", offsetof(Camera, position) / sizeof(double) + 1);
    constant("CAMERA_zoom", offsetof(Camera, zoom) / sizeof(double));
    constant("CAMERA_rotation", offsetof(Camera, rotation) / sizeof(double));
    constant("CAMERA_depth", offsetof(Camera, depth) / sizeof(double));
    constant("CAMERA_mask", offsetof(Camera, mask) / sizeof(double));
    constant("CAMERA_viewport", offsetof(Camera, viewportPosition) / sizeof(double));
    constant("CAMERA_background", offsetof(Camera, background) / sizeof(double));
    constant("CAMERA_target", offsetof(Camera, target) / sizeof(double));
    constant("CAMERA_z", offsetof(Camera, z) / sizeof(double));
    constant("CAMERA_fov", offsetof(Camera, fov) / sizeof(double));
    constant("CAMERA_near", offsetof(Camera, near) / sizeof(double));
    constant("CAMERA_far", offsetof(Camera, far) / sizeof(double));
    constant("CAMERA_orthographic", offsetof(Camera, orthographic) / sizeof(double));
    constant("CAMERA_aim", offsetof(Camera, aim) / sizeof(double));
    constant("CAMERA_stages", offsetof(Camera, stages) / sizeof(double));
    constant("MAX_STAGES", kMaxStages);

    function("worldToScreen", &worldToScreen);
    function("screenToPlane", &screenToPlane);
    function("covers", &nodeCovers);
    function("parentSlot", +[](Slot slot) { return page().nodes.parentOf(slot); });
    function("pickNode", &pickNode);
    function("findPickedPoint", &findPickedPoint);
}

}  // namespace quadrille
