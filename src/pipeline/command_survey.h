// Looks through a layer's commands for what decides how they may be packed.
#pragma once

#include "pipeline/layer_set.h"

namespace quadrille {

class CommandSurvey {
public:
    CommandSurvey(const Stores& stores, LayerSet& layers) : stores_(stores), layers_(layers) {}

    // Fills in `layer.survey`, and `isUnderFilters` of its batches.
    void run(Layer& layer);

private:
    bool canClipInShader(const RenderCommand& command, Slot first, const Effect* effect) const;

    Stores stores_;
    LayerSet& layers_;
    std::vector<const RenderCommand*> groups_;
};

}  // namespace quadrille
