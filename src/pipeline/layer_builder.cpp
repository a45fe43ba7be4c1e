#include "pipeline/layer_builder.h"

namespace quadrille {
namespace {

// This many pixels from the origin, a float is still good to 1/256 of one.
constexpr double kPreciseReach = 32768;

}  // namespace

LayerBuilder::LayerBuilder(const Stores& stores, LayerSet& layers, RenderFlow& flow,
                           gfx::Device& device, Batching batching)
    : stores_(stores),
      nodes_(stores.nodes),
      layers_(layers),
      flow_(flow),
      device_(device),
      batching_(batching),
      recorder_(nodes_, flow, device),
      survey_(stores, layers),
      preparer_(stores, flow, device),
      packer_(batching.clips),
      renewer_(stores, layers, device) {}

void LayerBuilder::build(Layer& root, const Viewing& viewing) {
    const Focus focus = viewing.focus;
    sights_ = viewing.sights;
    Surface& surface = root.surface;
    surface.sampled.clear();
    surface.targets.clear();
    surface.lights.clear();
    surface.changedAt = layers_.lastDrop();
    surface.hasCustomDraws = false;

    record(root);
    survey(root, viewing);
    keepPrecise(root, focus);
    const Focus inCells = focus.within(cellsToLayer(nodes_, root.id));
    for (const BranchId id : root.batches) {
        Layer& batch = *layers_.find(id);
        const Focus inner = inCells.within(layerTransform(nodes_, nodes_.branch(id).node));
        keepPrecise(batch, inner);
        const Affine placement =
            concatenate(concatenate(cellsToLayer(nodes_, root.id),
                                    layerTransform(nodes_, nodes_.branch(id).node)),
                        cellsToLayer(nodes_, batch.id));
        buildModels(batch, inner.scale, placement, surface);
        buildStencils(batch, inner.scale, placement, surface);
    }
    buildModels(root, focus.scale, cellsToLayer(nodes_, root.id), surface);
    buildStencils(root, focus.scale, cellsToLayer(nodes_, root.id), surface);
}

// Additive cells can write no alpha only while the target stays opaque, whatever draws on it.
void LayerBuilder::survey(Layer& root, const Viewing& viewing) {
    bool isOpaque = viewing.isOpaque;
    const auto forEachLayer = [&](auto visit) {
        visit(root);
        for (const BranchId id : root.batches) visit(*layers_.find(id));
    };
    forEachLayer([&](Layer& layer) {
        const bool isFlat = viewing.isFlat && layer.outerTilt == 0;
        if (std::exchange(layer.isFlat, isFlat) != isFlat) layer.require(Redo::Pack);
        if (layer.redo >= Redo::Pack) survey_.run(layer);
        isOpaque &= !layer.survey.mayErase;
    });
    forEachLayer([&](Layer& layer) {
        const bool adds = batching_.additive && isOpaque && !layer.isUnderFilters;
        if (std::exchange(layer.addsWithoutBreak, adds) != adds) layer.require(Redo::Pack);
    });
}

void LayerBuilder::record(Layer& root) {
    // A batch is recorded alone, and the layer around it only if that changes its slices.
    for (size_t i = 0; i < root.batches.size() && root.redo != Redo::Record; ++i) {
        Layer* batch = layers_.find(root.batches[i]);
        if (!batch) {
            root.require(Redo::Record);
        } else if (batch->redo == Redo::Record) {
            oldSlices_ = batch->sliceZs;
            recorder_.record(*batch);
            if (oldSlices_ != batch->sliceZs) root.require(Redo::Record);
        }
    }
    if (root.redo == Redo::Record) recorder_.record(root);
}

// Cells hold floats, so their origin follows the view when that strays far from it.
void LayerBuilder::keepPrecise(Layer& layer, Focus focus) {
    const glm::dvec2 offset =
        glm::abs(focus.point - cellsToLayer(nodes_, layer.id)[2]) * focus.scale;
    const double distance = std::max(offset.x, offset.y);
    if (distance < kPreciseReach || !std::isfinite(distance)) return;
    // A whole number keeps whole positions exact.
    flow_.moveOrigin(layer, focus.scale < 1024 ? glm::round(focus.point) : focus.point);
}

void LayerBuilder::buildModels(Layer& layer, double scale, const Affine& placement,
                               Surface& surface) {
    preparer_.prepare(layer, sights_, placement, scale, surface);
    if (layer.redo == Redo::Fill && !layer.batcher.clips().refresh()) layer.require(Redo::Pack);
    if (layer.materialRevision != stores_.materials.revision() && !layer.batcher.stillMerges()) {
        layer.require(Redo::Pack);
    }
    if (layer.redo >= Redo::Pack) packer_.visitRenderQueue(layer);
    if (layer.redo >= Redo::Fill) {
        layer.batcher.fillBuffers();
        layer.depth.refresh(stores_, layer.batcher.scene());
        layer.changedAt = layers_.now();
    }
    layer.redo = Redo::Nothing;
    renewer_.renewModels(layer, surface);
    layer.materialRevision = stores_.materials.revision();

    surface.changedAt = std::max(surface.changedAt, layer.changedAt);
    surface.targets.insert(surface.targets.end(), layer.targets.begin(), layer.targets.end());
}

void LayerBuilder::buildStencils(Layer& layer, double scale, const Affine& placement,
                                 Surface& surface) {
    for (Model& model : layer.batcher.scene().items()) {
        if (model.clip.type != ClipShape::Type::Stencil) continue;
        const NodeId root = nodes_.data<Clip>(model.subject).stencil;
        if (!nodes_.alive(root)) {
            device_.reportOnce({Status::NodeDestroyed, root.bits});
            continue;
        }
        Layer& stencil = flow_.acquire(nodes_.block(root.slot()).branch[root.slot()]);
        record(stencil);
        const size_t sampled = surface.sampled.size();
        const size_t lights = surface.lights.size();
        stencil.isFlat = layer.isFlat && model.tilt == 0;
        stencil.isUnderFilters = layer.isUnderFilters || layer.survey.hasFilters;
        buildModels(stencil, scale * largestScale(model.transform),
                    concatenate(placement, model.transform), surface);
        // Lights and masks mean nothing inside a stencil.
        surface.lights.resize(lights);
        for (Surface::Sampled& image : std::span(surface.sampled).subspan(sampled))
            image.mask = UINT32_MAX;
        model.inner = &stencil.batcher.scene();
    }
}

}  // namespace quadrille
