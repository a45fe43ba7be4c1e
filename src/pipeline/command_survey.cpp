#include "pipeline/command_survey.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

// A clip takes a third of the varyings that WebGL promises, and must leave enough for an effect.
constexpr uint32_t kMostClippedValues = 8;

bool mayErase(const RenderCommand& command, const Effect* effect) {
    const auto erases = [](const Pass& pass) {
        return pass.state.blendFactors || pass.state.blendMode == BlendMode::Erase;
    };
    return command.type == CommandType::Custom || command.blend == BlendMode::Erase ||
           (effect && std::ranges::any_of(effect->passes, erases));
}

}  // namespace

bool CommandSurvey::canClipInShader(const RenderCommand& command, Slot first,
                                    const Effect* effect) const {
    if (command.tilt != 0) return false;
    if (command.type == CommandType::Group) return !command.filters;
    if (command.type != CommandType::Quad && command.type != CommandType::Triangles &&
        command.type != CommandType::Source) {
        return false;
    }
    if (effect && (effect->movesVertices || effect->valueCount > kMostClippedValues)) return false;
    return !fillsView(stores_.nodes, first);
}

void CommandSurvey::run(Layer& layer) {
    Survey& survey = layer.survey;
    survey.mayErase = survey.hasFilters = false;
    survey.clipsInShader.assign(layer.commands.queueCount(), 1);
    uint32_t filterDepth = 0;
    const auto process = [&](const RenderCommand& command, std::span<const Slot> slots, bool) {
        const Material* material = stores_.materials.find({command.material});
        const Effect* effect = material ? material->effect : nullptr;
        survey.mayErase |= mayErase(command, effect);
        if (!groups_.empty() && !canClipInShader(command, slots[0], effect)) {
            survey.clipsInShader[groups_.back()->index] = 0;
        }
        if (command.type == CommandType::Batch) {
            Layer* batch = layers_.find(stores_.nodes.block(slots[0]).branch[slots[0]]);
            batch->isUnderFilters = filterDepth > 0;
        } else if (command.type == CommandType::Group) {
            groups_.push_back(&command);
            survey.hasFilters |= command.filters;
            filterDepth += command.filters ? 1 : 0;
        }
    };
    layer.commands.visit(process, [&] {
        const RenderCommand& group = *groups_.back();
        groups_.pop_back();
        filterDepth -= group.filters ? 1 : 0;
        if (!groups_.empty())
            survey.clipsInShader[groups_.back()->index] &= survey.clipsInShader[group.index];
    });
}

}  // namespace quadrille
