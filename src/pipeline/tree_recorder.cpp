#include "pipeline/tree_recorder.h"

#include <cmath>

namespace quadrille {

void TreeRecorder::record(Slot root) {
    enter(root, 0);
    while (!visits_.empty()) {
        Visit& visit = visits_.back();
        const NodeBlock& b = nodes_.block(visit.node);
        const Branch& branch = nodes_.branch(b.branch[visit.node]);
        std::span children = branch.drawOrder();
        if (!visit.emitted) children = children.first(branch.behind);

        visit.next = emitPlainQuads(children, visit.next, visit.globalZ);
        if (visit.next < children.size()) {
            enter(children[visit.next++], visit.globalZ);
        } else if (!std::exchange(visit.emitted, true)) {
            emit({&visit.node, 1}, b.traits[visit.node], visit.globalZ);
        } else {
            visits_.pop_back();
        }
    }
}

void TreeRecorder::enter(Slot slot, double inheritedZ) {
    const NodeBlock& b = nodes_.block(slot);
    if (!b.visible[slot]) return;
    const double globalZ = std::isnan(b.z[slot].global) ? inheritedZ : b.z[slot].global;
    if (b.branch[slot] == kNoBranch) {
        emit({&slot, 1}, b.traits[slot], globalZ);
    } else {
        nodes_.sortChildren(nodes_.branch(b.branch[slot]));
        visits_.push_back({slot, globalZ});
    }
}

void TreeRecorder::emit(std::span<const Slot> slots, Traits traits, double globalZ) {
    if (traits.geometry() == Geometry::None) return;
    const bool isQuad = traits.geometry() == Geometry::Quad;
    const CommandType type = isQuad ? CommandType::Quad : CommandType::Triangles;
    queue_.push({.globalZ = globalZ, .type = type, .blend = traits.blend()}, slots);
}

// Returns the first child from `next` on that needs a closer look.
uint32_t TreeRecorder::emitPlainQuads(std::span<const Slot> children, uint32_t next,
                                      double globalZ) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    const auto traitsAt = [&](uint32_t i) {
        return children[i] == kNoSlot ? Traits{} : blocks[children[i]].traits[children[i]];
    };
    while (next < children.size()) {
        const uint32_t first = next++;
        if (children[first] == kNoSlot) continue;
        const Traits traits = traitsAt(first);
        if (!traits.isPlainQuad()) return first;
        while (next < children.size() && traitsAt(next) == traits) ++next;
        emit(children.subspan(first, next - first), traits, globalZ);
    }
    return next;
}

}  // namespace quadrille
