#include "pipeline/render_flow.h"

#include "core/byte_scan.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

uint8_t stalePartsFor(uint8_t flags) {
    if (flags & dirty::kContent) return stale::kAll;
    return (flags & dirty::kPosition ? stale::kOrigin : 0) |
           (flags & (dirty::kBasis | dirty::kTurn) ? stale::kPlacement : 0) |
           (flags & dirty::kValues ? stale::kValues : 0) |
           (flags & dirty::kColor ? stale::kVertices : 0);
}

// True of most crowds, whose cells can then be marked as one run. Written to be vectorised.
bool areLeavesInDrawOrder(const NodeBlock& b, Slot first, Slot end, BranchId layer) {
    const uint32_t count = end - first;
    const BranchId* layers = &b.layer[first];
    const BranchId* branches = &b.branch[first];
    const uint32_t* cells = &b.cell[first];
    uint32_t mismatch = cells[0] == kNoCell;
    for (uint32_t i = 0; i < count; ++i) {
        mismatch |= (layers[i] ^ layer) | branches[i] | (cells[i] ^ (cells[0] + i));
    }
    return mismatch == 0;
}

// The same, remembered until the layer is next packed, as a crowd moves on frame after frame.
bool isPlainRun(NodeBlock& b, Slot first, Slot end, const Layer& layer) {
    const simd::U32x4 run{first, end, layer.claim, layer.packing};
    if (layer.redo < Redo::Pack && simd::allLanes(run == b.plainRun)) return true;
    if (!areLeavesInDrawOrder(b, first, end, layer.id)) return false;
    b.plainRun = run;
    return true;
}

// The same, for children that were made one after another: their first cell, or kNoCell.
uint32_t cellOfRun(NodeStore::Blocks blocks, std::span<const Slot> slots, BranchId layer) {
    if (slots.empty() || slots.front() == kNoSlot) return kNoCell;
    const Slot first = slots.front();
    const auto count = static_cast<uint32_t>(slots.size());
    if (first % kBlockSize + count > kBlockSize) return kNoCell;
    uint32_t mismatch = 0;
    for (uint32_t i = 0; i < count; ++i) mismatch |= slots[i] ^ (first + i);
    const NodeBlock& b = blocks[first];
    return mismatch == 0 && areLeavesInDrawOrder(b, first, first + count, layer) ? b.cell[first]
                                                                                 : kNoCell;
}

void updateColor(NodeBlock& b, Slot slot, const Branch& parent) {
    b.color[slot] = packColor(premultiply(parent.worldColor * localColor(b, slot)));
}

}  // namespace

RenderFlow::RenderFlow(const Stores& stores, LayerSet& layers, gfx::Device& device)
    : nodes_(stores.nodes),
      frames_(stores.frames),
      layers_(layers),
      update_(stores, device),
      frameRevision_(frames_.revision()) {}

Layer& RenderFlow::acquire(BranchId id) {
    if (Layer* layer = layers_.find(id)) return *layer;
    Layer& layer = layers_.claim(id);
    update();
    return layer;
}

void RenderFlow::moveOrigin(Layer& layer, glm::dvec2 origin) {
    Branch& root = nodes_.branch(layer.id);
    root.world = translation(-origin);
    root.pending = dirty::kPosition;
    changedBranches_.push_back(layer.id);
    updateBranches();
}

void RenderFlow::start(std::span<const Camera> cameras, glm::dvec2 screenSize) {
    if (frameRevision_ != frames_.revision()) markChangedFrames();
    const StartStep step{update_.stores, layers_, cameras, screenSize};
    for (Assembler* kind : nodes_.kinds()) kind->moveNodes(step);
    for (Assembler* kind : nodes_.kinds()) kind->fillBuffers(step);
}

void RenderFlow::update() {
    for (const auto& layer : layers_.all()) {
        if (!std::exchange(nodes_.branch(layer->id).restructured, false)) continue;
        layer->require(Redo::Record);
        ++layer->packing;
    }
    if (frameRevision_ != frames_.revision()) markChangedFrames();
    if (std::exchange(writeCount_, nodes_.writeCount()) == nodes_.writeCount()) return;

    for (Slot base = 0; base < nodes_.slotCount(); base += kBlockSize) {
        updateBlock(base, std::min(kBlockSize, nodes_.slotCount() - base));
    }
    updateBranches();
    for (const BranchId id : unsortedBranches_) {
        Branch& branch = nodes_.branch(id);
        if (nodes_.sortChildren(branch)) layers_.find(branch.childLayer)->require(Redo::Record);
    }
    unsortedBranches_.clear();
}

// Frames do not know their sprites. They change seldom, so a search is cheaper than keeping lists.
void RenderFlow::markChangedFrames() {
    const uint32_t seen = std::exchange(frameRevision_, frames_.revision());
    for (Slot slot = 0; slot < nodes_.slotCount(); ++slot) {
        NodeBlock& b = nodes_.block(slot);
        if (!b.frame[slot] || !layers_.find(b.layer[slot])) continue;
        const SpriteFrame* frame = frames_.find(b.frame[slot]);
        if (!frame || frame->revision > seen) nodes_.markDirty(slot, dirty::kContent);
    }
    // A model may still bind an image that its sprites have since given up.
    for (const auto& layer : layers_.all()) {
        for (const Model& model : layer->batcher.scene().items()) {
            // Or its material may have had one.
            if (model.state.material || model.type == ModelType::EnterFilters || model.instances)
                layer->require(Redo::Fill);
            for (const gfx::ImageId image : model.state.images()) {
                if (!frames_.images().find(image)) layer->require(Redo::Pack);
            }
        }
    }
}

void RenderFlow::updateBlock(Slot base, uint32_t count) {
    NodeBlock& b = nodes_.block(base);
    forEachRun(b.dirty.items.data(), 0, count, [&](uint32_t first, uint32_t end, uint8_t flags) {
        updateRun(b, base + first, base + end, flags);
    });
}

// Neighbours with the same flags, which in a moving crowd is a whole block.
void RenderFlow::updateRun(NodeBlock& b, Slot first, Slot end, uint8_t flags) {
    uint8_t parts = stalePartsFor(flags);
    // Unlike the rest, this is harmless to another renderer's nodes, and faster in bulk.
    const bool drawsNothing = end == first + 1 && b.traits[first].geometry() == Geometry::None;
    if ((flags & (dirty::kBasis | dirty::kTurn)) && !(flags & dirty::kContent) && !drawsNothing) {
        if (flags & dirty::kBasis) updateScales(b, first, end);
        updatePlacements(b, first, end);
    }

    if (flags & dirty::kContent) {
        updateContent(b, first, end);
        if (std::exchange(update_.keptEdges, 0) == end - first) parts &= ~stale::kPlacement;
    }

    const bool hasRareFlags = flags & ~(dirty::kTransform | dirty::kValues);
    Layer* layer = layers_.find(b.layer[first]);
    if (layer && !hasRareFlags && isPlainRun(b, first, end, *layer)) {
        std::fill_n(&b.dirty[first], end - first, 0);
        layer->batcher.stale().markRun(b.cell[first], end - first, parts);
        layer->require(Redo::Fill);
        return;
    }

    for (Slot slot = first; slot < end; ++slot) {
        layer = layers_.find(b.layer[slot]);
        // Another renderer will want its flags. If there is none, claiming sets them all again.
        if (layer || nodes_.branch(b.layer[slot]).claim == 0) b.dirty[slot] = 0;
        if (!layer) continue;

        if (hasRareFlags) updateRareFlags(*layer, b, slot, flags);
        if (const BranchId id = b.branch[slot]; id != kNoBranch) {
            Branch& branch = nodes_.branch(id);
            branch.pending = flags & branch.passesOn();
            if (branch.pending != 0) changedBranches_.push_back(id);
        }
        layer->batcher.stale().mark(b.cell[slot], parts);
        layer->require(Redo::Fill);
    }
}

void RenderFlow::updateRareFlags(Layer& layer, NodeBlock& b, Slot slot, uint8_t flags) {
    if (flags & dirty::kColor) updateColor(b, slot, nodes_.branch(b.parent[slot]));
    if (flags & (dirty::kContent | dirty::kStructure)) {
        const bool plain = b.visible[slot] && b.branch[slot] == kNoBranch &&
                           std::isnan(b.z[slot].global) && !b.hasMask[slot] && !isTilted(b, slot) &&
                           !b.kind[slot]->options.prepares;
        const Traits traits(b.traits[slot].geometry(), b.blend[slot], plain,
                            static_cast<bool>(b.material(slot)));
        const bool changed = std::exchange(b.traits[slot], traits) != traits;
        if (changed || (flags & dirty::kStructure)) layer.require(Redo::Record);
    }
    if ((flags & dirty::kOrder) && b.parent[slot] != kNoBranch) {
        Branch& parent = nodes_.branch(b.parent[slot]);
        parent.layered |= b.z[slot].local != 0;
        if (!std::exchange(parent.unsorted, true)) unsortedBranches_.push_back(b.parent[slot]);
    }
}

void RenderFlow::updateContent(NodeBlock& b, Slot first, Slot end) {
    for (Slot next = first; first < end; first = next) {
        while (next < end && b.kind[next] == b.kind[first] && b.layer[next] == b.layer[first])
            ++next;
        Layer* layer = layers_.find(b.layer[first]);
        if (!layer) continue;
        b.kind[first]->updateRenderData({b, first, next}, update_);
        applyUpdate(*layer);
    }
}

void RenderFlow::applyUpdate(Layer& layer) {
    if (std::exchange(update_.needsRecording, false)) layer.require(Redo::Record);
    if (std::exchange(update_.needsPacking, false)) layer.require(Redo::Pack);
    for (const Slot slot : update_.newImages) {
        if (layer.redo >= Redo::Pack) break;
        // A model that binds a target must have a sprite that shows it, or that would be an error.
        if (layer.batcher.bindsTargets() || !layer.batcher.switchImage(slot))
            layer.require(Redo::Pack);
    }
    update_.newImages.clear();
}

// Shallow branches go first and clear the flags of those below, so each is computed once.
void RenderFlow::updateBranches() {
    sorter_.sort(changedBranches_,
                 [this](BranchId id) { return static_cast<double>(nodes_.branch(id).depth); });
    for (const BranchId id : changedBranches_) {
        if (nodes_.branch(id).pending == 0) continue;
        branchStack_.push_back(id);
        while (!branchStack_.empty()) {
            Branch& branch = nodes_.branch(branchStack_.back());
            branchStack_.pop_back();
            updateBranch(branch);
        }
    }
    changedBranches_.clear();
}

void RenderFlow::updateBranch(Branch& branch) {
    const uint8_t flags = std::exchange(branch.pending, 0);
    NodeBlock& own = nodes_.block(branch.node);
    const Branch& parent = nodes_.branch(own.parent[branch.node]);
    if ((flags & dirty::kTransform) && !branch.hasOwnSpace()) {
        branch.world = concatenate(parent.world, localTransform(own, branch.node));
        branch.worldScaleZ = parent.worldScaleZ * own.scaleZ[branch.node];
    }
    if (flags & dirty::kColor) branch.worldColor = parent.worldColor * localColor(own, branch.node);
    // Opacity is for the result of filters, and in a stencil none are applied.
    if ((flags & dirty::kColor) && !branch.filters.empty() &&
        nodes_.branch(own.layer[branch.node]).role != Role::Stencil) {
        branch.filterOpacity = branch.worldColor[3];
        branch.worldColor[3] = 1;
        own.color[branch.node] = packColor(branch.worldColor);
    }

    Layer* layer = layers_.find(branch.childLayer);
    if (!layer) return;
    layer->require(Redo::Fill);
    const uint8_t parts = stalePartsFor(flags);
    const StaleCells cells = layer->batcher.stale();
    const NodeStore::Blocks blocks = nodes_.blocks();
    if (std::exchange(branch.runPacking, layer->packing) != layer->packing) {
        branch.runCell = cellOfRun(blocks, branch.children, layer->id);
    }
    if (branch.runCell != kNoCell && !(flags & dirty::kColor)) {
        cells.markRun(branch.runCell, branch.children.size(), parts);
        return;
    }
    for (const Slot child : branch.children) {
        if (child == kNoSlot) continue;
        NodeBlock& b = blocks[child];
        if (flags & dirty::kColor) updateColor(b, child, branch);
        cells.mark(b.cell[child], parts);
        if (const BranchId id = b.branch[child]; id != kNoBranch) {
            Branch& below = nodes_.branch(id);
            below.pending |= flags & below.passesOn();
            if (below.pending != 0) branchStack_.push_back(id);
        }
    }
}

}  // namespace quadrille
