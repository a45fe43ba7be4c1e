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

void DrawLog::noteModel(const DrawItem& item) {
    if (draws_.size() == device_.counts().drawCalls) return;
    const BreakReason reason = item.alphaThreshold > 0 ? BreakReason::Clip
                               : pending_              ? *pending_
                                                       : compare(item);
    draws_.push_back(
        {reason, item.model->subject, target_, item.input.count, item.state.imageCount});
    pending_.reset();
    last_ = item;
}

BreakReason DrawLog::compare(const DrawItem& item) const {
    using enum BreakReason;
    const DrawState& a = last_.state;
    const DrawState& b = item.state;
    const auto either = [&](ModelType type) {
        return last_.model->type == type || item.model->type == type;
    };
    if (last_.coverage != item.coverage || (a.hasTilts && b.hasClips) || (a.hasClips && b.hasTilts))
        return Clip;
    if (either(ModelType::Primitive)) return Primitive;
    if (either(ModelType::ViewFill)) return ViewFill;
    if (last_.model == item.model || (a.effect == b.effect && !a.effect->letsNodesBatch()))
        return Passes;
    if (a.effect != b.effect) return Material;
    if (a.format != b.format) return Format;
    if (a.blend != b.blend) {
        return !a.material && std::max(a.blend, b.blend) == quadrille::BlendMode::Add ? Additive
                                                                                      : BlendMode;
    }
    if (last_.model->cells->clips != item.model->cells->clips || a.isTiles != b.isTiles) {
        return BatchNode;
    }
    if (last_.model->cells != item.model->cells) return PageFull;
    if (a.imageCount == a.effect->imageLimit()) return Textures;
    return a.material != b.material ? Material : Order;
}

}  // namespace quadrille
