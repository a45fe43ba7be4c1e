#include "pipeline/render_flow.h"

#include "core/byte_scan.h"
#include "gfx/device.h"

namespace quadrille {
namespace {

constexpr uint8_t kInherited = dirty::kTransform | dirty::kColor;

uint8_t streamsFor(uint8_t flags) {
    return (flags & (dirty::kTransform | dirty::kContent) ? stream::kPositions : 0) |
           (flags & (dirty::kColor | dirty::kContent) ? stream::kStyles : 0);
}

Geometry geometryOf(const SpriteFrame* frame) {
    if (!frame) return Geometry::None;
    return frame->layout.isPolygon() ? Geometry::Triangles : Geometry::Quad;
}

void emit(RenderQueue& queue, const NodeBlock& b, Slot slot, double globalZ) {
    if (b.geometry[slot] == Geometry::None) return;
    const bool isQuad = b.geometry[slot] == Geometry::Quad;
    const CommandType type = isQuad ? CommandType::Quad : CommandType::Triangles;
    queue.push({.globalZ = globalZ, .type = type, .blend = b.blend[slot]}, slot);
}

}  // namespace

RenderFlow::RenderFlow(NodeStore& nodes, const FrameStore& frames, NodeId scene,
                       ModelBatcher& batcher, gfx::Device& device)
    : nodes_(nodes),
      frames_(frames),
      batcher_(batcher),
      device_(device),
      scene_(nodes.block(scene.slot()).branch[scene.slot()]),
      quads_(nodes, frames),
      polygons_(nodes, frames),
      frameRevision_(frames.revision()) {}

const Assembler& RenderFlow::assemblerFor(CommandType type) const {
    if (type == CommandType::Quad) return quads_;
    return polygons_;
}

Redo RenderFlow::update() {
    redo_ = std::exchange(nodes_.branch(scene_).restructured, false) ? Redo::Record : Redo::Nothing;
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
        if (b.scene[slot] != scene_ || b.geometry[slot] == Geometry::None) continue;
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
    const uint8_t streams = streamsFor(flags);
    const bool hasRareFlags = flags & ~kInherited;
    bool found = false;
    for (Slot slot = first; slot < end; ++slot) {
        if (b.scene[slot] != scene) {
            // Another scene will want its flags. A loose node gets new ones when it is attached.
            if (b.scene[slot] == kNoBranch) b.dirty[slot] = 0;
            continue;
        }
        found = true;
        b.dirty[slot] = 0;
        if (flags & dirty::kBasis) b.shape[slot].basis = localBasis(b, slot);
        if (hasRareFlags) updateRareFlags(b, slot, flags);
        if (const BranchId id = b.branch[slot]; id != kNoBranch && (flags & kInherited)) {
            nodes_.branch(id).pending = flags & kInherited;
            changedBranches_.push_back(id);
        }
        batcher_.touch(b.cell[slot], streams);
    }
    if (found) require(Redo::Fill);
}

void RenderFlow::updateRareFlags(NodeBlock& b, Slot slot, uint8_t flags) {
    if (flags & dirty::kContent) updateContent(b, slot);
    if (flags & dirty::kStructure) require(Redo::Record);
    if (flags & dirty::kOrder) {
        const BranchId parent = b.parent[slot];
        if (parent != kNoBranch && !std::exchange(nodes_.branch(parent).unsorted, true)) {
            unsortedBranches_.push_back(parent);
        }
    }
}

void RenderFlow::updateContent(NodeBlock& b, Slot slot) {
    const SpriteFrame* frame = frames_.find(b.frame[slot]);
    const Geometry geometry = geometryOf(frame);
    if (std::exchange(b.geometry[slot], geometry) != geometry) require(Redo::Record);
    if (!frame) {
        const FrameId lost = std::exchange(b.frame[slot], {});
        if (lost) device_.report({Status::TextureDestroyed});
        return;
    }

    const bool imageChanged = std::exchange(b.image[slot], frame->image) != frame->image;
    if (geometry == Geometry::Quad) {
        changedQuads_.push_back(slot);
        if (imageChanged && redo_ < Redo::Pack && !batcher_.switchImage(slot)) require(Redo::Pack);
    } else {
        changedPolygons_.push_back(slot);
        require(Redo::Pack);  // its indices, and the room it needs, may differ
    }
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
        const glm::mat3x2 world(branch.world);
        branch.worldBasis = simd::F32x4{world[0].x, world[0].y, world[1].x, world[1].y};
    }
    if (flags & dirty::kColor) branch.worldColor = parent.worldColor * localColor(own, branch.node);

    const uint8_t streams = streamsFor(flags);
    for (const Slot child : branch.children) {
        if (child == kNoSlot) continue;
        const NodeBlock& b = nodes_.block(child);
        batcher_.touch(b.cell[child], streams);
        if (const BranchId id = b.branch[child]; id != kNoBranch) {
            nodes_.branch(id).pending |= flags;
            branchStack_.push_back(id);
        }
    }
}

void RenderFlow::record(RenderQueue& queue) {
    // A leaf is emitted at once. A branch is stacked, and then the answer is true.
    const auto enter = [&](Slot slot, double inheritedZ) {
        const NodeBlock& b = nodes_.block(slot);
        if (!b.visible[slot]) return false;
        const double globalZ = std::isnan(b.globalZ[slot]) ? inheritedZ : b.globalZ[slot];
        if (b.branch[slot] == kNoBranch) {
            emit(queue, b, slot, globalZ);
            return false;
        }
        nodes_.sortChildren(nodes_.branch(b.branch[slot]));
        visits_.push_back({slot, 0, globalZ, false});
        return true;
    };

    enter(nodes_.branch(scene_).node, 0);
    while (!visits_.empty()) {
        const size_t top = visits_.size() - 1;
        Visit visit = visits_[top];
        const NodeBlock& b = nodes_.block(visit.node);
        const Branch& branch = nodes_.branch(b.branch[visit.node]);
        const size_t end = visit.emitted ? branch.sorted.size() : branch.behind;

        bool descended = false;
        while (visit.next < end && !descended) {
            descended = enter(branch.sorted[visit.next++], visit.globalZ);
        }
        if (!descended && visit.emitted) {
            visits_.pop_back();
            continue;
        }
        if (!descended) {
            emit(queue, b, visit.node, visit.globalZ);
            visit.emitted = true;
        }
        visits_[top] = visit;
    }
}

}  // namespace quadrille
