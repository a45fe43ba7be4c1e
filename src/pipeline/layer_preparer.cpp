#include "pipeline/layer_preparer.h"

#include "batch/source_writer.h"
#include "forward/draw_list.h"

namespace quadrille {
namespace {

double evenResolutionOf(std::span<const Sight> sights, double scale) {
    if (sights.size() != 1) return 0;
    const glm::dvec2 errors = glm::abs(stretchesOf(sights[0].toPixels) - scale);
    return std::max(errors.x, errors.y) < 1e-6 * scale ? sights[0].resolution : 0;
}

bool ignores(const Interest& interest, const PrepareStep& step) {
    const auto isNear = [&](const Sight& sight) {
        return !(sight.area.grown(sight.area.size() * Interest::kMargin) & interest.area)
                    .containsNothing();
    };
    return step.isFlat && !step.isIsolated && step.scale >= interest.leastScale &&
           step.scale < interest.mostScale && std::ranges::none_of(step.sights, isNear);
}

}  // namespace

void LayerPreparer::prepare(Layer& layer, const LayerView& view, Surface& surface) {
    if (!layer.contents.prepares) return;
    const Prepares forAll = look(layer, view);
    const std::span sights = layer.seen.sights;
    const double resolution = evenResolutionOf(sights, view.focus.scale);
    const bool hasOtherViews = std::exchange(layer.seen.evenResolution, resolution) != resolution;
    Interest interest;
    const PrepareStep step{stores_,         update_,        sights,          view.focus.scale,
                           resolution,      view.isFlat,    view.isIsolated, view.isShared,
                           surface.isFinal, surface.lights, interest};
    for (Chunk* chunk : layer.order.chunks()) {
        if (!chunk->contents.prepares) continue;
        const bool isDue = std::exchange(chunk->preparesAgain, false) || hasOtherViews;
        const uint8_t changes = layer.journal.chunks[chunk->id];
        const Prepares least = isDue || changes != 0 ? Prepares::ForView : forAll;
        for (Chunk::KindNodes& part : chunk->prepared) {
            if (part.nodes.empty() || part.kind->options.prepares < least) continue;
            const uint8_t harmless =
                part.interest.area.containsNothing() ? chunk_change::kMoved : 0;
            if (!isDue && (changes & ~harmless) == 0 && ignores(part.interest, step)) continue;
            records_.tables.work.nodes += part.nodes.size();
            interest = {};
            chunk->preparesAgain |= part.kind->prepare(part.nodes, step);
            part.interest = interest;
        }
    }
    for (const ShownNode source : layer.contents.sources)
        refreshSource(layer, source, view.isShared);
}

Prepares LayerPreparer::look(Layer& layer, const LayerView& view) {
    sights_.clear();
    if (const std::optional<Affine> toRecords = invert(view.placement)) {
        // Culling masks mean nothing inside a stencil or a mask.
        const bool isBorrowed = nodes_.branch(layer.id).isBorrowed();
        for (const auto& [area, scale, mask, toPixels, resolution] : view.sights) {
            sights_.push_back({area.transformed(*toRecords), scale * largestScale(view.placement),
                               isBorrowed ? UINT32_MAX : mask,
                               toPixels * glm::dmat2(view.placement), resolution});
        }
    }
    Seen& seen = layer.seen;
    const bool isSame =
        seen.sights == sights_ && seen.isFlat == view.isFlat && seen.isIsolated == view.isIsolated;
    seen.sights = sights_;
    seen.isFlat = view.isFlat;
    seen.isIsolated = view.isIsolated;
    return isSame ? Prepares::Always : Prepares::ForView;
}

void LayerPreparer::refreshSource(Layer& layer, ShownNode source, bool isShared) {
    using enum QuadSource::Change;
    const auto [slot, mask, isTilted, isIsolated, isDisplaced] = source;
    // A stencil or mask that several nodes share is prepared for each in turn, and must then hold
    // what all of them see.
    double beyond = isIsolated || layer.seen.isIsolated ? 2 * kMaxFilterPadding : 1;
    if (isShared) beyond = 1e12;
    areas_.clear();
    const std::optional<Affine> toNode = invert(layerTransform(nodes_, slot));
    for (const Sight& sight : layer.seen.sights) {
        if (!toNode || !(sight.mask & mask)) continue;
        areas_.push_back(sight.widened(isTilted || !layer.seen.isFlat)
                             .grown(glm::dvec2(beyond / sight.scale))
                             .transformed(*toNode));
    }
    auto change = nodes_.sourceOf(slot).refresh({nodes_, stores_.frames, slot}, areas_);
    if (change == Lost) device_.report({Status::TextureDestroyed});
    change = records_.stateOf<SourceRecords>(slot).write(stores_, records_, slot, change);
    if (change == None) return;
    nodes_.noteChangeOf(slot);
    layer.journal.mark(nodes_.block(slot).chunk[slot], change >= Layout  ? chunk_change::kRepack
                                                       : change == Moved ? chunk_change::kMoved
                                                                         : 0);
}

}  // namespace quadrille
