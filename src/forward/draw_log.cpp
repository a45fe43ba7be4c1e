#include "forward/draw_log.h"

namespace quadrille {

void DrawLog::beginTarget(uint32_t target) {
    target_ = target;
    pending_ = draws_.empty() ? BreakReason::First : BreakReason::Target;
}

void DrawLog::noteOther(BreakReason reason, const Model* model) {
    if (draws_.size() == device_.counts().drawCalls) return;
    draws_.resize(device_.counts().drawCalls,
                  {reason, model ? model->subject : UINT32_MAX, target_});
    if (reason != BreakReason::Backdrop) pending_ = reason;
}

void DrawLog::noteModel(const DrawItem& item, uint32_t vertices) {
    if (draws_.size() == device_.counts().drawCalls) return;
    const BreakReason reason = item.alphaThreshold > 0 ? BreakReason::Clip
                               : pending_              ? *pending_
                                                       : compare(item);
    draws_.push_back({reason, item.model->subject, target_, vertices, item.state.imageCount});
    pending_.reset();
    last_ = item;
}

void DrawLog::noteOverflow(const DrawItem& item, uint32_t vertices, uint32_t firstEntry) {
    if (draws_.size() == device_.counts().drawCalls) return;
    draws_.push_back({BreakReason::PageFull, item.model->subject, target_, vertices,
                      item.state.imageCount, firstEntry});
}

BreakReason DrawLog::compare(const DrawItem& item) const {
    using enum BreakReason;
    const DrawState& a = last_.state;
    const DrawState& b = item.state;
    const Model& earlier = *last_.model;
    const Model& later = *item.model;
    if (last_.coverage != item.coverage || (a.hasTilts && b.hasClips()) ||
        (a.hasClips() && b.hasTilts))
        return Clip;
    if (earlier.as<model::Primitive>() || later.as<model::Primitive>()) return Primitive;
    if (earlier.fillsView() || later.fillsView()) return ViewFill;
    if (last_.model == item.model || (a.effect == b.effect && !a.effect->letsNodesBatch))
        return Passes;
    if (a.effect != b.effect) return Material;
    if (a.format != b.format) return Format;
    if (a.blend != b.blend) {
        return !a.material && std::max(a.blend, b.blend) == quadrille::BlendMode::Add ? Additive
                                                                                      : BlendMode;
    }
    if (b.format) return a.material != b.material ? Material : PageFull;
    if (earlier.as<model::Entries>()->scene != later.as<model::Entries>()->scene ||
        a.isTiles != b.isTiles || a.interlocks != b.interlocks) {
        return BatchNode;
    }
    if (!a.canAbsorb(b)) return Textures;
    return a.material != b.material ? Material : Order;
}

}  // namespace quadrille
