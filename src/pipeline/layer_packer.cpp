#include "pipeline/layer_packer.h"

namespace quadrille {
namespace {

// For a model with no cells, until its kind gives it another.
const Effect kNoEffect;

ModelType modelTypeFor(const RenderCommand& command) {
    const CommandType type = command.type;
    if (type == CommandType::Mesh) return ModelType::Meshes;
    if (type == CommandType::Batch) return ModelType::Batch;
    if (type == CommandType::Group)
        return command.filters ? ModelType::EnterFilters : ModelType::EnterClip;
    return type == CommandType::Custom ? ModelType::Custom : ModelType::Primitive;
}

}  // namespace

void LayerPacker::visitRenderQueue(Layer& layer) {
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

void LayerPacker::processRenderCommand(Layer& layer, const RenderCommand& command,
                                       std::span<const Slot> slots) {
    const Nesting around = nesting_.back();
    if (command.type == CommandType::Group) {
        const bool mayJoin = clipsInShader_ && layer.isFlat && !command.filters &&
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
        layer.batcher.addQuads(slots, state);
    } else if (command.type == CommandType::Triangles) {
        layer.batcher.addTriangles(slots.front(), state);
    } else if (command.type == CommandType::Source) {
        layer.batcher.addSource(slots.front(), state);
    } else {
        const uint32_t first = command.type == CommandType::Mesh ? layer.depth.addMeshes(slots) : 0;
        layer.batcher.addModel({
            .type = modelTypeFor(command),
            .mask = command.mask,
            .state = {.effect = &kNoEffect, .blend = command.blend},
            .firstCell = first,
            .endCell = first + command.count,
            .subject = slots.front(),
            .tilt = command.tilt,
            .slice = command.index,
        });
    }
}

}  // namespace quadrille
