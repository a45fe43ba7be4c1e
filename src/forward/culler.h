// Finds which of a model's cells reach into an area. It scans the placements, which lie in order in
// memory, and keeps the answer for as long as it holds. A tree or a grid would answer sooner, but
// would have to be kept up to date and its finds sorted back into draw order.
#pragma once

#include <memory>

#include "forward/model.h"

namespace quadrille {

class Culler {
public:
    explicit Culler(gfx::Device& device);

    // Answers are remembered by the order in which they are asked for.
    void beginFrame() { selections_.reset(); }

    // Areas and bounds are in the space of the model's scene.
    static const Box& boundsOf(const Model& model);
    // Costs almost nothing for a model that is in view, as it stops at the first cell that is.
    static bool reaches(const Model& model, const Box& area);
    // The cells that reach `area`, in draw order. With `slack`, a fraction of the area's size, the
    // answer covers that much more on each side and is used again while the area stays within it.
    InputAssembler select(const Model& model, const Box& area, double slack);

private:
    struct Selection {
        explicit Selection(gfx::Device& device) : indices(device) {}

        uint32_t revision = 0;
        uint32_t firstCell = 0;
        Box area;
        InputAssembler input;
        gfx::IndexBuffer indices;
        std::vector<uint16_t> list;
    };

    void gather(const Model& model, Selection& selection);

    gfx::Device& device_;
    RecyclePool<std::unique_ptr<Selection>> selections_;
    std::vector<uint16_t> scratch_;
};

}  // namespace quadrille
