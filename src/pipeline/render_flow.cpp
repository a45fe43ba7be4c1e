#include "pipeline/render_flow.h"

#include "core/flag_scan.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

// What a node's own flags do to its record and its descendants'. UpdateStep sees to its content.
constexpr DirtyFlags kOwnEffects = dirty::kTransform | dirty::kColor | dirty::kValues;
// On the way down from a clip, two more flags mean that its shape has changed, and its Clipping.
constexpr DirtyFlags kClipMoved = dirty::kContent;
constexpr DirtyFlags kClippingChanged = dirty::kStructure;

uint8_t stalePartsFor(DirtyFlags flags) {
    return (flags & dirty::kPosition ? stale::kOrigin : 0) |
           (flags & (dirty::kBasis | dirty::kTurn) ? stale::kPlacement : 0) |
           (flags & dirty::kBasis ? stale::kScale : 0) |
           (flags & dirty::kValues ? stale::kValues : 0) |
           (flags & dirty::kColor ? stale::kColor : 0);
}

void turnAndScale(NodeRun run, DirtyFlags flags) {
    if (flags & dirty::kBasis) updateScales(run.block, run.first, run.end);
    if (flags & (dirty::kBasis | dirty::kTurn)) updatePlacements(run.block, run.first, run.end);
}

void clearFlags(NodeRun run) {
    // In wasm, the fill of a range is a call out of the compiled code.
    run.block.dirty[run.first] = 0;
    if (run.end > run.first + 1) std::fill_n(&run.block.dirty[run.first], run.end - run.first, 0);
}

// The first node from `slot` on that has become tilted or flat, or else `end`.
Slot nextRetilted(const NodeBlock& b, Slot slot, Slot end) {
    const Depth* depth = &(*b.depths)[slot];
    const Traits* traits = &b.traits[slot];
    while (slot < end && depth++->tilts() == traits++->isTilted()) ++slot;
    return slot;
}

// Such nodes can be marked a run at a time.
bool isLeafWithRecord(const NodeBlock& b, Slot slot) {
    return b.branch[slot] == kNoBranch && b.traits[slot].hasRecord();
}

SlotRange longestLeafRun(const NodeBlock& b, Slot base) {
    SlotRange longest;
    for (Slot first = base, end = base; first < base + kBlockSize;
         first = std::max(end, first + 1)) {
        for (end = first;
             end < base + kBlockSize && isLeafWithRecord(b, end) && b.layer[end] == b.layer[first];)
            ++end;
        if (end - first > longest.end - longest.first && b.layer[first] != kNoBranch)
            longest = {first, end};
    }
    return longest;
}

// For children that were made one after another.
SlotRange leafRunOf(NodeStore::Blocks blocks, std::span<const Slot> children) {
    if (children.empty() || children.front() == kNoSlot) return {};
    const SlotRange range{children.front(),
                          children.front() + static_cast<uint32_t>(children.size())};
    if (range.first % kBlockSize + children.size() > kBlockSize) return {};
    for (Slot slot = range.first; slot < range.end; ++slot) {
        if (children[slot - range.first] != slot || !isLeafWithRecord(blocks[slot], slot))
            return {};
    }
    return range;
}

}  // namespace

RenderFlow::RenderFlow(UpdateStep& step, LayerSet& layers, RecordStore& records, ClipTable& clips)
    : nodes_(step.stores.nodes),
      frames_(step.stores.frames),
      step_(step),
      layers_(layers),
      records_(records),
      clips_(clips),
      frameRevision_(frames_.revision()) {}

void RenderFlow::moveOrigin(Layer& layer, glm::dvec2 origin) {
    nodes_.branch(nodes_.originOf(layer.id)).world = translation(-origin);
    Branch& root = nodes_.branch(layer.id);
    if (root.isBorrowed()) {
        nodes_.markDirty(root.node, dirty::kPosition);
        return update();
    }
    root.pending = dirty::kPosition;
    changedBranches_.push_back(layer.id);
    updateBranches();
}

void RenderFlow::start(const StartStep& step) {
    records_.sweep([this](Slot slot) { return layers_.draws(slot); });
    if (frameRevision_ != frames_.revision()) markChangedFrames();
    for (Assembler* kind : nodes_.kinds()) kind->moveNodes(step);
    for (Assembler* kind : nodes_.kinds()) kind->fillBuffers(step);
}

void RenderFlow::update() {
    if (std::exchange(writeCount_, nodes_.writeCount()) == nodes_.writeCount()) return;
    for (Slot base = 0; base < nodes_.slotCount(); base += kBlockSize) {
        NodeBlock& b = nodes_.block(base);
        forEachRun(b.dirty.items.data(), 0, std::min(kBlockSize, nodes_.slotCount() - base),
                   [&](uint32_t first, uint32_t end, DirtyFlags flags) {
                       updateRun({b, base + first, base + end}, flags);
                   });
    }
    updateBranches();
}

// Frames do not know their sprites. They change seldom, so a search is cheaper than keeping lists.
void RenderFlow::markChangedFrames() {
    const uint32_t seen = std::exchange(frameRevision_, frames_.revision());
    const auto hasChanged = [&](FrameId id) {
        const SpriteFrame* frame = frames_.find(id);
        return !frame || frame->revision > seen;
    };
    for (Slot slot = 0; slot < nodes_.slotCount(); ++slot) {
        NodeBlock& b = nodes_.block(slot);
        if (!layers_.find(b.layer[slot])) continue;
        bool isChanged = b.frame[slot] && hasChanged(b.frame[slot]);
        if (b.renderData[slot])
            isChanged |= std::ranges::any_of(nodes_.renderData(slot).marks.runs, hasChanged,
                                             &MarkSummary::Run::frame);
        if (isChanged) nodes_.markDirty(slot, dirty::kContent);
    }
    // A material, a filter or a mesh may also sample a destroyed image.
    for (const auto& layer : layers_.all()) {
        for (const Model& model : layer->batcher.scene().models.items()) {
            layer->journal.hasChanged |= model.state.material || model.as<model::EnterPicture>() ||
                                         model.as<model::Meshes>();
        }
    }
}

// Neighbours with the same flags, which in a moving crowd is a whole block.
inline void RenderFlow::updateRun(NodeRun run, DirtyFlags flags) {
    NodeBlock& b = run.block;
    // The commonest case looks at as little of each node as it can.
    if (!(flags & ~(kOwnEffects | dirty::kContent)) && !b.depths) {
        if (!b.leafRun) b.leafRun = longestLeafRun(b, run.first - run.first % kBlockSize);
        Layer* layer = b.leafRun->contains(run.first, run.end)
                           ? layers_.find(b.layer[b.leafRun->first])
                           : nullptr;
        if (layer) return updateLeafRun(run, flags, layer->journal);
    }
    for (Slot first = run.first, end = first; first < run.end; first = end) {
        end = b.layer.endOfRun(first, run.end);
        updateInLayer({b, first, end}, flags);
    }
}

inline void RenderFlow::updateLeafRun(NodeRun run, DirtyFlags flags, Journal& journal) {
    journal.hasChanged = true;
    journal.nodeChanges |= flags;
    records_.tables.work.nodes += run.end - run.first;
    if (nodes_.hasEverIsolated()) outdatePictures(run, flags);
    if (flags & dirty::kContent) {
        updateContent(run, journal);
    } else {
        turnAndScale(run, flags);
    }
    clearFlags(run);
    markRun(run, flags & kOwnEffects, true, journal);
}

void RenderFlow::updateInLayer(NodeRun run, DirtyFlags flags) {
    auto& [b, first, end] = run;
    Layer* layer = layers_.find(b.layer[first]);
    if (!layer) {
        // Another renderer will want its flags. If there is none, claiming sets them all again.
        if (!nodes_.branch(b.layer[first]).journal) clearFlags(run);
        return;
    }
    Journal& journal = layer->journal;
    journal.hasChanged = true;
    journal.nodeChanges |= flags;
    records_.tables.work.nodes += end - first;
    if (nodes_.hasEverIsolated()) outdatePictures(run, flags);

    if (flags & dirty::kContent) {
        updateContent(run, journal);
    } else if (end > first + 1 || b.traits[first].hasRecord()) {
        turnAndScale(run, flags);
    }
    if (flags & dirty::kStructure) {
        for (Slot slot = first; slot < end; ++slot) updateTraits(b, slot, journal);
    } else if ((flags & dirty::kPosition) && b.depths) {
        for (Slot slot = first; (slot = nextRetilted(b, slot, end)) < end; ++slot)
            updateTraits(b, slot, journal);
    }
    if (flags & dirty::kOrder) updateOrder(run, journal);
    clearFlags(run);

    // Only leaves share a branch, which is none.
    for (Slot slot = first, next = first, leavesEnd = first; slot < end; slot = next) {
        const bool hasRecords = b.traits[slot].hasRecord();
        if (slot == leavesEnd) leavesEnd = b.branch.endOfRun(slot, end);
        while (next < leavesEnd && b.traits[next].hasRecord() == hasRecords)
            next = b.traits.endOfRun(next, leavesEnd);
        markRun({b, slot, next}, flags & kOwnEffects, hasRecords, journal);
        if (b.branch[slot] == kNoBranch) continue;
        Branch& branch = nodes_.branch(b.branch[slot]);
        const DirtyFlags reshaped = b.is(slot, Container::Clip) ? kClipMoved : 0;
        branch.pending = flags & branch.passesOn() & (dirty::kTransform | dirty::kColor | reshaped);
        if (branch.pending != 0) changedBranches_.push_back(b.branch[slot]);
    }
}

void RenderFlow::outdatePictures(NodeRun run, DirtyFlags flags) {
    const BranchId* parents = &run.block.parent[run.first];
    const uint32_t count = run.end - run.first;
    for (uint32_t at = 0; at < count; at = skipEqual(parents, at + 1, count, parents[at]))
        nodes_.noteChangeWithin(parents[at]);
    // A picture can be moved and faded, and its tint is compared as it is drawn.
    if (!(flags & ~(dirty::kPosition | dirty::kColor | dirty::kOrder))) return;
    forEachRun(&run.block.branch[run.first], 0, count, [this](uint32_t, uint32_t, BranchId id) {
        nodes_.branch(id).isolation.revision = nodes_.nextStamp();
    });
}

void RenderFlow::updateContent(NodeRun run, Journal& journal) {
    NodeBlock& b = run.block;
    for (Slot first = run.first, end = first; first < run.end; first = end) {
        Assembler* const* kinds = &b.kind[first];
        while (end < run.end && kinds[end - first] == kinds[0]) ++end;
        step_.run({b, first, end}, journal);
    }
}

void RenderFlow::updateTraits(NodeBlock& b, Slot slot, Journal& journal) {
    const bool tilted = isTilted(b, slot);
    const bool plain = b.visible[slot] && b.branch[slot] == kNoBranch &&
                       std::isnan(b.z[slot].global) && !b.hasMask[slot] && !tilted &&
                       b.kind[slot]->options.prepares == Prepares::Never;
    b.traits[slot] = Traits(b.traits[slot].geometry(), b.blend[slot], plain,
                            static_cast<bool>(b.material(slot)), tilted);
    // Otherwise updateOrder notes it.
    if (!(b.dirty[slot] & dirty::kOrder)) nodes_.noteEdit(slot, journal);
}

void RenderFlow::updateOrder(NodeRun run, Journal& journal) {
    NodeBlock& b = run.block;
    for (Slot slot = run.first; slot < run.end; ++slot) {
        if (!journal.isOverfull) nodes_.noteEdit(slot, journal);
        if (b.parent[slot] == kNoBranch) continue;
        Branch& parent = nodes_.branch(b.parent[slot]);
        parent.layered = parent.layered || b.z[slot].local != 0;
        parent.unsorted = true;
    }
}

[[gnu::always_inline]] inline void RenderFlow::markRun(NodeRun run, DirtyFlags flags,
                                                       bool hasRecords, Journal& journal) {
    const uint8_t parts = stalePartsFor(flags);
    if (hasRecords && parts != 0) records_.markStale(run.first, run.end, parts);
    if (run.block.inputs && (flags & dirty::kTransform)) nodes_.loosenAreas(run.first, run.end);
    const uint8_t change = (flags & (dirty::kTransform | kClipMoved) ? chunk_change::kMoved : 0) |
                           (flags & (dirty::kBasis | dirty::kTurn) ? chunk_change::kReshaped : 0) |
                           (flags & dirty::kColor ? chunk_change::kRecolored : 0) |
                           (flags & kClippingChanged ? chunk_change::kRepack : 0);
    if (change != 0) journal.markRun(run.block, run.first, run.end, change);
}

// Shallow branches go first and clear the flags of those below, so each is computed once.
void RenderFlow::updateBranches() {
    sorter_.sort(changedBranches_,
                 [this](BranchId id) { return static_cast<double>(nodes_.branch(id).depth); });
    for (const BranchId changed : changedBranches_) {
        if (nodes_.branch(changed).pending == 0) continue;
        branchStack_.assign(1, changed);
        while (!branchStack_.empty()) {
            const BranchId id = branchStack_.back();
            branchStack_.pop_back();
            updateBranch(id);
        }
    }
    changedBranches_.clear();
}

void RenderFlow::updateBranch(BranchId id) {
    Branch& branch = nodes_.branch(id);
    DirtyFlags flags = std::exchange(branch.pending, 0);
    NodeBlock& own = nodes_.block(branch.node);
    const Branch& parent = nodes_.branch(own.parent[branch.node]);
    if ((flags & dirty::kTransform) && !branch.hasOwnSpace()) {
        branch.world = concatenate(parent.world, localTransform(own, branch.node));
        branch.worldScaleZ = parent.worldScaleZ * own.scaleZ[branch.node];
    }
    const bool isRounded = records_.roundsPixels && !branch.hasOwnSpace();
    branch.rounding = isRounded ? roundingOf(nodes_, branch.node) : glm::dvec2(0);
    branch.isolatedBy = branch.isolation.isOn ? id : parent.isolatedBy;
    if (flags & dirty::kColor) branch.worldColor = parent.worldColor * localColor(own, branch.node);
    // Opacity is for the picture, and in a stencil nothing is isolated.
    if ((flags & dirty::kColor) && branch.isolation.isOn &&
        nodes_.branch(own.layer[branch.node]).role != Role::Stencil) {
        branch.isolation.opacity = branch.worldColor[3];
        branch.worldColor[3] = 1;
    }

    Layer* layer = layers_.find(branch.childLayer);
    if (!layer) return;
    Journal& journal = layer->journal;
    journal.hasChanged = true;
    journal.nodeChanges |= flags;
    const bool isShownGroup = branch.inherited.group == id && branch.shownAt == journal.stamp;
    if (isShownGroup && (flags & ~dirty::kColor) && clips_.refresh(id)) flags |= kClippingChanged;
    passDown(branch, flags, journal);
}

void RenderFlow::passDown(Branch& branch, DirtyFlags flags, Journal& journal) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    records_.tables.work.nodes += branch.children.size();
    if (!branch.leafRun) branch.leafRun = leafRunOf(blocks, branch.children);
    if (const auto [first, end] = *branch.leafRun; first < end)
        return markRun({blocks[first], first, end}, flags, true, journal);
    for (const Slot child : branch.children) {
        if (child == kNoSlot) continue;
        NodeBlock& b = blocks[child];
        markRun({b, child, child + 1}, flags, b.traits[child].hasRecord(), journal);
        if (const BranchId id = b.branch[child]; id != kNoBranch) {
            Branch& below = nodes_.branch(id);
            below.pending |= flags & below.passesOn();
            if (below.pending != 0) branchStack_.push_back(id);
        }
    }
}

}  // namespace quadrille
