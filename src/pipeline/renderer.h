// One scene on one GL context. A frame brings the scene and the targets that it needs up to date,
// and then draws those targets, innermost first, and the screen, each through its cameras.
// The context must be current for every call, the destructor included.
#pragma once

#include "forward/forward_renderer.h"
#include "pipeline/layer_builder.h"
#include "pipeline/node_picker.h"
#include "pipeline/scene_root.h"

namespace quadrille {

struct Screen {
    glm::ivec2 pixels{1};
    glm::dvec2 size{1};      // in world units
    glm::vec4 background{};  // premultiplied
    // The pixels over which `size` lies, which may leave bars or be cropped. By default, all.
    std::optional<Box> picture;
};

struct FrameStats {
    uint32_t drawCalls = 0;
    uint32_t quads = 0;
    uint32_t indices = 0;
    uint32_t uploadCalls = 0;
    size_t uploadedBytes = 0;
    uint32_t allocations = 0;
    Work work;
};

class Renderer {
public:
    // `scene` has been through NodeStore::makeScene, and must outlive the renderer.
    Renderer(const Stores& stores, NodeId scene, Batching batching = {});

    // Another such root, which is drawn over the cameras and moved by none.
    void setOverlay(NodeId overlay);
    // Draws this root in place of the scene, and no overlay, until it is given the null handle.
    // Meanwhile a target keeps its picture if cameras drew that, or if it builds up over frames.
    void showInstead(NodeId root);
    void setScreen(const Screen& screen);
    // To edit between frames. There is one at first. They draw by depth, and ties in this order.
    std::vector<Camera>& cameras() { return cameras_; }

    // Lets time pass for the nodes that it owns. The events last until the next call.
    std::span<const AnimationEvent> advance(double seconds);
    bool owns(NodeId node) const { return layers_.owns(node.slot()); }

    void render() { runFrame(Drawing::Always); }
    // Leaves nothing for a later frame to sharpen, however long that takes.
    void renderFinal() { runFrame(Drawing::Final); }
    // The same for a tile of a snapshot, which adds nothing to a target that is never cleared.
    void renderTile();
    // Does all that a frame would but change the canvas, and starts its programs without waiting.
    void prepare();
    // Whether those have been made.
    bool finishPreparing() { return forward_.programs().finishIfReady(); }
    // Draws only if the picture could differ from the last one, and says whether it did.
    bool renderIfChanged() { return runFrame(Drawing::IfChanged); }
    // Call it straight after each frame of a scene that will be picked. Now and then it indexes
    // some of what has stayed still, so that the first pick need not scan that.
    void indexAhead();
    // Draws a frame, and notes its draws. Past `limit`, those for the screen are left out.
    DrawLog capture(uint32_t limit = UINT32_MAX);
    // The targets that the last frame needed, and then the scene and any overlay.
    std::vector<Layer*> lastLayers() const;
    GroupCommandManager& commandsOf(Layer& layer) { return builder_.commandsOf(layer); }
    // The first node of a logged draw.
    Slot subjectOf(const LoggedDraw& draw) const;
    // Gives one target, and those that it samples, whatever drawing they want, and nothing else.
    void renderTarget(NodeId target);
    bool holds(NodeId target) const;

    // Brings the scene's models up to date, and draws nothing.
    void update();
    // These two follow update(); see NodePicker. `root` is the overlay, a render texture, or by
    // default the scene. The point is on the camera's target.
    Slot pick(const Camera& camera, glm::dvec2 point, PickHost& host, NodeId root = {});
    bool offerDrawn(const Camera& camera, glm::dvec2 point, PickFilter& filter);

    // Call it while the context is lost. The next frame rebuilds everything.
    void contextLost();

    // Of the last frame that was drawn.
    const FrameStats& stats() const { return stats_; }
    const RecordTables& tables() const { return records_.tables; }
    gfx::Device& device() { return device_; }

private:
    static constexpr Camera kOverlayCamera{};

    enum class Drawing : uint8_t { IfChanged, Always, Final, Rehearsal };

    // The screen, as the scene's layer, or a target, on the way to being ordered.
    struct Job {
        Layer* layer;
        bool expanded = false;
    };

    bool runFrame(Drawing drawing, uint32_t drawLimit = UINT32_MAX);
    void beginFrame(bool isFinal);
    void endFrame();
    bool isBehind(const Layer& layer) const;
    bool needsBuilding(const Layer& layer) const;
    Backing backingOf(const Camera& camera) const;
    Backing backingOf(const Target& target) const;
    void buildRoot(SceneRoot& root, std::span<const Camera> cameras);
    void buildScene() { buildRoot(scene_, cameras_); }
    void buildOverlay() { buildRoot(overlay_, {&kOverlayCamera, 1}); }
    void buildTarget(Layer& layer);
    void scheduleJobs();
    void expand(Layer& layer);
    void need(Slot target);
    void needSampled(const Surface& surface, uint32_t mask);
    std::optional<uint32_t> cameraMask(const Layer& layer) const;
    bool drawsTo(const Camera& camera, const Layer& layer) const;
    bool isStale(const Layer& layer) const;
    void drawTarget(Layer& layer);
    void drawScreen();
    void drawCameras(Layer& layer, View view);
    void noteDrawn(Layer& layer);
    bool resamples() const { return batching_.resample && !batching_.roundsPixels; }

    const Stores stores_;
    NodeStore& nodes_;
    gfx::ImageStore& images_;
    gfx::Device device_;
    RecordStore records_;
    LayerSet layers_;
    LayerBuilder builder_;
    ForwardRenderer forward_;
    NodePicker picker_;
    SceneRoot scene_;
    SceneRoot overlay_;                                        // with no layer until there is one
    std::optional<std::pair<SceneRoot, SceneRoot>> setAside_;  // those two, during showInstead
    bool isFinal_ = false;
    bool isTile_ = false;
    uint32_t framesToIndexing_ = 0;
    bool isMidFrame_ = false;  // it stays so if a frame runs out of memory

    Screen screen_;
    std::vector<Camera> cameras_{1};
    std::vector<Camera> seenCameras_;
    std::vector<uint32_t> cameraOrder_;
    RadixSorter sorter_;
    uint64_t camerasChangedAt_ = 0;
    // The children of targets go through the first camera's stages.
    std::array<Stage, kMaxStages> targetStages_ = Camera{}.stageList();
    uint64_t stagesChangedAt_ = 0;

    uint64_t frameStart_ = 0;
    std::vector<AnimationEvent> events_;
    std::vector<Job> jobs_;
    std::vector<Layer*> targets_;  // in the order to draw them
    std::vector<Sight> sights_;
    const Batching batching_;
    DrawLog* log_ = nullptr;
    FrameStats stats_;
};

}  // namespace quadrille
