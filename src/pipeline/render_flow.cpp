#include "pipeline/render_flow.h"

#include "core/byte_scan.h"
#include "gfx/device.h"

namespace quadrille {
namespace {

constexpr uint8_t kInherited = dirty::kTransform | dirty::kColor;

uint8_t stalePartsFor(uint8_t flags) {
    if (flags & dirty::kContent) return stale::kAll;
    return (flags & dirty::kPosition ? stale::kOrigin : 0) |
           (flags & dirty::kBasis ? stale::kPlacement : 0) |
           (flags & dirty::kColor ? stale::kVertices : 0);
}

// True of most crowds, whose cells can then be marked as one run. Written to be vectorised.
bool areLeavesInDrawOrder(const NodeBlock& b, Slot first, Slot end, BranchId scene) {
    const uint32_t count = end - first;
    const BranchId* scenes = &b.scene[first];
    const BranchId* branches = &b.branch[first];
    const uint32_t* cells = &b.cell[first];
    uint32_t mismatch = cells[0] == kNoCell;
    for (uint32_t i = 0; i < count; ++i) {
        mismatch |= (scenes[i] ^ scene) | branches[i] | (cells[i] ^ (cells[0] + i));
    }
    return mismatch == 0;
}

// The same, for children that were made one after another: their first cell, or kNoCell.
uint32_t cellOfRun(NodeStore::Blocks blocks, std::span<const Slot> slots, BranchId scene) {
    if (slots.empty() || slots.front() == kNoSlot) return kNoCell;
    const Slot first = slots.front();
    const auto count = static_cast<uint32_t>(slots.size());
    if (first % kBlockSize + count > kBlockSize) return kNoCell;
    uint32_t mismatch = 0;
    for (uint32_t i = 0; i < count; ++i) mismatch |= slots[i] ^ (first + i);
    const NodeBlock& b = blocks[first];
    return mismatch == 0 && areLeavesInDrawOrder(b, first, first + count, scene) ? b.cell[first]
                                                                                 : kNoCell;
}

void updateColor(NodeBlock& b, Slot slot, const Branch& parent) {
    b.color[slot] = packColor(premultiply(parent.worldColor * localColor(b, slot)));
}

}  // namespace

RenderFlow::RenderFlow(NodeStore& nodes, const FrameStore& frames, NodeId scene,
                       ModelBatcher& batcher, RenderQueue& queue, gfx::Device& device)
    : nodes_(nodes),
      frames_(frames),
      batcher_(batcher),
      device_(device),
      scene_(nodes.block(scene.slot()).branch[scene.slot()]),
      quads_(nodes, frames),
      polygons_(nodes, frames),
      recorder_(nodes, queue),
      frameRevision_(frames.revision()) {}

const Assembler& RenderFlow::assemblerFor(CommandType type) const {
    if (type == CommandType::Quad) return quads_;
    return polygons_;
}

Redo RenderFlow::update() {
    const bool restructured = std::exchange(nodes_.branch(scene_).restructured, false);
    if (restructured || redo_ >= Redo::Pack) ++packing_;
    redo_ = restructured ? Redo::Record : Redo::Nothing;
    if (frameRevision_ != frames_.revision()) markChangedFrames();
    for (Slot base = 0; base < nodes_.slotCount(); base += kBlockSize) {
        updateBlock(base, std::min(kBlockSize, nodes_.slotCount() - base));
    }
    updateBranches();
    for (const BranchId id : unsortedBranches_) {
        if (nodes_.sortChildren(nodes_.branch(id))) require(Redo::Record);
    }
    unsortedBranches_.clear();
    return redo_;
}

// Frames do not know their sprites. They change seldom, so a search is cheaper than keeping lists.
void RenderFlow::markChangedFrames() {
    const uint32_t seen = std::exchange(frameRevision_, frames_.revision());
    for (Slot slot = 0; slot < nodes_.slotCount(); ++slot) {
        NodeBlock& b = nodes_.block(slot);
        if (b.scene[slot] != scene_ || b.traits[slot].geometry() == Geometry::None) continue;
        const SpriteFrame* frame = frames_.find(b.frame[slot]);
        if (!frame || frame->revision > seen) b.dirty[slot] |= dirty::kContent;
    }
    // A model may still bind an image that its sprites have since given up.
    for (const Model& model : batcher_.scene().items()) {
        for (const gfx::ImageId image : model.material.images()) {
            if (!frames_.images().find(image)) require(Redo::Pack);
        }
    }
}

void RenderFlow::updateBlock(Slot base, uint32_t count) {
    NodeBlock& b = nodes_.block(base);
    forEachRun(b.dirty.items.data(), 0, count, [&](uint32_t first, uint32_t end, uint8_t flags) {
        updateRun(b, base + first, base + end, flags);
    });
    quads_.updateRenderData(changedQuads_);
    polygons_.updateRenderData(changedPolygons_);
    changedQuads_.clear();
    changedPolygons_.clear();
}

// Neighbours with the same flags, which in a moving crowd is a whole block.
void RenderFlow::updateRun(NodeBlock& b, Slot first, Slot end, uint8_t flags) {
    const BranchId scene = scene_;
    const StaleCells cells = batcher_.stale();
    const uint8_t parts = stalePartsFor(flags);
    // Unlike the rest, this is harmless to a node of another scene, and faster in bulk.
    const bool drawsNothing = end == first + 1 && b.traits[first].geometry() == Geometry::None;
    if ((flags & (dirty::kBasis | dirty::kContent)) == dirty::kBasis && !drawsNothing) {
        updatePlacements(b, first, end);
    }

    const bool hasRareFlags = flags & ~dirty::kTransform;
    if (!hasRareFlags && areLeavesInDrawOrder(b, first, end, scene)) {
        std::fill_n(&b.dirty[first], end - first, 0);
        cells.markRun(b.cell[first], end - first, parts);
        require(Redo::Fill);
        return;
    }

    for (Slot slot = first; slot < end; ++slot) {
        if (b.scene[slot] != scene) {
            // Another scene will want its flags. A loose node gets new ones when it is attached.
            if (b.scene[slot] == kNoBranch) b.dirty[slot] = 0;
            continue;
        }
        b.dirty[slot] = 0;
        if (hasRareFlags) updateRareFlags(b, slot, flags);
        if (const BranchId id = b.branch[slot]; id != kNoBranch && (flags & kInherited)) {
            nodes_.branch(id).pending = flags & kInherited;
            changedBranches_.push_back(id);
        }
        cells.mark(b.cell[slot], parts);
        require(Redo::Fill);
    }
}

void RenderFlow::updateRareFlags(NodeBlock& b, Slot slot, uint8_t flags) {
    if (flags & dirty::kColor) updateColor(b, slot, nodes_.branch(b.parent[slot]));
    if (flags & (dirty::kContent | dirty::kStructure)) {
        const bool plain =
            b.visible[slot] && b.branch[slot] == kNoBranch && std::isnan(b.z[slot].global);
        const Traits traits(
            flags & dirty::kContent ? updateContent(b, slot) : b.traits[slot].geometry(),
            b.blend[slot], plain);
        const bool changed = std::exchange(b.traits[slot], traits) != traits;
        if (changed || (flags & dirty::kStructure)) require(Redo::Record);
    }
    if ((flags & dirty::kOrder) && b.parent[slot] != kNoBranch) {
        Branch& parent = nodes_.branch(b.parent[slot]);
        parent.layered |= b.z[slot].local != 0;
        if (!std::exchange(parent.unsorted, true)) unsortedBranches_.push_back(b.parent[slot]);
    }
}

Geometry RenderFlow::updateContent(NodeBlock& b, Slot slot) {
    const SpriteFrame* frame = frames_.find(b.frame[slot]);
    if (!frame) {
        const FrameId lost = std::exchange(b.frame[slot], {});
        if (lost) device_.report({Status::TextureDestroyed});
        return Geometry::None;
    }

    const bool imageChanged = std::exchange(b.image[slot], frame->image) != frame->image;
    if (frame->layout.isPolygon()) {
        changedPolygons_.push_back(slot);
        require(Redo::Pack);  // its indices, and the room it needs, may differ
        return Geometry::Triangles;
    }
    changedQuads_.push_back(slot);
    if (imageChanged && redo_ < Redo::Pack && !batcher_.switchImage(slot)) require(Redo::Pack);
    return Geometry::Quad;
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
    const NodeBlock& own = nodes_.block(branch.node);
    const Branch& parent = nodes_.branch(own.parent[branch.node]);
    if (flags & dirty::kTransform) {
        branch.world = concatenate(parent.world, localTransform(own, branch.node));
    }
    if (flags & dirty::kColor) branch.worldColor = parent.worldColor * localColor(own, branch.node);

    const uint8_t parts = stalePartsFor(flags);
    const StaleCells cells = batcher_.stale();
    const NodeStore::Blocks blocks = nodes_.blocks();
    if (std::exchange(branch.runPacking, packing_) != packing_) {
        branch.runCell = cellOfRun(blocks, branch.children, scene_);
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
            nodes_.branch(id).pending |= flags;
            branchStack_.push_back(id);
        }
    }
}

}  // namespace quadrille
