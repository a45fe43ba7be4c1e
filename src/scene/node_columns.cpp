#include "scene/node_columns.h"

namespace quadrille {
namespace {

// Joined with the generation of a free slot, so that no handle matches it.
constexpr uint16_t kFreed = 0x8000;

void resetColumns(NodeBlock& b, Slot slot) {
    b.position[slot] = b.skew[slot] = {0, 0};
    b.scale[slot] = {1, 1};
    b.scaleZ[slot] = 1;
    b.anchor[slot] = b.size[slot] = {kUnset, kUnset};
    b.pose[slot] = {.rotation = 0, .opacity = 1};
    b.z[slot] = {.local = 0, .global = kUnset};
    b.tint[slot] = 0xFFFFFFFF;
    b.frame[slot] = {};
    b.visible[slot] = 1;
    b.hasMask[slot] = 0;
    b.blend[slot] = BlendMode::Normal;
    b.traits[slot] = {};
    b.chunk[slot] = kNoChunk;
}

}  // namespace

NodeId NodeColumns::takeSlot(Assembler& kind) {
    if (isFull()) {
        slots_.reserve(slots_.end() + kBlockSize);
        blocks_.push_back(std::make_unique<NodeBlock>());
    }
    const Slot slot = slots_.take();
    NodeBlock& b = block(slot);
    resetColumns(b, slot);
    b.kind[slot] = &kind;
    b.generation[slot] = (b.generation[slot] & ~kFreed) % kNodeGenerations + 1;
    return NodeId::of(slot, b.generation[slot]);
}

void NodeColumns::freeSlot(Slot slot) {
    NodeBlock& b = block(slot);
    if (b.kindData[slot] != 0) b.kind[slot]->release(std::exchange(b.kindData[slot], 0));
    renderData_.remove(std::exchange(b.renderData[slot], {}));
    if (b.extras) b.extras->material[slot] = {};
    if (b.inputs) inputs_.remove(std::exchange((*b.inputs)[slot], {}));
    if (b.depths) (*b.depths)[slot] = {};
    if (b.clocks) (*b.clocks)[slot] = {};
    if (b.pivots) (*b.pivots)[slot] = {};
    if (b.edgeOrigins) (*b.edgeOrigins)[slot] = {};
    b.parent[slot] = kNoBranch;
    b.layer[slot] = kNoBranch;
    b.generation[slot] |= kFreed;
    slots_.giveBack(slot);
    ++freedCount_;
}

RenderData& NodeColumns::editRenderData(Slot slot) {
    RenderDataId& id = block(slot).renderData[slot];
    if (!id) id = renderData_.add({});
    return renderData_[id];
}

NodeInput& NodeColumns::editInput(Slot slot) {
    Handle<NodeInput>& id = editIn(block(slot).inputs, slot);
    if (!id) id = inputs_.add({slot});
    return inputs_[id];
}

void NodeColumns::setHitArea(Slot slot, HitArea area) {
    NodeInput& input = editInput(slot);
    reserveAtLeast(looseAreas_, size_t{2} * inputs_.size());
    const Box box = area.bounds();
    input.reach = glm::length(glm::max(glm::abs(box.low), glm::abs(box.high)));
    input.hitArea = std::move(area);
    loosenAreas(slot, slot + 1);
}

void NodeColumns::loosenAreas(Slot first, Slot end) {
    for (const Handle<NodeInput> id : std::span(&(*block(first).inputs)[first], end - first)) {
        if (!id || !inputs_[id].hitArea || inputs_[id].isLoose) continue;
        // Only destroyed nodes can fill the list.
        if (looseAreas_.size() == looseAreas_.capacity()) relistLooseAreas();
        inputs_[id].isLoose = true;
        looseAreas_.push_back(inputs_[id].node);
    }
}

void NodeColumns::relistLooseAreas() {
    looseAreas_.clear();
    inputs_.forEach([&](NodeInput& input) {
        input.isLoose &= input.hitArea.has_value();
        if (input.isLoose) looseAreas_.push_back(input.node);
    });
}

void NodeColumns::setMaterial(Slot slot, MaterialId material) {
    std::unique_ptr<ExtraBlock>& extras = block(slot).extras;
    if (!extras) extras = std::make_unique<ExtraBlock>();
    extras->material[slot] = material;
    for (Column<float>& values : extras->values) values[slot] = 0;
    markDirty(slot, dirty::kContent | dirty::kStructure);
}

}  // namespace quadrille
