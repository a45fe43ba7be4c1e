#include "pipeline/renderer.h"

#include "core/allocation_counter.h"

namespace quadrille {

Renderer::Renderer(NodeStore& nodes, const FrameStore& frames, NodeId scene)
    : device_(frames.images()),
      batcher_(device_, nodes),
      flow_(nodes, frames, scene, batcher_, queue_, device_),
      forward_(device_) {}

void Renderer::setView(const View& view) {
    view_ = view;
    targetIsStale_ = true;
}

void Renderer::contextLost() {
    device_.releaseAll();
    targetIsStale_ = true;
}

bool Renderer::runFrame(bool always) {
    const uint32_t allocationsBefore = allocationCount();
    device_.beginFrame();

    const Redo redo = flow_.update();
    const uint32_t imageRevision = device_.images().revision();
    const bool imagesChanged = std::exchange(imageRevision_, imageRevision) != imageRevision;
    if (!always && redo == Redo::Nothing && !imagesChanged && !targetIsStale_) return false;

    if (redo >= Redo::Record) {
        queue_.clear();
        flow_.record();
        queue_.sort();
    }
    if (redo >= Redo::Pack) visitRenderQueue();
    if (redo >= Redo::Fill || targetIsStale_) batcher_.fillBuffers();
    forward_.render(batcher_.scene(), view_);
    targetIsStale_ = false;

    const gfx::DeviceCounts& counts = device_.counts();
    stats_ = {
        .drawCalls = counts.drawCalls,
        .quads = batcher_.quadCount(),
        .indices = counts.indices,
        .uploadedBytes = counts.uploadedBytes,
        .allocations = allocationCount() - allocationsBefore,
    };
    return true;
}

void Renderer::visitRenderQueue() {
    batcher_.begin(queue_.nodeCount());
    queue_.visit([this](const RenderCommand& command, std::span<const Slot> slots) {
        processRenderCommand(command, slots);
    });
    batcher_.end();
}

void Renderer::processRenderCommand(const RenderCommand& command, std::span<const Slot> slots) {
    const Assembler& assembler = flow_.assemblerFor(command.type);
    switch (command.type) {
        case CommandType::Quad:
            batcher_.addQuads(slots, assembler, command.blend);
            break;
        case CommandType::Triangles:
            batcher_.addTriangles(slots.front(), assembler, command.blend);
            break;
    }
}

}  // namespace quadrille
