// The part of NodeStore that knows of what few nodes have: depth, materials and filters.
#include "scene/node_store.h"

namespace quadrille {

ExtraBlock& NodeStore::ensureExtras(Slot slot) {
    std::unique_ptr<ExtraBlock>& extras = block(slot).extras;
    if (!extras) extras = std::make_unique<ExtraBlock>();
    return *extras;
}

Depth& NodeStore::editDepth(Slot slot) {
    auto& depths = block(slot).depths;
    if (!depths) depths = std::make_unique<Column<Depth>>();
    return (*depths)[slot];
}

void NodeStore::setMaterial(Slot slot, MaterialId material) {
    ExtraBlock& extras = ensureExtras(slot);
    extras.material[slot] = material;
    for (Column<float>& values : extras.values) values[slot] = 0;
    markDirty(slot, dirty::kContent | dirty::kStructure);
}

void NodeStore::setFilters(Slot slot, std::span<const MaterialId> filters) {
    branches_[ensureBranch(slot)].filters.assign(filters.begin(), filters.end());
    markDirty(slot, dirty::kColor | dirty::kStructure);
}

}  // namespace quadrille
