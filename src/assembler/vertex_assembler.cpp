#include "assembler/vertex_assembler.h"

#include "assembler/update_step.h"

namespace quadrille {

void VertexAssembler::setBuilder(NodeStore& nodes, Slot slot,
                                 std::shared_ptr<VertexBuilder> builder) {
    setMoving(nodes, slot, builder && builder->runsEachFrame());
    nodes.edit<NodeVertices>(slot) = {.builder = std::move(builder)};
}

void VertexAssembler::advance(const AdvanceStep& step) {
    const NodeStore& nodes = step.stores.nodes;
    forEachMoving([&](Slot slot, NodeVertices& vertices) {
        const SpriteFrame* frame = step.stores.frames.find(nodes.block(slot).frame[slot]);
        if (frame && step.owns(slot))
            vertices.builder->advance({nodes, slot, frame->layout}, step.secondsFor(slot));
    });
}

void VertexAssembler::fillBuffers(const StartStep& step) {
    NodeStore& nodes = step.stores.nodes;
    forEachMoving([&](Slot slot, NodeVertices& vertices) {
        const NodeBlock& b = nodes.block(slot);
        const SpriteFrame* frame = step.stores.frames.find(b.frame[slot]);
        // A dirty one is filled after its update.
        if (!frame || (b.dirty[slot] & dirty::kContent) || !step.renderer.draws(slot)) return;
        vertices.isFresh =
            vertices.builder->fillBuffers({nodes, slot, frame->layout}, vertices.source);
        if (vertices.isFresh) nodes.markDirty(slot, dirty::kContent);
    });
}

void VertexAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        const SpriteFrame* frame = step.findFrame(run.block, slot);
        if (!frame) {
            step.draw(run.block, slot, Geometry::None);
            continue;
        }
        auto& [source, builder, isFresh] = dataAt(run.block.kindData[slot]);
        if (builder && !std::exchange(isFresh, false)) {
            const AssembledNode node{step.stores.nodes, slot, frame->layout};
            builder->updateRenderData(node, source);
            if (builder->runsEachFrame()) builder->fillBuffers(node, source);
        }
        step.drawVertices(run.block, slot, *frame, source);
    }
}

Box VertexAssembler::bounds(const Stores& stores, Slot slot) const {
    return stores.nodes.data<NodeVertices>(slot).source.bounds();
}

}  // namespace quadrille
