#include "pipeline/tree_recorder.h"

namespace quadrille {

GroupCommandManager& TreeRecorder::recordAll(Layer& layer) {
    start(layer);
    Branch& root = nodes_.branch(layer.id);
    if (root.startsLayer()) {
        nodes_.sortChildren(root);
        visits_.push_back({.node = root.node, .inherited = root.forChildren(), .emitted = true});
    } else {
        enter(root.node, {});
    }
    return finish();
}

GroupCommandManager& TreeRecorder::recordSubtree(Layer& layer, Slot root) {
    start(layer);
    enter(root, nodes_.parentBranch(root).forChildren());
    return finish();
}

void TreeRecorder::start(Layer& layer) {
    layer_ = &layer;
    isStencil_ = nodes_.branch(layer.id).role == Role::Stencil;
    commands_.clear();
    visits_.clear();
}

GroupCommandManager& TreeRecorder::finish() {
    while (!visits_.empty()) {
        Visit& visit = visits_.back();
        const Branch& branch = nodes_.branchOf(visit.node);
        std::span children = branch.drawOrder();
        if (!visit.emitted) children = children.first(branch.behind);

        emitPlainQuads(visit, children);
        if (visit.next < children.size()) {
            enter(children[visit.next++], visit.inherited);
        } else if (!std::exchange(visit.emitted, true)) {
            emitNode(visit.node, visit.inherited);
        } else {
            if (visit.opensGroup) commands_.popGroup();
            visits_.pop_back();
        }
    }
    commands_.sort();
    return commands_;
}

void TreeRecorder::enter(Slot slot, Inherited inherited) {
    const NodeBlock& b = nodes_.block(slot);
    if (!b.visible[slot]) return;
    inherited = inherit(nodes_, slot, inherited);
    const BranchId id = b.branch[slot];
    Branch& branch = nodes_.branch(id);
    if (id == kNoBranch || branch.role == Role::Target) return emitNode(slot, inherited);

    const bool opensGroup = openGroup(slot, inherited);
    branch.inherited = inherited;
    branch.shownAt = layer_->journal.stamp;
    layer_->deepest = std::max(layer_->deepest, branch.depth);
    if (opensGroup) clips_.refresh(id);
    if (branch.role == Role::Batch) {
        emitSlices(slot, inherited);
        if (opensGroup) commands_.popGroup();
        return;
    }
    nodes_.sortChildren(branch);
    visits_.push_back({.node = slot, .inherited = inherited, .opensGroup = opensGroup});
}

// If the node clips or is isolated, this changes `inherited` to what holds inside its group.
bool TreeRecorder::openGroup(Slot slot, Inherited& inherited) {
    const NodeBlock& b = nodes_.block(slot);
    Branch& branch = nodes_.branchOf(slot);
    const bool isIsolated = branch.isolation.isOn;
    const bool clips = b.is(slot, Container::Clip);
    if (isStencil_ && isIsolated) device_.reportOnce({Status::FilterInStencil, slot});
    if (isStencil_ && clips) device_.reportOnce({Status::ClipInStencil, slot});
    if (isStencil_ || !(isIsolated || clips)) return false;

    commands_.pushGroup({inherited}, slot);
    branch.groupZ = std::exchange(inherited.globalZ, 0);
    inherited.group = b.branch[slot];
    inherited.isIsolated |= isIsolated;
    inherited.isErasing |= isIsolated && b.blend[slot] == BlendMode::Erase;
    return true;
}

void TreeRecorder::emitNode(Slot slot, const Inherited& inherited) {
    // In the order of Geometry.
    constexpr std::array kTypes{CommandType::Empty,     CommandType::Quad,
                                CommandType::Triangles, CommandType::Triangles,
                                CommandType::Triangles, CommandType::Triangles,
                                CommandType::Primitive, CommandType::Custom,
                                CommandType::Source,    CommandType::Mesh};
    const NodeBlock& b = nodes_.block(slot);
    const Branch& branch = nodes_.branchOf(slot);
    const Geometry geometry = b.traits[slot].geometry();
    const bool isIsolated = branch.isolation.isOn;
    const bool isPrepared = b.kind[slot]->options.prepares != Prepares::Never;
    // These groups are opened even with nothing in them: a scene's filters may paint by themselves,
    // and a fault in a stencil is reported at once.
    const bool keepsGroup = (branch.role == Role::Scene && isIsolated) ||
                            (b.is(slot, Container::Clip) && nodes_.data<Clip>(slot).stencil);
    if (geometry == Geometry::None && !isPrepared && branch.role != Role::Target && !keepsGroup)
        return;
    RenderCommand command{
        .inherited = inherited,
        .material = b.material(slot).bits,
        .type = kTypes[static_cast<size_t>(geometry)],
        // The blend mode of an isolated node is for its picture.
        .blend = isIsolated ? BlendMode::Normal : b.blend[slot],
        .isPrepared = isPrepared,
    };
    if (geometry == Geometry::Mesh) {
        if (isStencil_) device_.reportOnce({Status::InvalidStencil, slot});
        command.space = command.blend == BlendMode::Normal ? Space::Opaque3d : Space::Transparent3d;
        command.inherited.globalZ = kGlobalZOf3d;
        b.kind[slot]->record(command);
    }
    commands_.addCommand(command, {&slot, 1});
}

// A batch that has yet to be ordered is taken to have one slice, as most do.
void TreeRecorder::emitSlices(Slot slot, const Inherited& inherited) {
    const Layer* batch = layers_.find(nodes_.block(slot).branch[slot]);
    const std::span<const double> zs = batch ? batch->sliceZs : std::span(&inherited.globalZ, 1);
    for (const double z : zs) {
        RenderCommand command{.inherited = inherited,
                              .type = CommandType::Batch,
                              .space = z == kGlobalZOf3d ? Space::Opaque3d : Space::Flat,
                              .isFirstSlice = z == zs.front(),
                              .hasSiblings = zs.size() > 1};
        command.inherited.globalZ = z;
        command.inherited.mask = UINT32_MAX;
        commands_.addCommand(command, {&slot, 1});
    }
}

// Stops at the first child that needs a closer look.
void TreeRecorder::emitPlainQuads(Visit& visit, std::span<const Slot> children) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    const Slot* next = children.data() + visit.next;
    const Slot* const end = children.data() + children.size();
    while (next < end) {
        if (*next == kNoSlot) {
            ++next;
            continue;
        }
        const Traits traits = blocks[*next].traits[*next];
        if (!traits.isPlainQuad()) break;
        const MaterialId material = blocks[*next].material(*next);
        // A run is gathered past the holes that removed children have left.
        std::array<Slot, 256> run;
        size_t count = 0;
        for (; next < end && count < run.size(); ++next) {
            const bool isHole = *next == kNoSlot;
            const Slot slot = isHole ? run[0] : *next;
            const NodeBlock& b = blocks[slot];
            if (b.traits[slot] != traits || (traits.hasMaterial() && b.material(slot) != material))
                break;
            run[count] = slot;
            count += isHole ? 0 : 1;
        }
        commands_.addCommand(
            {.inherited = visit.inherited, .material = material.bits, .blend = traits.blend()},
            std::span(run).first(count));
    }
    visit.next = static_cast<uint32_t>(next - children.data());
}

}  // namespace quadrille
