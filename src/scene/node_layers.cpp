// The part of NodeStore that knows of kinds, layers and stencils.
#include "scene/node_store.h"

namespace quadrille {

void NodeStore::makeScene(NodeId root) {
    setRole(root.slot(), Role::Scene);
}

void NodeStore::setKind(NodeId node, NodeKind kind) {
    const Slot slot = node.slot();
    NodeBlock& b = block(slot);
    b.kind[slot] = kind;
    if (kind == NodeKind::Shape || kind == NodeKind::Fill) editRenderData(slot).isShape = true;
    if (kind == NodeKind::Assembled || kind == NodeKind::Label) editRenderData(slot);
    if (kind == NodeKind::Label) b.kindData[slot] = kindData_.add(Label{});
    if (kind == NodeKind::Primitive) b.kindData[slot] = kindData_.add(Primitive{});
    if (kind == NodeKind::Mesh || kind == NodeKind::Billboard)
        b.kindData[slot] = kindData_.add(Solid{});
    if (kind == NodeKind::Light) b.kindData[slot] = kindData_.add(Light{});
    if (kind == NodeKind::Map) {
        b.kindData[slot] = kindData_.add(TileMap{});
        setEachFrame(slot, true);
    }
    if (kind == NodeKind::Particles) {
        // So its edges are those of a particle of size 1.
        b.anchor[slot] = {0.5, 0.5};
        b.size[slot] = {1, 1};
    }
    if (kind == NodeKind::Batch) ensureBranch(slot);
    if (kind == NodeKind::Clip) {
        b.kindData[slot] = kindData_.add(Clip{});
        ensureBranch(slot);
        ++clipCount_;
    }
    if (kind == NodeKind::Target) {
        b.kindData[slot] = kindData_.add(Target{});
        const BranchId id = ensureBranch(slot);
        branches_[id].role = Role::Target;
        branches_[id].childLayer = id;
    }
}

// For a node with no parent, which is then drawn as a part of its own layer.
void NodeStore::setRole(Slot root, Role role) {
    const BranchId id = ensureBranch(root);
    branches_[id].role = role;
    branches_[id].claim = 0;
    moveToLayer(root, role == Role::None ? kNoBranch : id);
}

Status NodeStore::setStencil(NodeId clip, NodeId stencil) {
    if (stencil) {
        if (!alive(stencil)) return Status::NodeDestroyed;
        const Slot slot = stencil.slot();
        if (roleOf(slot) == Role::Scene) return Status::SceneRoot;
        if (stencil == clip || isAncestor(slot, clip.slot())) return Status::WouldCreateCycle;
        if (parentOf(slot) != kNoSlot || roleOf(slot) == Role::Target)
            return Status::InvalidStencil;
        if (branches_[ensureBranch(slot)].clipCount++ == 0) setRole(slot, Role::Stencil);
    }
    dropStencil(std::exchange(edit<Clip>(clip.slot()).stencil, stencil));
    return Status::Ok;
}

void NodeStore::dropStencil(NodeId stencil) {
    if (!alive(stencil)) return;
    const Slot slot = stencil.slot();
    if (--branches_[block(slot).branch[slot]].clipCount == 0) setRole(slot, Role::None);
}

// Generations wrap, so a destroyed stencil's handle is replaced by one that no node can have.
void NodeStore::orphanClips(NodeId stencil) {
    for (Slot slot = 0; slot < slotCount_; ++slot) {
        if (block(slot).kind[slot] != NodeKind::Clip || !block(slot).kindData[slot]) continue;
        NodeId& own = data<Clip>(slot).stencil;
        if (own == stencil) own = NodeId::of(stencil.slot(), kLastGeneration);
    }
}

// Frames ignore nodes outside their layers, so all that is derived is made afresh on the way in.
void NodeStore::moveToLayer(Slot root, BranchId layer) {
    if (layer == kNoBranch && block(root).layer[root] == kNoBranch) return;
    walk(root, [&](Slot slot) {
        NodeBlock& b = block(slot);
        const Branch& parent = branches_[b.parent[slot]];
        const BranchId own = b.layer[slot] = slot == root ? layer : parent.childLayer;
        b.cell[slot] = kNoCell;
        markDirty(slot, dirty::kAll);
        if (b.branch[slot] == kNoBranch) return true;

        Branch& branch = branches_[b.branch[slot]];
        if (branch.role == Role::Target) return false;
        if (b.kind[slot] == NodeKind::Batch && branch.role != Role::Stencil) {
            const Role around = branches_[own].role;
            branch.role =
                around == Role::Scene || around == Role::Target ? Role::Batch : Role::None;
            branch.world = Affine(1.0);
            branch.worldScaleZ = 1;
            branch.claim = 0;
        }
        branch.childLayer = branch.role == Role::None ? own : b.branch[slot];
        branch.depth = parent.depth + 1;
        branch.unsorted = true;
        branch.runPacking = 0;
        return true;
    });
}

uint32_t NodeStore::claim(BranchId layer) {
    walk(branches_[layer].node, [&](Slot slot) {
        NodeBlock& b = block(slot);
        if (b.layer[slot] == layer) {
            markDirty(slot, dirty::kAll);
            b.cell[slot] = kNoCell;
        }
        Branch& branch = branches_[b.branch[slot]];
        branch.runPacking = 0;
        return branch.childLayer == layer;
    });
    return branches_[layer].claim = ++lastClaim_;
}

bool NodeStore::nestsTooManyClips(Slot child, Slot parent) {
    if (clipCount_ <= kMaxClipDepth || block(child).branch[child] == kNoBranch) return false;
    const auto isClip = [this](Slot slot) {
        return block(slot).kind[slot] == NodeKind::Clip ? 1U : 0U;
    };
    uint32_t deepest = 0;
    std::vector<std::pair<Slot, uint32_t>> stack{{child, isClip(child)}};
    while (!stack.empty()) {
        const auto [slot, depth] = stack.back();
        stack.pop_back();
        deepest = std::max(deepest, depth);
        for (const Slot below : branches_[block(slot).branch[slot]].children) {
            if (below != kNoSlot) stack.emplace_back(below, depth + isClip(below));
        }
    }
    if (deepest == 0) return false;
    for (Slot slot = parent; slot != kNoSlot; slot = parentOf(slot)) deepest += isClip(slot);
    return deepest > kMaxClipDepth;
}

}  // namespace quadrille
