#include "pipeline/layer_survey.h"

namespace quadrille {
namespace {

bool mayErase(const RenderCommand& command, const Material* material) {
    const auto erases = [](const Pass& pass) {
        return pass.state.blendFactors || pass.state.blendMode == BlendMode::Erase;
    };
    return command.type == CommandType::Custom || command.blend == BlendMode::Erase ||
           command.inherited.isErasing ||
           (material && material->effect && std::ranges::any_of(material->effect->passes, erases));
}

std::vector<ShownNode>& preparedBy(Chunk& chunk, Assembler* kind) {
    const auto found = std::ranges::find(chunk.prepared, kind, &Chunk::KindNodes::kind);
    if (found != chunk.prepared.end()) return found->nodes;
    return chunk.prepared.emplace_back(Chunk::KindNodes{kind}).nodes;
}

void surveyChunk(const Stores& stores, Chunk& chunk) {
    Contents& contents = chunk.contents;
    contents.clear();
    for (Chunk::KindNodes& part : chunk.prepared) part.nodes.clear();
    chunk.hasGroups = chunk.hasAdditive = false;
    for (const RenderCommand& command : chunk.list.commands()) {
        const Inherited& inherited = command.inherited;
        const Material* material = stores.materials.find({command.material});
        contents.mayErase |= mayErase(command, material);
        chunk.hasGroups |= inherited.group != kNoBranch;
        chunk.hasAdditive |= command.blend == BlendMode::Add;

        // The rest is never true of a node in a run.
        const Slot slot = chunk.list.nodes()[command.first];
        const NodeBlock& b = stores.nodes.block(slot);
        const ShownNode shown{slot, inherited.mask, inherited.tilt != kNoSlot, inherited.isIsolated,
                              material && material->effect && material->effect->movesVertices};
        if (command.isPrepared) preparedBy(chunk, b.kind[slot]).push_back(shown);
        if (command.type == CommandType::Source) contents.sources.push_back(shown);
        contents.prepares |= command.isPrepared || command.type == CommandType::Source;
        if (b.is(slot, Container::Target)) contents.targets.push_back(slot);
        if (command.type == CommandType::Batch && command.isFirstSlice)
            contents.batches.push_back(b.branch[slot]);
    }
    chunk.isSurveyed = true;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

void survey(const Stores& stores, Layer& layer) {
    if (layer.surveyedOrder == layer.order.revision()) return;
    Contents& all = layer.contents;
    all.clear();
    for (Chunk* chunk : layer.order.chunks()) {
        if (!chunk->isSurveyed) surveyChunk(stores, *chunk);
        append(all.batches, chunk->contents.batches);
        append(all.targets, chunk->contents.targets);
        append(all.sources, chunk->contents.sources);
        all.prepares |= chunk->contents.prepares;
        all.mayErase |= chunk->contents.mayErase;
    }
    layer.surveyedOrder = layer.order.revision();
}

}  // namespace quadrille
