#include "pipeline/layer_orderer.h"

namespace quadrille {
namespace {

// So many edits are always made one by one.
constexpr uint32_t kFewEdits = 8;
// An edit costs about as much as this many nodes do in a whole pass, and its search as much again
// as four for each level of the tree.
constexpr uint32_t kNodesToAnEdit = 256;

}  // namespace

void LayerOrderer::update(Layer& layer) {
    Journal& journal = layer.journal;
    if (!journal.isOverfull && journal.edits.empty() &&
        !(journal.chunkChanges & chunk_change::kThinned)) {
        return;
    }
    if (journal.isOverfull || !applyEdits(layer)) rebuild(layer);
    journal.edits.clear();
    journal.isOverfull = false;
    journal.editLimit = kFewEdits + layer.order.nodeCount() / (kNodesToAnEdit + 4 * layer.deepest);
    reserveAtLeast(journal.edits, journal.editLimit);
}

void LayerOrderer::rebuild(Layer& layer) {
    layer.journal.stamp = nodes_.nextStamp();
    layer.deepest = 0;
    added_.clear();
    const auto add = [&](const RenderCommand& command, std::span<const Slot> slots, bool) {
        if (command.type != CommandType::Group) added_.add(command, slots);
    };
    recorder_.recordAll(layer).visit(add, [] {});
    work_.nodes += added_.nodeCount();
    layer.order.assign(added_);
    layer.journal.hasChanged = true;
}

// All edited nodes leave before any returns, so that searches meet only nodes that are in order.
bool LayerOrderer::applyEdits(Layer& layer) {
    std::vector<Slot>& roots = layer.journal.edits;
    sorter_.sort(roots, [](Slot slot) { return static_cast<double>(slot); });
    roots.erase(std::ranges::unique(roots).begin(), roots.end());
    std::erase_if(roots, [&](Slot slot) { return nodes_.block(slot).layer[slot] != layer.id; });
    for (const Slot root : roots) withdraw(layer, root);
    layer.order.dropRemoved(scratch_);

    // These are hidden, or return with an ancestor.
    std::erase_if(
        roots, [&](Slot slot) { return !nodes_.parentBranch(slot).showsChildren(layer.journal); });
    uint32_t budget = 4 * layer.journal.editLimit;
    return std::ranges::all_of(roots, [&](Slot root) { return insert(layer, root, budget); });
}

void LayerOrderer::withdraw(Layer& layer, Slot root) {
    stack_.assign(1, root);
    while (!stack_.empty()) {
        const Slot slot = stack_.back();
        stack_.pop_back();
        if (slot == kNoSlot) continue;
        ++work_.nodes;
        layer.journal.remove(nodes_.block(slot), slot);
        Branch& branch = nodes_.branchOf(slot);
        if (branch.startsLayer() || branch.shownAt != layer.journal.stamp) continue;
        branch.shownAt = 0;
        stack_.insert(stack_.end(), branch.children.begin(), branch.children.end());
    }
}

// What a subtree has at one global z lies together in the order.
bool LayerOrderer::insert(Layer& layer, Slot root, uint32_t& budget) {
    std::optional<Place> place;
    bool isAffordable = true;
    const auto flush = [&] {
        if (added_.nodeCount() == 0) return;
        work_.nodes += added_.nodeCount();
        isAffordable = isAffordable && budget-- > 0;
        if (isAffordable) layer.order.insert(*place, added_, scratch_);
        added_.clear();
    };
    const auto add = [&](const RenderCommand& command, std::span<const Slot> slots, bool isOuter) {
        if (isOuter && (!place || place->globalZ != command.inherited.globalZ ||
                        place->space != command.space)) {
            flush();
            place = placeOf(command, slots.front());
        }
        if (command.type != CommandType::Group) added_.add(command, slots);
    };
    added_.clear();
    recorder_.recordSubtree(layer, root).visit(add, [] {});
    flush();
    return isAffordable;
}

bool LayerOrderer::updateSlices(Layer& batch) {
    sliceZs_.clear();
    for (const Chunk* chunk : batch.order.chunks()) {
        const CommandList& list = chunk->list;
        const auto zOf = [&](const RenderCommand& command) {
            return outermost(nodes_, placeOf(command, list.nodes()[command.first])).globalZ;
        };
        const double last = zOf(list.commands().back());
        for (const RenderCommand& command : list.commands()) {
            if (sliceZs_.empty() || sliceZs_.back() != zOf(command))
                sliceZs_.push_back(zOf(command));
            if (sliceZs_.back() == last) break;
        }
    }
    // An empty batch keeps a place, so that frames go on looking at it.
    if (sliceZs_.empty()) sliceZs_.push_back(batch.inherited.globalZ);
    if (sliceZs_ == batch.sliceZs) return false;
    batch.sliceZs = sliceZs_;
    return true;
}

}  // namespace quadrille
