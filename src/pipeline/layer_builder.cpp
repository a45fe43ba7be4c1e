#include "pipeline/layer_builder.h"

#include "pipeline/layer_survey.h"

namespace quadrille {
namespace {

// This many pixels from the origin, a float is still good to 1/256 of one.
constexpr double kPreciseReach = 32768;

bool hasStrayed(Focus focus, glm::dvec2 origin) {
    const glm::dvec2 offset = glm::abs(focus.point - origin) * focus.scale;
    const double distance = std::max(offset.x, offset.y);
    return distance >= kPreciseReach && std::isfinite(distance);
}

}  // namespace

LayerBuilder::LayerBuilder(const Stores& stores, LayerSet& layers, RecordStore& records,
                           gfx::Device& device, const Batching& batching)
    : stores_(stores),
      nodes_(stores.nodes),
      layers_(layers),
      device_(device),
      batching_(batching),
      clips_(nodes_, records.tables),
      tilts_(nodes_, records),
      updateStep_(stores, device, records),
      flow_(updateStep_, layers, records, clips_),
      recorder_(nodes_, layers, clips_, device),
      orderer_(nodes_, recorder_, records.tables.work),
      preparer_(updateStep_, records, device),
      packer_(device, stores, records, clips_, tilts_),
      renewer_({stores, device, records}, layers, tilts_) {}

void LayerBuilder::update(const StartStep& step) {
    flow_.start(step);
    flow_.update();
}

Layer& LayerBuilder::acquire(BranchId id) {
    if (Layer* layer = layers_.find(id)) return *layer;
    Layer& layer = layers_.claim(id);
    flow_.update();
    return layer;
}

void LayerBuilder::build(Layer& root, const Viewing& viewing) {
    Surface& surface = root.surface;
    openMasks_.clear();
    surface.sampled.clear();
    surface.targets.clear();
    surface.lights.clear();
    surface.changedAt = layers_.lastDrop();
    surface.hasCustomDraws = false;
    surface.isFinal = viewing.isFinal;

    order(root);
    orderBatches(root);
    // Additive entries can write no alpha only while the target stays opaque, whatever draws on it.
    const bool isOpaque = viewing.isOpaque && !mayErase(root);

    keepPrecise(root, viewing.focus);
    const Affine toRoot = recordsToLayer(nodes_, root.id);
    const LayerView view{viewing.sights, toRoot, viewing.focus.within(toRoot), viewing.isFlat};
    for (const BranchId id : root.contents.batches) {
        Layer& batch = *layers_.find(id);
        const Branch& branch = nodes_.branch(id);
        const Affine transform = layerTransform(nodes_, branch.node);
        const Focus focus = view.focus.within(transform);
        keepPrecise(batch, focus);
        const Affine toBatch = recordsToLayer(nodes_, id);
        const LayerView inner{
            viewing.sights, concatenate(concatenate(view.placement, transform), toBatch),
            focus.within(toBatch), view.isFlat && branch.inherited.tilt == kNoSlot,
            branch.inherited.isIsolated};
        buildModels(batch, inner, isOpaque, surface);
        buildBorrowed(batch, inner, surface);
    }
    buildModels(root, view, isOpaque, surface);
    buildBorrowed(root, view, surface);
}

bool LayerBuilder::mayErase(const Layer& root) const {
    const auto inBatch = [this](BranchId id) { return layers_.find(id)->contents.mayErase; };
    return root.contents.mayErase || std::ranges::any_of(root.contents.batches, inBatch);
}

void LayerBuilder::order(Layer& layer) {
    orderer_.update(layer);
    survey(stores_, layer);
}

// A batch is ordered by itself. The layer around it hears of that only if its slices change.
void LayerBuilder::orderBatches(Layer& root) {
    for (const BranchId id : root.contents.batches) {
        if (!layers_.find(id)) layers_.claim(id).sliceZs = {nodes_.branch(id).inherited.globalZ};
    }
    flow_.update();
    for (const BranchId id : root.contents.batches) {
        Layer& batch = *layers_.find(id);
        const Branch& branch = nodes_.branch(id);
        const Inherited inherited = branch.forChildren();
        batch.journal.isOverfull |= std::exchange(batch.inherited, inherited) != inherited;
        const uint32_t before = batch.order.revision();
        order(batch);
        if (batch.order.revision() != before && orderer_.updateSlices(batch))
            root.journal.addEdit(branch.node);
    }
    order(root);
}

// Records hold floats, so their origin follows the view when that strays far from it.
void LayerBuilder::keepPrecise(Layer& layer, Focus focus) {
    if (!hasStrayed(focus, recordsToLayer(nodes_, layer.id)[2])) return;
    // A whole number keeps whole positions exact.
    flow_.moveOrigin(layer, focus.scale < 1024 ? glm::round(focus.point) : focus.point);
}

// The origin of a stencil or a mask follows the view only within its bounds, so a small one that is
// far away is left alone. One that is shared has no one view to follow, and only keeps within them.
void LayerBuilder::keepBorrowedPrecise(Layer& layer, Focus focus, bool isShared) {
    if (const glm::dvec2 origin = recordsToLayer(nodes_, layer.id)[2]; hasStrayed(focus, origin)) {
        const Rect bounds = worldBounds(stores_, nodes_.branch(layer.id).node);
        focus.point = glm::clamp(isShared ? origin : focus.point, bounds.position,
                                 bounds.position + bounds.size);
    }
    keepPrecise(layer, focus);
    layer.batcher.scene().origin = recordsToLayer(nodes_, layer.id)[2];
}

void LayerBuilder::buildModels(Layer& layer, const LayerView& view, bool isOpaque,
                               Surface& surface) {
    preparer_.prepare(layer, view, surface);
    packer_.pack(layer, {.isBatch = nodes_.branch(layer.id).role == Role::Batch,
                         .clipsInShader = batching_.clips && view.isFlat,
                         .addsWithoutBreak = batching_.additive && isOpaque && !view.isIsolated});
    if (std::exchange(layer.journal.hasChanged, false)) {
        renewer_.renewInstances(layer);
        layer.batcher.scene().changedAt = layers_.now();
    }
    renewer_.renewModels(layer, surface);
    layer.materialRevision = stores_.materials.revision();

    surface.changedAt = std::max(surface.changedAt, layer.batcher.scene().changedAt);
    const std::vector<Slot>& targets = layer.contents.targets;
    surface.targets.insert(surface.targets.end(), targets.begin(), targets.end());
}

// NOLINTNEXTLINE(misc-no-recursion): masks nest only a few deep
void LayerBuilder::buildBorrowed(Layer& layer, const LayerView& view, Surface& surface) {
    for (Model& model : layer.batcher.scene().models.items()) {
        auto* clip = model.as<model::EnterClip>();
        auto* picture = model.as<model::EnterPicture>();
        BranchId id = kNoBranch;
        if (clip && clip->shape == model::EnterClip::Shape::Stencil) {
            const NodeId root = nodes_.data<Clip>(model.subject).stencil;
            if (nodes_.alive(root)) id = nodes_.block(root.slot()).branch[root.slot()];
        } else if (picture && picture->hasMask) {
            id = nodes_.maskOf(nodes_.branchOf(model.subject).isolation);
        } else {
            continue;
        }
        const bool isTooDeep = picture && (openMasks_.size() == kMaxMaskDepth ||
                                           std::ranges::count(openMasks_, id) > 0);
        if (id == kNoBranch || isTooDeep) {
            device_.reportOnce(
                {isTooDeep ? Status::MasksTooDeep : Status::NodeDestroyed, model.subject});
            continue;
        }
        Layer& borrowed = acquire(id);
        order(borrowed);
        const size_t sampled = surface.sampled.size();
        const size_t lights = surface.lights.size();
        const Affine& toUser = clip ? model.pose.transform : picture->ownTransform;
        const bool isShared = view.isShared || nodes_.isShared(id);
        keepBorrowedPrecise(borrowed, view.focus.within(toUser), isShared);
        const Affine transform = concatenate(toUser, recordsToLayer(nodes_, id));
        const LayerView inner{
            view.sights,
            concatenate(view.placement, transform),
            view.focus.within(transform),
            view.isFlat && model.tilt == kNoSlot,
            view.isIsolated || nodes_.branchOf(model.subject).inherited.isIsolated,
            isShared};
        buildModels(borrowed, inner, false, surface);
        openMasks_.push_back(id);
        if (picture) buildBorrowed(borrowed, inner, surface);
        openMasks_.pop_back();
        // Lights and culling masks mean nothing inside it.
        surface.lights.resize(lights);
        for (Surface::Sampled& image : std::span(surface.sampled).subspan(sampled))
            image.mask = UINT32_MAX;
        (clip ? clip->stencil : picture->mask) = &borrowed.batcher.scene();
    }
}

}  // namespace quadrille
