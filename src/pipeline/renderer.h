// One scene on one GL context: it runs the six steps of a frame, skipping those whose results still
// hold. The context must be current for every call, the destructor included.
#pragma once

#include "forward/forward_renderer.h"
#include "pipeline/render_flow.h"

namespace quadrille {

struct FrameStats {
    uint32_t drawCalls = 0;
    uint32_t quads = 0;
    uint32_t indices = 0;
    size_t uploadedBytes = 0;
    uint32_t allocations = 0;
};

class Renderer {
public:
    // `scene` has been through NodeStore::makeScene, and must outlive the renderer.
    Renderer(NodeStore& nodes, const FrameStore& frames, NodeId scene);

    void setView(const View& view);

    void render() { runFrame(true); }
    // Draws only if the picture could differ from the last one, and says whether it did.
    bool renderIfChanged() { return runFrame(false); }

    // Call it while the context is lost. The next frame rebuilds everything.
    void contextLost();

    // Of the last frame that was drawn.
    const FrameStats& stats() const { return stats_; }
    gfx::Device& device() { return device_; }

private:
    bool runFrame(bool always);
    void visitRenderQueue();
    void processRenderCommand(const RenderCommand& command, std::span<const Slot> slots);

    gfx::Device device_;
    ModelBatcher batcher_;
    RenderQueue queue_;
    RenderFlow flow_;
    ForwardRenderer forward_;
    View view_;
    FrameStats stats_;
    uint32_t imageRevision_ = 0;
    bool targetIsStale_ = true;
};

}  // namespace quadrille
