// Step 2 of a frame: brings a layer's draw order up to date with its journal. It takes each edited
// subtree out of its chunks, records it again, and finds its place by a binary search. When much of
// the layer has changed, one pass over all of it is quicker.
#pragma once

#include "pipeline/tree_recorder.h"

namespace quadrille {

class LayerOrderer {
public:
    LayerOrderer(NodeStore& nodes, TreeRecorder& recorder, Work& work)
        : nodes_(nodes), recorder_(recorder), work_(work) {}

    void update(Layer& layer);
    // Brings a batch's slices up to date with its order, and says whether they have changed.
    bool updateSlices(Layer& batch);

private:
    // These two return false if they find that a whole pass would be quicker.
    bool applyEdits(Layer& layer);
    bool insert(Layer& layer, Slot root, uint32_t& budget);
    void withdraw(Layer& layer, Slot root);
    void rebuild(Layer& layer);

    NodeStore& nodes_;
    TreeRecorder& recorder_;
    Work& work_;

    // Scratch.
    CommandList added_;
    CommandList scratch_;
    std::vector<Slot> stack_;
    std::vector<double> sliceZs_;
    RadixSorter sorter_;
};

}  // namespace quadrille
