#include "pipeline/node_picker.h"

#include <ranges>

#include "scene/draw_order.h"
#include "scene/hit_test.h"
#include "scene/node_space.h"

namespace quadrille {

Slot NodePicker::pick(const Question& question, PickHost& host) {
    question_ = &question;
    host_ = &host;
    found_ = kNoSlot;
    gates_.resize(nodes_.branchCount());
    ++stamp_;
    offerDrawn(question, *this);
    tryHitAreas();
    return found_;
}

void NodePicker::prepare(const RenderScene& scene) {
    for (EntrySpan* span : scene.spans)
        static_cast<Segment*>(span)->finder.prepare({nodes_, records_, *span});
}

void NodePicker::prepareAreas() {
    worlds_.reset();
    areas_.prepare(worlds_);
}

void NodePicker::prepareRested(const RenderScene& scene, int32_t& budget) {
    // Fewer are scanned in a few microseconds.
    constexpr uint32_t kLeastEntries = 4096;
    uint32_t count = 0;
    for (const EntrySpan* span : scene.spans) count += span->isOneRecord ? 0 : span->range.count;
    if (count < kLeastEntries) return;
    for (EntrySpan* span : std::views::reverse(scene.spans)) {
        EntryFinder& finder = static_cast<Segment*>(span)->finder;
        if (span->isOneRecord || span->isRestless || !finder.hasRested(*span) || budget <= 0)
            continue;
        finder.prepare({nodes_, records_, *span});
        budget -= static_cast<int32_t>(span->range.count);
    }
}

void NodePicker::prepareRestedAreas() {
    if (areas_.hasManyNew()) prepareAreas();
}

bool NodePicker::offerDrawn(const Question& question, PickFilter& filter) {
    worlds_.reset();
    return Picker{stores_,        records_, question.camera, question.view,
                  question.point, filter,   worlds_,         meshHits_}
        .search(question.models);
}

bool NodePicker::accepts(Slot slot) {
    while (nodes_.block(slot).kind[slot]->options.drawsForParent) slot = nodes_.parentOf(slot);
    const NodeInput* input = nodes_.inputOf(slot);
    if ((input && input->hitArea) || !isReachable(slot)) return false;
    found_ = slot;
    return true;
}

// Replaces the answer with any node above it whose hit area holds the point.
void NodePicker::tryHitAreas() {
    const auto placeOfNode = [this](Slot slot) {
        return placeInView(nodes_, slot, question_->scene, question_->view.mask);
    };
    std::optional<Place> top = found_ == kNoSlot ? std::nullopt : placeOfNode(found_);
    const auto consider = [&](const NodeInput& input) {
        if (!input.hitArea->holds(pointIn(input.node))) return;
        const std::optional<Place> place = placeOfNode(input.node);
        if (!place || (top && !drawsBefore(nodes_, *top, *place)) || !isReachable(input.node))
            return;
        top = place;
        found_ = input.node;
    };
    records_.tables.work.scanned +=
        areas_.find(worlds_, [this](Slot slot) { return pointIn(slot); }, consider);
}

bool NodePicker::isReachable(Slot slot) {
    bool isOpen = true;
    path_.clear();
    for (Slot step = slot; step != kNoSlot; step = nodes_.parentOf(step)) {
        const Gate& gate = gates_[nodes_.block(step).branch[step]];
        if (gate.stamp == stamp_) {
            isOpen = gate.isOpen;
            break;
        }
        path_.push_back(step);
        // What is around a render texture does not clip its children.
        if (nodes_.roleOf(step) == Role::Target) break;
    }
    for (const Slot step : std::views::reverse(path_)) {
        isOpen = isOpen && letsThrough(step);
        if (const BranchId id = nodes_.block(step).branch[step]; id != kNoBranch)
            gates_[id] = {stamp_, isOpen};
    }
    return isOpen && host_->wants(slot);
}

bool NodePicker::letsThrough(Slot slot) {
    if (const NodeInput* input = nodes_.inputOf(slot); input && !input->isPickable) return false;
    return !isCut(slot) || isWithinCuts(slot, probeIn(slot), 0);
}

bool NodePicker::isCut(Slot slot) const {
    return nodes_.branchOf(slot).isolation.mask != kNoBranch ||
           nodes_.block(slot).is(slot, Container::Clip);
}

// NOLINTBEGIN(misc-no-recursion): masks nest only a few deep
bool NodePicker::isWithinCuts(Slot slot, const Probe& probe, uint32_t depth) {
    if (const Isolation& isolation = nodes_.branchOf(slot).isolation; isolation.mask != kNoBranch) {
        const BranchId mask = nodes_.maskOf(isolation);
        if (mask == kNoBranch || depth == kMaxMaskDepth ||
            !stencilCovers(nodes_.branch(mask).node, 0, probe, depth + 1))
            return false;
    }
    if (!nodes_.block(slot).is(slot, Container::Clip)) return true;
    const Clip& clip = nodes_.data<Clip>(slot);
    if (clip.stencil) {
        const bool covers = nodes_.alive(clip.stencil) &&
                            stencilCovers(clip.stencil.slot(), clip.alphaThreshold, probe, depth);
        return covers != clip.inverted;
    }
    return !clip.rect || roundedRectHolds(*clip.rect, clip.radius, probe.point) != clip.inverted;
}

// The point is in the space of the node that uses it, which is the world of a stencil or a mask.
bool NodePicker::stencilCovers(Slot root, float threshold, const Probe& probe, uint32_t depth) {
    // Clips and masks have no effect inside a stencil.
    const bool isMask = nodes_.roleOf(root) == Role::Mask;
    const size_t outer = visits_.size();
    visits_.emplace_back(root, 1);
    while (visits_.size() > outer) {
        const auto [slot, above] = visits_.back();
        visits_.pop_back();
        const NodeBlock& b = nodes_.block(slot);
        if (!b.visible[slot] || nodes_.roleOf(slot) == Role::Target) continue;
        const WorldTransform world = worlds_.of(nodes_, slot);
        const Probe own = probeAt({0, 0}, [&](glm::dvec2 step) {
            return pointInPlane(world.isTilted ? flattened(world.deep) : world.flat,
                                probe.point + probe.pixel * step);
        });
        if (isMask && isCut(slot) && !isWithinCuts(slot, own, depth)) continue;
        const double opacity = above * std::min(b.pose[slot].opacity, 1.0);
        if (!std::isnan(own.point.x) && covers(stores_, slot, own)) {
            const std::optional<ImageTexel> texel = b.kind[slot]->texelAt(stores_, slot, own.point);
            const double alpha = opacity * (!texel            ? 1
                                            : texel->isStored ? host_->alphaOf(*texel)
                                                              : 0);
            if (alpha > 0 && static_cast<float>(alpha) >= threshold) {
                visits_.resize(outer);
                return true;
            }
        }
        for (const Slot child : nodes_.branchOf(slot).children) {
            if (child != kNoSlot) visits_.emplace_back(child, opacity);
        }
    }
    return false;
}
// NOLINTEND(misc-no-recursion)

Probe NodePicker::probeIn(Slot slot) {
    const WorldTransform world = worlds_.of(nodes_, slot);
    return probeAt(question_->point, [&](glm::dvec2 at) {
        return pointInNode(world, question_->camera, question_->view.targetSize, at);
    });
}

glm::dvec2 NodePicker::pointIn(Slot slot) {
    return pointInNode(worlds_.of(nodes_, slot), question_->camera, question_->view.targetSize,
                       question_->point);
}

}  // namespace quadrille
