#include "forward/draw_joiner.h"

#include "forward/culler.h"

namespace quadrille {
namespace {

// How many boxes are looked at for one item.
constexpr int kSearchBudget = 400;

// Cells that only touch do not overlap, whatever the rounding. A shape's edge fades outside it.
Box boxOf(const Model& model, const Affine& toWorld, double pixel) {
    const double margin = model.state.hasShapes                ? 2
                          : model.state.glyphs != Glyphs::None ? 0.5
                                                               : -1.0 / 256;
    const Box box = Culler::boundsOf(model).transformed(toWorld);
    return box.containsNothing()
               ? box
               : box.grown(glm::max(glm::dvec2(margin * pixel), box.size() / -4.0));
}

void absorb(DrawState& state, const DrawState& other) {
    if (other.imageCount > state.imageCount) {
        state.imageCount = other.imageCount;
        state.units = other.units;
    }
    state.hasShapes |= other.hasShapes;
    state.hasRichMeshes |= other.hasRichMeshes;
    state.hasTints |= other.hasTints;
    state.hasClips |= other.hasClips;
    state.glyphs = std::max(state.glyphs, other.glyphs);
}

}  // namespace

bool DrawJoiner::canJoin(const DrawItem& earlier, const DrawItem& item) const {
    const DrawState& a = earlier.state;
    const DrawState& b = item.state;
    const size_t shared = std::min(a.imageCount, b.imageCount);
    return earlier.input.vertices == item.input.vertices && a.effect == b.effect &&
           a.blend == b.blend && a.isTiles == b.isTiles &&
           std::max(earlier.input.count, item.input.count) <= kMostJoinedIndices &&
           std::ranges::equal(a.images().first(shared), b.images().first(shared)) &&
           (a.material == b.material ||
            materials_.find(a.material)->drawsLike(*materials_.find(b.material))) &&
           a.effect->letsNodesBatch();
}

// Bounds are measured only here, so draws that have nothing to join cost nothing.
bool DrawJoiner::isClear(std::span<const DrawItem> items, size_t firstGroup, double pixel) {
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

bool DrawJoiner::offer(std::span<DrawItem> items, double pixel) {
    const DrawItem& item = items.back();
    for (size_t i = count_; i-- > 0;) {
        DrawItem& earlier = items[group(i).item];
        if (!canJoin(earlier, item)) continue;
        if (!isClear(items, i + 1, pixel)) break;
        absorb(earlier.state, item.state);
        group(i).members.push_back({item.model, item.input});
        return true;
    }
    if (count_ == kLookBack) {
        finish(group(0), items[group(0).item]);
        ++first_;
        --count_;
    }
    Group& fresh = group(count_++);
    fresh.item = items.size() - 1;
    fresh.members.assign(1, {item.model, item.input});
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
    scratch_.clear();
    item.input.quads = 0;
    for (const auto& [model, input] : group.members) {
        const uint16_t* from = input.list ? input.list : &model->cells->indices[input.first];
        scratch_.insert(scratch_.end(), from, from + input.count);
        item.input.quads += input.quads;
    }
    std::unique_ptr<List>& list = lists_.add();
    if (!list) list = std::make_unique<List>(device_);
    if (!list->buffer.isCurrent() || list->indices != scratch_) {
        list->indices.reserve(scratch_.capacity());
        list->indices = scratch_;
        list->buffer.replace(scratch_);
    }
    item.input.indices = &list->buffer;
    item.input.first = 0;
    item.input.count = static_cast<uint32_t>(scratch_.size());
}

}  // namespace quadrille
