#include "forward/draw_joiner.h"

namespace quadrille {
namespace {

// How many boxes are looked at for one item.
constexpr int kSearchBudget = 400;
// Measuring a larger model on every frame that it moves would cost more than its own draw.
constexpr uint32_t kMostJoinedEntries = 2048;

}  // namespace

// Quads that only touch do not overlap, whatever the rounding. A mark's edge fades outside it.
Box DrawJoiner::boxOf(const Model& model, const Affine& toWorld, Pixel pixel) {
    const double margin = model.state.marks ? model.state.fringe(pixel.resolution)
                          : model.state.glyphs != Glyphs::None ? 0.5
                                                               : -1.0 / 256;
    const Box box = culler_.boundsOf(model).transformed(toWorld);
    return box.containsNothing()
               ? box
               : box.grown(glm::max(glm::dvec2(margin * pixel.size), box.size() / -4.0));
}

bool DrawJoiner::canJoin(const DrawItem& earlier, const DrawItem& item) const {
    const DrawState& a = earlier.state;
    const DrawState& b = item.state;
    return earlier.model->as<model::Entries>()->scene == item.model->as<model::Entries>()->scene &&
           std::max(earlier.ranges.count, item.ranges.count) <= kMostJoinedEntries &&
           a.canAbsorb(b) &&
           (a.material == b.material ||
            materials_.find(a.material)->drawsLike(*materials_.find(b.material)));
}

// Bounds are measured only here, so draws that have nothing to join cost nothing.
bool DrawJoiner::isClear(std::span<const DrawItem> items, size_t firstGroup, Pixel pixel) {
    const Box box = boxOf(*items.back().model, items.back().space.toWorld, pixel);
    int budget = kSearchBudget;
    for (size_t i = firstGroup; i < count_; ++i) {
        auto& [item, members, boxes] = group(i);
        while (boxes.size() < members.size()) {
            boxes.add(boxOf(*members[boxes.size()].model, items[item].space.toWorld, pixel));
        }
        if (boxes.mayOverlap(box, budget)) return false;
    }
    return true;
}

bool DrawJoiner::offer(std::span<DrawItem> items, Pixel pixel) {
    const DrawItem& item = items.back();
    for (size_t i = count_; i-- > 0;) {
        DrawItem& earlier = items[group(i).item];
        if (!canJoin(earlier, item)) continue;
        if (!isClear(items, i + 1, pixel)) break;
        earlier.state.absorb(item.state);
        group(i).members.push_back({item.model, item.ranges});
        return true;
    }
    if (count_ == kLookBack) {
        finish(group(0), items[group(0).item]);
        ++first_;
        --count_;
    }
    Group& fresh = group(count_++);
    fresh.item = items.size() - 1;
    fresh.members.assign(1, {item.model, item.ranges});
    fresh.boxes.clear();
    return false;
}

void DrawJoiner::close(std::span<DrawItem> items) {
    for (size_t i = 0; i < count_; ++i) finish(group(i), items[group(i).item]);
    // From the start again, so that like frames use like memory.
    first_ = count_ = 0;
}

void DrawJoiner::finish(const Group& group, DrawItem& item) {
    if (group.members.size() == 1) return;
    item.ranges = {.first = static_cast<uint32_t>(ranges_.size())};
    for (const Member& member : group.members) {
        for (uint32_t i = member.ranges.first; i < member.ranges.end; ++i)
            ranges_.push_back(ranges_[i]);
        item.ranges.count += member.ranges.count;
        item.ranges.quads += member.ranges.quads;
    }
    item.ranges.end = static_cast<uint32_t>(ranges_.size());
}

}  // namespace quadrille
