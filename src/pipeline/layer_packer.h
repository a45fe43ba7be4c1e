// Visits a layer's sorted commands, and has the ModelBatcher pack them into models. Nothing is
// drawn here.
#pragma once

#include "pipeline/layer.h"

namespace quadrille {

class LayerPacker {
public:
    // With `clipsInShader`, a rectangular clip need not break a batch.
    explicit LayerPacker(bool clipsInShader) : clipsInShader_(clipsInShader) {}

    void visitRenderQueue(Layer& layer);

private:
    // What holds inside an open group.
    struct Nesting {
        uint32_t clip = ClipTable::kNone;
        bool isFiltered = false;
        bool hasModel = false;  // the group itself, which then needs another at its end
    };

    void processRenderCommand(Layer& layer, const RenderCommand& command,
                              std::span<const Slot> slots);

    const bool clipsInShader_;
    std::vector<Nesting> nesting_;
};

}  // namespace quadrille
