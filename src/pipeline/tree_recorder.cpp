#include "pipeline/tree_recorder.h"

#include <cmath>

#include "gfx/device.h"

namespace quadrille {
namespace {

RenderCommand commandFor(CommandType type, Inherited inherited, BlendMode blend = {}) {
    return {.globalZ = inherited.globalZ, .mask = inherited.mask, .type = type, .blend = blend};
}

void clear(Layer& layer) {
    layer.commands.clear();
    layer.batches.clear();
    layer.targets.clear();
    layer.shapes.clear();
}

void finish(Layer& layer) {
    layer.commands.sort();
    layer.sliceZs.clear();
    const RenderQueue& queue = layer.commands.outermost();
    for (uint32_t i = 0; i < queue.size() && layer.isBatch; ++i) {
        if (i == 0 || queue[i].globalZ != layer.sliceZs.back())
            layer.sliceZs.push_back(queue[i].globalZ);
    }
    layer.redo = Redo::Pack;
}

}  // namespace

void TreeRecorder::record(Layer& layer) {
    // The root of a batch or a target is in the layer around it. Others are in their own.
    const Slot root = nodes_.branch(layer.id).node;
    const bool holdsRoot = nodes_.block(root).layer[root] == layer.id;
    if (holdsRoot) {
        clear(layer);
        enter(layer, root, {});
    } else {
        open(layer);
    }

    while (!visits_.empty()) {
        Visit& visit = visits_.back();
        const NodeBlock& b = nodes_.block(visit.node);
        const Branch& branch = nodes_.branch(b.branch[visit.node]);
        std::span children = branch.drawOrder();
        if (!visit.emitted) children = children.first(branch.behind);

        emitPlainQuads(visit, children);
        if (visit.next < children.size()) {
            enter(*visit.layer, children[visit.next++], visit.inherited);
        } else if (!std::exchange(visit.emitted, true)) {
            emit(*visit.layer, {&visit.node, 1}, b.traits[visit.node], visit.inherited);
        } else {
            const Visit done = visit;
            visits_.pop_back();
            leave(done);
        }
    }
    finish(layer);
}

void TreeRecorder::open(Layer& layer) {
    clear(layer);
    Branch& branch = nodes_.branch(layer.id);
    nodes_.sortChildren(branch);
    visits_.push_back({&layer, branch.node, layer.inherited});
}

void TreeRecorder::enter(Layer& layer, Slot slot, Inherited inherited) {
    const NodeBlock& b = nodes_.block(slot);
    if (!b.visible[slot]) return;
    if (!std::isnan(b.z[slot].global)) inherited.globalZ = b.z[slot].global;
    if (b.hasMask[slot]) inherited.mask = b.mask[slot];
    if (b.kind[slot] == NodeKind::Shape) layer.shapes.push_back(slot);
    if (b.branch[slot] == kNoBranch) {
        emit(layer, {&slot, 1}, b.traits[slot], inherited);
        return;
    }

    Branch& branch = nodes_.branch(b.branch[slot]);
    if (branch.role == Role::Target) {
        layer.targets.push_back(slot);
        return;
    }
    if (branch.role == Role::Batch) {
        enterBatch(layer, b.branch[slot], inherited);
        return;
    }
    bool isGroup = b.kind[slot] == NodeKind::Clip;
    if (isGroup && nodes_.branch(layer.id).role == Role::Stencil) {
        device_.reportOnce({Status::ClipInStencil, slot});
        isGroup = false;
    }
    if (isGroup) {
        layer.commands.pushGroup(commandFor(CommandType::Group, inherited), slot);
        inherited.globalZ = 0;
    }
    nodes_.sortChildren(branch);
    visits_.push_back({.layer = &layer, .node = slot, .inherited = inherited, .isGroup = isGroup});
}

void TreeRecorder::enterBatch(Layer& outer, BranchId id, Inherited inherited) {
    outer.batches.push_back(id);
    Layer& batch = flow_.acquire(id);
    batch.isBatch = true;
    if (std::exchange(batch.inherited, inherited) != inherited || batch.redo == Redo::Record) {
        open(batch);
    } else {
        emitSlices(outer, batch, nodes_.branch(id).node);
    }
}

void TreeRecorder::leave(const Visit& visit) {
    if (visit.isGroup) visit.layer->commands.popGroup();
    if (visits_.empty() || visits_.back().layer == visit.layer) return;
    finish(*visit.layer);
    emitSlices(*visits_.back().layer, *visit.layer, visit.node);
}

void TreeRecorder::emitSlices(Layer& outer, const Layer& batch, Slot node) {
    for (uint32_t slice = 0; slice < batch.sliceZs.size(); ++slice) {
        RenderCommand command = commandFor(CommandType::Batch, {batch.sliceZs[slice], UINT32_MAX});
        command.index = slice;
        outer.commands.addCommand(command, {&node, 1});
    }
}

void TreeRecorder::emit(Layer& layer, std::span<const Slot> slots, Traits traits,
                        Inherited inherited) {
    // In the order of Geometry, after None.
    constexpr std::array kTypes{CommandType::Quad, CommandType::Triangles, CommandType::Primitive,
                                CommandType::Custom};
    if (traits.geometry() == Geometry::None) return;
    const CommandType type = kTypes[static_cast<size_t>(traits.geometry()) - 1];
    layer.commands.addCommand(commandFor(type, inherited, traits.blend()), slots);
}

// Stops at the first child that needs a closer look.
void TreeRecorder::emitPlainQuads(Visit& visit, std::span<const Slot> children) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    const auto traitsAt = [&](uint32_t i) {
        return children[i] == kNoSlot ? Traits{} : blocks[children[i]].traits[children[i]];
    };
    uint32_t next = visit.next;
    while (next < children.size()) {
        const uint32_t first = next;
        const Traits traits = traitsAt(first);
        if (children[first] != kNoSlot && !traits.isPlainQuad()) break;
        ++next;
        if (children[first] == kNoSlot) continue;
        while (next < children.size() && traitsAt(next) == traits) ++next;
        emit(*visit.layer, children.subspan(first, next - first), traits, visit.inherited);
    }
    visit.next = next;
}

}  // namespace quadrille
