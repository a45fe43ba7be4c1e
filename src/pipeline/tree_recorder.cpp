#include "pipeline/tree_recorder.h"

#include <cmath>

#include "gfx/device.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

RenderCommand commandFor(CommandType type, Inherited inherited, BlendMode blend = {}) {
    return {.globalZ = inherited.globalZ,
            .mask = inherited.mask,
            .tilt = inherited.tilt,
            .type = type,
            .blend = blend};
}

void clear(Layer& layer) {
    layer.commands.clear();
    layer.batches.clear();
    layer.targets.clear();
    for (KindInLayer& part : layer.kinds) part.nodes.clear();
    layer.sources.clear();
    layer.depth.clear();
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
            // The blend mode of a node with filters is for their result.
            const BlendMode blend =
                branch.filters.empty() ? b.blend[visit.node] : BlendMode::Normal;
            emit(*visit.layer, {&visit.node, 1}, b.traits[visit.node].geometry(), blend,
                 visit.inherited);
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
    // A mesh places itself, and a view places the scene's root.
    const bool isLeafMesh =
        b.traits[slot].geometry() == Geometry::Mesh && b.branch[slot] == kNoBranch;
    if (!isLeafMesh && isTilted(b, slot) && nodes_.roleOf(slot) != Role::Scene) {
        inherited.tilt = layer.depth.addTilt(slot, inherited.tilt);
    }
    if (b.kind[slot]->options.prepares)
        layer.partOf(b.kind[slot]).nodes.push_back({slot, inherited.mask, inherited.tilt != 0});
    if (b.branch[slot] == kNoBranch) {
        emit(layer, {&slot, 1}, b.traits[slot].geometry(), b.blend[slot], inherited);
        return;
    }

    Branch& branch = nodes_.branch(b.branch[slot]);
    if (branch.role == Role::Target) {
        layer.targets.push_back(slot);
        return;
    }
    const uint32_t groups = openGroups(layer, slot, inherited);
    if (groups > 0) inherited.globalZ = 0;
    if (branch.role == Role::Batch) {
        enterBatch(layer, b.branch[slot], inherited, groups);
        return;
    }
    nodes_.sortChildren(branch);
    visits_.push_back({.layer = &layer, .node = slot, .inherited = inherited, .groups = groups});
}

// Filters go around a clip, so that they apply to what it shows. Returns how many it opened.
uint32_t TreeRecorder::openGroups(Layer& layer, Slot slot, Inherited inherited) {
    const NodeBlock& b = nodes_.block(slot);
    uint32_t groups = 0;
    for (const bool filters : {true, false}) {
        if (filters ? nodes_.branch(b.branch[slot]).filters.empty() : !b.is(slot, Container::Clip))
            continue;
        if (nodes_.branch(layer.id).role == Role::Stencil) {
            device_.reportOnce({filters ? Status::FilterInStencil : Status::ClipInStencil, slot});
            continue;
        }
        RenderCommand command = commandFor(CommandType::Group, inherited, b.blend[slot]);
        command.filters = filters;
        layer.commands.pushGroup(command, slot);
        ++groups;
    }
    return groups;
}

void TreeRecorder::enterBatch(Layer& outer, BranchId id, Inherited inherited, uint32_t groups) {
    outer.batches.push_back(id);
    Layer& batch = flow_.acquire(id);
    batch.isBatch = true;
    batch.outerTilt = std::exchange(inherited.tilt, 0);
    if (std::exchange(batch.inherited, inherited) != inherited || batch.redo == Redo::Record) {
        open(batch);
        visits_.back().groups = groups;
    } else {
        emitSlices(outer, batch, nodes_.branch(id).node);
        if (groups > 0) outer.commands.popGroup();
    }
}

void TreeRecorder::leave(const Visit& visit) {
    Layer& around = visits_.empty() ? *visit.layer : *visits_.back().layer;
    if (&around != visit.layer) {
        finish(*visit.layer);
        emitSlices(around, *visit.layer, visit.node);
    }
    for (uint32_t i = 0; i < visit.groups; ++i) around.commands.popGroup();
}

void TreeRecorder::emitSlices(Layer& outer, const Layer& batch, Slot node) {
    for (uint32_t slice = 0; slice < batch.sliceZs.size(); ++slice) {
        RenderCommand command =
            commandFor(CommandType::Batch, {batch.sliceZs[slice], UINT32_MAX, batch.outerTilt});
        if (command.globalZ == kGlobalZOf3d) command.space = Space::Opaque3d;
        command.index = slice;
        outer.commands.addCommand(command, {&node, 1});
    }
}

void TreeRecorder::emit(Layer& layer, std::span<const Slot> slots, Geometry geometry,
                        BlendMode blend, Inherited inherited) {
    // In the order of Geometry, after None.
    constexpr std::array kTypes{CommandType::Quad,   CommandType::Triangles, CommandType::Primitive,
                                CommandType::Custom, CommandType::Source,    CommandType::Mesh};
    if (geometry == Geometry::None) return;
    if (geometry == Geometry::Source)
        layer.sources.push_back({slots[0], inherited.mask, inherited.tilt != 0});
    RenderCommand command = commandFor(kTypes[static_cast<size_t>(geometry) - 1], inherited, blend);
    command.material = nodes_.block(slots[0]).material(slots[0]).bits;
    if (geometry == Geometry::Mesh) {
        if (nodes_.branch(layer.id).role == Role::Stencil)
            device_.reportOnce({Status::InvalidStencil, slots[0]});
        command.space = blend == BlendMode::Normal ? Space::Opaque3d : Space::Transparent3d;
        command.globalZ = kGlobalZOf3d;
        nodes_.block(slots[0]).kind[slots[0]]->record(command);
    }
    layer.commands.addCommand(command, slots);
}

// Stops at the first child that needs a closer look.
void TreeRecorder::emitPlainQuads(Visit& visit, std::span<const Slot> children) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    const auto traitsAt = [&](uint32_t i) {
        return children[i] == kNoSlot ? Traits{} : blocks[children[i]].traits[children[i]];
    };
    const auto materialAt = [&](uint32_t i) { return blocks[children[i]].material(children[i]); };
    uint32_t next = visit.next;
    while (next < children.size()) {
        const uint32_t first = next;
        const Traits traits = traitsAt(first);
        if (children[first] != kNoSlot && !traits.isPlainQuad()) break;
        ++next;
        if (children[first] == kNoSlot) continue;
        if (traits.hasMaterial()) {
            while (next < children.size() && traitsAt(next) == traits &&
                   materialAt(next) == materialAt(first))
                ++next;
        } else {
            while (next < children.size() && traitsAt(next) == traits) ++next;
        }
        emit(*visit.layer, children.subspan(first, next - first), Geometry::Quad, traits.blend(),
             visit.inherited);
    }
    visit.next = next;
}

}  // namespace quadrille
