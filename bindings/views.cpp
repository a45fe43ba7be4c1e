// Questions about a point of a view: where it is, and what is under it.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "page.h"
#include "pipeline/marquee_picker.h"
#include "pipeline/renderer.h"
#include "scene/hit_test.h"
#include "scene/node_math.h"
#include "scene/placement_stamp.h"

// clang-format off
EM_JS(bool, hostWantsNode, (uint32_t slot), {
    return Module['callbacks'].wantsNode(slot);
});
EM_JS(double, hostAlphaOfTexel, (uint32_t image, int x, int y), {
    return Module['callbacks'].alphaOfTexel(image >>> 0, x, y);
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

// NaN behind the eye.
glm::dvec2 throughLens(const Lens& lens, glm::dvec3 point) {
    const glm::vec4 found = lens.toTarget * glm::vec4(glm::dvec2(point) - lens.anchor, point.z, 1);
    return glm::dvec2(found[0], found[1]) / (found[3] > 0 ? found[3] : kUnset);
}

void worldToScreen() {
    const auto& [camera, size, point] = question();
    answer(throughLens(camera.optics(size).lens(), point));
}

// The corners, on the screen, of the box from a node's origin to the question's point.
void projectSquare(uint32_t node) {
    const auto& [camera, size, point] = question();
    double* out = page().results.data();
    for (const glm::dvec2 corner : Box{{0, 0}, point}.corners()) {
        const glm::dvec3 world = toGlobal(page().nodes, slotOf(node), corner);
        const glm::dvec2 seen = camera.isFlat() && world.z == 0
                                    ? apply(camera.toTarget(size), world)
                                    : throughLens(camera.optics(size).lens(), world);
        *out++ = seen.x;
        *out++ = seen.y;
    }
}

// To a node's plane, or with the null handle, the world's.
void screenToPlane(uint32_t node) {
    const auto& [camera, size, point] = question();
    if (node != 0) {
        static WorldCache worlds;
        worlds.reset();
        return answer(pointInNode(worlds.of(page().nodes, slotOf(node)), camera, size, point));
    }
    const Lens lens = camera.optics(size).lens();
    answer(pointInPlane(lens.toTarget, point) + lens.anchor);
}

class BrowserPicks final : public PickHost {
public:
    bool wants(Slot slot) override { return hostWantsNode(slot); }
    double alphaOf(const ImageTexel& texel) override {
        return hostAlphaOfTexel(texel.image.bits, texel.at.x, texel.at.y);
    }
};

// Returns its slot, or -1.
int32_t pickNode(Renderer& renderer, uint32_t root) {
    // Building a render texture may use the scratch memory.
    const Question asked = question();
    BrowserPicks host;
    return static_cast<int32_t>(renderer.pick(asked.camera, asked.point, host, {root}));
}

// The question's point is the area's corner. It leaves in the scratch memory the slot of each
// and of its parent, and returns how many there are.
uint32_t pickNodes(uint32_t root, double width, double height) {
    const auto [camera, size, point] = question();
    const Box area{point, glm::dvec2(point) + glm::dvec2(width, height)};
    const BranchId scene = page().nodes.block(slotOf(root)).branch[slotOf(root)];
    const std::vector<Slot> slots = pickAll(page().stores(), {scene, camera, size, area});
    page().scratch.resize(std::max(page().scratch.size(), 2 * slots.size()));
    for (uint32_t* out = page().scratch.data(); const Slot slot : slots) {
        *out++ = slot;
        *out++ = page().nodes.parentOf(slot);
    }
    return slots.size();
}

void stampPlacement(Renderer& renderer, uint32_t node) {
    page().results[0] = placementStamp(page().nodes, slotOf(node), renderer.cameras());
}

// The scratch memory has `count` pairs of doubles: a polygon's corners, or else the low corner and
// the size. A circle has its centre in place of those.
void setHitArea(uint32_t node, uint32_t shape, double radius, uint32_t count) {
    const std::span pairs(reinterpret_cast<const glm::dvec2*>(page().scratch.data()), count);
    HitArea area{static_cast<HitArea::Shape>(shape), {pairs[0], pairs[0] + pairs[1]}, radius};
    if (area.shape == HitArea::Shape::Polygon) area.corners.assign(pairs.begin(), pairs.end());
    page().nodes.setHitArea(slotOf(node), std::move(area));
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
    enum_<HitArea::Shape>("HitShape")
        .value("rect", HitArea::Shape::Rect)
        .value("circle", HitArea::Shape::Circle)
        .value("polygon", HitArea::Shape::Polygon);

    function("worldToScreen", &worldToScreen);
    function("projectSquare", &projectSquare);
    function("screenToPlane", &screenToPlane);
    function("parentSlot", +[](Slot slot) { return page().nodes.parentOf(slot); });
    function("pickNode", &pickNode);
    function("pickNodes", &pickNodes);
    function("stampPlacement", &stampPlacement);
    function("setHitArea", &setHitArea);
    function(
        "clearHitArea",
        +[](uint32_t node) { page().nodes.editInput(slotOf(node)).hitArea.reset(); });
    function(
        "setPickable",
        +[](uint32_t node, bool is) { page().nodes.editInput(slotOf(node)).isPickable = is; });
}

}  // namespace quadrille
