#include "pipeline/layer_set.h"

namespace quadrille {

LayerSet::~LayerSet() {
    for (const auto& layer : layers_) {
        if (holds(*layer)) nodes_.branch(layer->id).journal = nullptr;
    }
}

Layer& LayerSet::claim(BranchId id) {
    if (id >= byId_.size()) byId_.resize(id + 1);
    Layer& layer = *layers_.emplace_back(std::make_unique<Layer>(id, stores_, spritesPerChunk_));
    nodes_.claim(id, layer.journal);
    return *(byId_[id] = &layer);
}

void LayerSet::startAgain() {
    for (const auto& layer : layers_) {
        if (holds(*layer)) nodes_.branch(layer->id).journal = nullptr;
    }
    sweep();
}

bool LayerSet::owns(Slot slot) const {
    for (BranchId id = nodes_.block(slot).layer[slot]; id != kNoBranch;) {
        const Branch& root = nodes_.branch(id);
        if (root.journal) return find(id) && holds(*find(id));
        // No frame has met it yet, so it goes with the layer around it.
        const BranchId around = nodes_.block(root.node).layer[root.node];
        id = around == id ? kNoBranch : around;
    }
    return false;
}

void LayerSet::sweep() {
    std::erase_if(layers_, [this](const std::unique_ptr<Layer>& layer) {
        if (holds(*layer)) return false;
        byId_[layer->id] = nullptr;
        lastDrop_ = now();
        return true;
    });
}

}  // namespace quadrille
