#include "pipeline/layer_preparer.h"

#include "forward/draw_list.h"

namespace quadrille {

void LayerPreparer::prepare(Layer& layer, std::span<const Sight> sights, const Affine& placement,
                            double scale, Surface& surface) {
    if (layer.kinds.empty() && layer.sources.empty()) return;
    findSights(layer, sights, placement);
    const bool hasChanged = layer.redo != Redo::Nothing;
    const bool hasFilters = layer.survey.hasFilters || layer.isUnderFilters;
    bool madeDirty = false;
    for (auto& [kind, nodes, state] : layer.kinds) {
        if (nodes.empty()) continue;
        madeDirty |= kind->prepare(nodes, {{stores_, device_, state},
                                           sightsInCells_,
                                           scale,
                                           hasChanged,
                                           layer.isFlat,
                                           hasFilters,
                                           surface.lights});
    }
    if (madeDirty) flow_.update();
    refreshSources(layer);
}

void LayerPreparer::findSights(const Layer& layer, std::span<const Sight> sights,
                               const Affine& placement) {
    sightsInCells_.clear();
    const std::optional<Affine> toCells = invert(placement);
    if (!toCells) return;
    // Masks mean nothing inside a stencil.
    const bool isStencil = nodes_.branch(layer.id).role == Role::Stencil;
    for (const auto& [area, scale, mask] : sights) {
        sightsInCells_.push_back({area.transformed(*toCells), scale * largestScale(placement),
                                  isStencil ? UINT32_MAX : mask});
    }
}

void LayerPreparer::refreshSources(Layer& layer) {
    using enum QuadSource::Change;
    // Filters can bring into view what lies outside it. A stencil that several clips share is
    // prepared for each in turn, and must then hold what all of them see.
    double beyond = layer.survey.hasFilters || layer.isUnderFilters ? 2 * kMaxFilterPadding : 1;
    if (nodes_.isSharedStencil(layer.id)) beyond = 1e12;
    for (const auto [slot, mask, isTilted] : layer.sources) {
        areas_.clear();
        const std::optional<Affine> toNode = invert(layerTransform(nodes_, slot));
        for (const Sight& sight : sightsInCells_) {
            if (!toNode || !(sight.mask & mask)) continue;
            areas_.push_back(sight.widened(isTilted || !layer.isFlat)
                                 .grown(glm::dvec2(beyond / sight.scale))
                                 .transformed(*toNode));
        }
        const auto change =
            nodes_.renderData(slot).quads->refresh({nodes_, stores_.frames, slot}, areas_);
        if (change == Lost) device_.report({Status::TextureDestroyed});
        if (change == None) continue;
        const uint8_t parts = change >= Layout  ? stale::kAll
                              : change == Moved ? stale::kPlacement
                                                : 0;
        layer.batcher.stale().mark(nodes_.block(slot).cell[slot], parts);
        layer.require(change >= Layout ? Redo::Pack : Redo::Fill);
    }
}

}  // namespace quadrille
