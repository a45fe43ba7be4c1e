#include "pipeline/layer_builder.h"

#include "forward/draw_list.h"

namespace quadrille {
namespace {

// This many pixels from the origin, a float is still good to 1/256 of one.
constexpr double kPreciseReach = 32768;

ModelType modelTypeFor(const RenderCommand& command) {
    const CommandType type = command.type;
    if (type == CommandType::Mesh) return ModelType::Meshes;
    if (type == CommandType::Batch) return ModelType::Batch;
    if (type == CommandType::Group)
        return command.filters ? ModelType::EnterFilters : ModelType::EnterClip;
    return type == CommandType::Custom ? ModelType::Custom : ModelType::Primitive;
}

}  // namespace

LayerBuilder::LayerBuilder(const Stores& stores, LayerSet& layers, RenderFlow& flow,
                           gfx::Device& device, ShapeRefiner& refiner, GlyphMaker& glyphMaker,
                           Batching batching)
    : nodes_(stores.nodes),
      frames_(stores.frames),
      materials_(stores.materials),
      layers_(layers),
      flow_(flow),
      device_(device),
      refiner_(refiner),
      batching_(batching),
      recorder_(nodes_, flow, device),
      survey_(stores, layers),
      labels_(nodes_, glyphMaker) {}

Affine LayerBuilder::cellsToLayer(const Layer& layer) const {
    return translation(-nodes_.branch(layer.id).world[2]);
}

// From a node's space to that of its layer's cells.
Affine LayerBuilder::toCells(Slot node) const {
    const NodeBlock& b = nodes_.block(node);
    return concatenate(nodes_.branch(b.parent[node]).world, localTransform(b, node));
}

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
    const Focus inCells = focus.within(cellsToLayer(root));
    for (const BranchId id : root.batches) {
        Layer& batch = *layers_.find(id);
        const Focus inner = inCells.within(toCells(nodes_.branch(id).node));
        keepPrecise(batch, inner);
        const Affine placement = concatenate(
            concatenate(cellsToLayer(root), toCells(nodes_.branch(id).node)), cellsToLayer(batch));
        prepare(batch, inner.scale, placement, surface);
        prepareStencils(batch, inner.scale, placement, surface);
    }
    prepare(root, focus.scale, cellsToLayer(root), surface);
    prepareStencils(root, focus.scale, cellsToLayer(root), surface);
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
    const glm::dvec2 offset = glm::abs(focus.point - cellsToLayer(layer)[2]) * focus.scale;
    const double distance = std::max(offset.x, offset.y);
    if (distance < kPreciseReach || !std::isfinite(distance)) return;
    // A whole number keeps whole positions exact.
    flow_.moveOrigin(layer, focus.scale < 1024 ? glm::round(focus.point) : focus.point);
}

void LayerBuilder::prepare(Layer& layer, double scale, const Affine& placement, Surface& surface) {
    refineShapes(layer, scale);
    findSights(layer, placement);
    if (labels_.refine(layer, sightsInCells_)) flow_.update();
    refreshSources(layer);
    if (layer.redo == Redo::Fill && !layer.batcher.clips().refresh()) layer.require(Redo::Pack);
    if (layer.materialRevision != materials_.revision() && !layer.batcher.stillMerges()) {
        layer.require(Redo::Pack);
    }
    if (layer.redo >= Redo::Pack) visitRenderQueue(layer);
    if (layer.redo >= Redo::Fill) {
        layer.batcher.fillBuffers();
        layer.depth.refresh({nodes_, frames_, materials_}, layer.batcher.scene());
        layer.changedAt = layers_.now();
    }
    layer.redo = Redo::Nothing;
    renewModels(layer, surface);
    layer.materialRevision = materials_.revision();

    layer.depth.listLights(nodes_, surface.lights);
    surface.changedAt = std::max(surface.changedAt, layer.changedAt);
    surface.targets.insert(surface.targets.end(), layer.targets.begin(), layer.targets.end());
}

void LayerBuilder::findSights(const Layer& layer, const Affine& placement) {
    const bool needsThem = !layer.labels.empty() || !layer.sources.empty();
    const std::optional<Affine> toCells = needsThem ? invert(placement) : std::nullopt;
    sightsInCells_.clear();
    for (size_t i = 0; toCells && i < sights_.size(); ++i) {
        const auto& [area, scale, mask] = sights_[i];
        // Masks mean nothing inside a stencil.
        const bool isStencil = nodes_.branch(layer.id).role == Role::Stencil;
        sightsInCells_.push_back({area.transformed(*toCells), scale * largestScale(placement),
                                  isStencil ? UINT32_MAX : mask});
    }
}

void LayerBuilder::refreshSources(Layer& layer) {
    using enum QuadSource::Change;
    // Filters can bring into view what lies outside it. A stencil that several clips share is
    // prepared for each in turn, and must then hold what all of them see.
    double beyond = layer.survey.hasFilters || layer.isUnderFilters ? 2 * kMaxFilterPadding : 1;
    if (nodes_.isSharedStencil(layer.id)) beyond = 1e12;
    for (const auto [slot, mask, isTilted] : layer.sources) {
        areas_.clear();
        const std::optional<Affine> toNode = invert(toCells(slot));
        for (const Sight& sight : sightsInCells_) {
            if (!toNode || !(sight.mask & mask)) continue;
            areas_.push_back(sight.widened(isTilted || !layer.isFlat)
                                 .grown(glm::dvec2(beyond / sight.scale))
                                 .transformed(*toNode));
        }
        const auto change = nodes_.renderData(slot).quads->refresh({nodes_, frames_, slot}, areas_);
        if (change == Lost) device_.report({Status::TextureDestroyed});
        if (change == None) continue;
        const uint8_t parts = change >= Layout  ? stale::kAll
                              : change == Moved ? stale::kPlacement
                                                : 0;
        layer.batcher.stale().mark(nodes_.block(slot).cell[slot], parts);
        layer.require(change >= Layout ? Redo::Pack : Redo::Fill);
    }
}

void LayerBuilder::refineShapes(Layer& layer, double scale) {
    if (layer.redo == Redo::Nothing && scale <= layer.shapeScale) return;
    layer.shapeScale = scale;
    bool refined = false;
    for (const Slot slot : layer.shapes) {
        const NodeBlock& b = nodes_.block(slot);
        const glm::dvec2 own = glm::abs(b.scale[slot]);
        const double needed =
            scale * largestScale(nodes_.branch(b.parent[slot]).world) * std::max(own.x, own.y);
        if (!(needed > nodes_.renderData(slot).detail)) continue;
        refiner_.refineShape(slot, needed);
        refined = true;
    }
    if (refined) flow_.update();
}

void LayerBuilder::visitRenderQueue(Layer& layer) {
    ModelBatcher& batcher = layer.batcher;
    ++layer.packing;
    layer.sliceStarts.clear();
    layer.depth.clearMeshes();
    batcher.begin(layer.commands.nodeCount());
    nesting_.assign(1, {});
    const auto process = [&](const RenderCommand& command, std::span<const Slot> slots,
                             bool outermost) {
        const size_t slice = layer.sliceStarts.size();
        if (outermost && slice < layer.sliceZs.size() && command.globalZ == layer.sliceZs[slice]) {
            layer.sliceStarts.push_back(batcher.cut());
        }
        processRenderCommand(layer, command, slots);
    };
    layer.commands.visit(process, [&] {
        if (nesting_.back().hasModel) batcher.addModel({.type = ModelType::LeaveGroup});
        nesting_.pop_back();
    });
    layer.sliceStarts.push_back(batcher.cut());
    batcher.end();
}

// Nothing is drawn here: every command becomes models.
void LayerBuilder::processRenderCommand(Layer& layer, const RenderCommand& command,
                                        std::span<const Slot> slots) {
    const Nesting around = nesting_.back();
    if (command.type == CommandType::Group) {
        const bool mayJoin = batching_.clips && layer.isFlat && !command.filters &&
                             command.tilt == 0 && layer.survey.clipsInShader[command.index];
        const std::optional<uint32_t> clip =
            mayJoin ? layer.batcher.clips().add(slots[0], around.clip) : std::nullopt;
        nesting_.push_back(
            {clip.value_or(around.clip), around.isFiltered || command.filters, !clip});
        if (clip) return;
    }
    const bool adds = command.blend == BlendMode::Add && command.material == 0 &&
                      layer.addsWithoutBreak && !around.isFiltered;
    const BatchState state{
        .blend = adds ? BlendMode::Normal : command.blend,
        .mask = command.mask,
        .material = {command.material},
        .clip = around.clip,
        .tilt = command.tilt,
        .adds = adds,
    };
    if (command.type == CommandType::Quad) {
        layer.batcher.addQuads(slots, flow_.quads(), state);
    } else if (command.type == CommandType::Triangles) {
        layer.batcher.addTriangles(slots.front(), flow_.meshes(), state);
    } else if (command.type == CommandType::Source) {
        layer.batcher.addSource(slots.front(), flow_.sources(), state);
    } else {
        const uint32_t first = command.type == CommandType::Mesh ? layer.depth.addMeshes(slots) : 0;
        layer.batcher.addModel({
            .type = modelTypeFor(command),
            .mask = command.mask,
            .state = {.effect = &primitiveEffect(), .blend = command.blend},
            .firstCell = first,
            .endCell = first + command.count,
            .subject = slots.front(),
            .tilt = command.tilt,
            .slice = command.index,
        });
    }
}

// Models that are not made of cells take their node's state afresh. There are few of them.
void LayerBuilder::renewModels(Layer& layer, Surface& surface) {
    layer.primitives.reset();
    for (Model& model : layer.batcher.scene().items()) {
        for (const gfx::ImageId image : model.state.images())
            surface.sampled.push_back({image, model.mask});
        noteMaterial(layer, model.state.material, model.mask, surface);
        if (model.instances) noteMeshes(layer, model, surface);
        if (model.cells || model.instances || model.type == ModelType::LeaveGroup) continue;

        const Slot slot = model.subject;
        const NodeBlock& b = nodes_.block(slot);
        model.transform = toCells(slot);
        model.scaleZ = nodes_.branch(b.parent[slot]).worldScaleZ * b.scaleZ[slot];
        model.color = std::bit_cast<glm::vec4>(unpackBytes(b.color[slot]));
        if (model.type == ModelType::Custom) {
            surface.hasCustomDraws = true;
        } else if (model.type == ModelType::EnterClip) {
            renewClip(model);
        } else if (model.type == ModelType::EnterFilters) {
            renewFilters(layer, model, surface);
        } else if (model.type == ModelType::Batch) {
            Layer& batch = *layers_.find(b.branch[slot]);
            model.transform = concatenate(model.transform, cellsToLayer(batch));
            model.inner = &batch.batcher.scene();
            model.innerFirst = batch.sliceStarts[model.slice];
            model.innerEnd = batch.sliceStarts[model.slice + 1];
        } else {
            const Primitive& primitive = nodes_.data<Primitive>(slot);
            std::unique_ptr<PrimitiveBuffer>& buffer = layer.primitives.add();
            if (!buffer) buffer = std::make_unique<PrimitiveBuffer>(device_);
            model.input = buffer->prepare(primitive);
            model.bounds = primitive.bounds;
            model.pointSize = primitive.pointSize;
        }
    }
}

void LayerBuilder::noteMeshes(Layer& layer, const Model& model, Surface& surface) {
    const MeshInstance none;
    const MeshInstance* last = &none;
    for (uint32_t i = model.innerFirst; i < model.innerEnd; ++i) {
        const MeshInstance& mesh = (*model.instances)[i];
        if (mesh.material != last->material)
            noteMaterial(layer, mesh.material, model.mask, surface);
        if (mesh.image && mesh.image != last->image)
            surface.sampled.push_back({mesh.image, model.mask});
        last = &mesh;
    }
}

void LayerBuilder::noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface) {
    const Material* material = materials_.find(id);
    if (!material) return;
    if (material->revision > layer.materialRevision) layer.changedAt = layers_.now();
    for (const gfx::ImageId image : material->images) {
        if (device_.images().find(image)) surface.sampled.push_back({image, mask});
    }
}

// Their lengths are in the parent's space, so that a shadow does not turn with its node.
void LayerBuilder::renewFilters(Layer& layer, Model& model, Surface& surface) {
    const NodeBlock& b = nodes_.block(model.subject);
    const Branch& branch = nodes_.branch(b.branch[model.subject]);
    model.transform = nodes_.branch(b.parent[model.subject]).world;
    model.color = glm::vec4(branch.filterOpacity);
    model.filters = branch.filters;
    model.filtersView = branch.role == Role::Scene;
    for (const MaterialId id : model.filters) noteMaterial(layer, id, UINT32_MAX, surface);
}

void LayerBuilder::renewClip(Model& model) {
    using Type = ClipShape::Type;
    const Clip& clip = nodes_.data<Clip>(model.subject);
    const Type type = clip.stencil ? Type::Stencil : clip.rect ? Type::Rect : Type::None;
    model.clip = {type, clip.inverted, static_cast<float>(clip.radius), clip.alphaThreshold};
    model.bounds = clip.rect.value_or(Box{});
    model.inner = nullptr;
}

void LayerBuilder::prepareStencils(Layer& layer, double scale, const Affine& placement,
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
        stencil.isFlat = layer.isFlat && model.tilt == 0;
        stencil.isUnderFilters = layer.isUnderFilters || layer.survey.hasFilters;
        prepare(stencil, scale * largestScale(model.transform),
                concatenate(placement, model.transform), surface);
        // Masks mean nothing inside a stencil.
        for (Surface::Sampled& image : std::span(surface.sampled).subspan(sampled))
            image.mask = UINT32_MAX;
        model.inner = &stencil.batcher.scene();
    }
}

}  // namespace quadrille
