// One layer's rectangle clips that are applied by the shader, and so end no batch. Each entry holds
// all such clips around its content as at most two shapes; parallel plain rectangles make one.
#pragma once

#include "forward/model.h"
#include "scene/node_store.h"

namespace quadrille {

class ClipTable {
public:
    // Entry 0 clips nothing.
    static constexpr uint32_t kNone = 0;

    ClipTable(gfx::Device& device, const NodeStore& nodes) : nodes_(nodes), texture_(device) {}

    void reset();
    // For a clip node inside the entry `outer`. Nothing if the shader cannot apply it.
    std::optional<uint32_t> add(Slot node, uint32_t outer);
    // Takes the nodes' present rectangles. False if adding them again would give other answers.
    bool refresh();
    // Brings source() up to date, and says whether it has changed.
    bool write();

    const ClipSource& source() const { return source_; }

private:
    struct Shape {
        Affine fromCells{0.0};
        Box rect{{-1, -1}, {1, 1}};
        double radius = 0;
        bool inverted = false;

        bool isPlain() const { return radius == 0 && !inverted; }
    };
    struct Entry {
        Slot node = kNoSlot;
        uint32_t outer = kNone;
        bool fits = true;
        uint32_t count = 0;
        std::array<Shape, 2> shapes;
        Box bounds{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
    };

    Entry compute(Slot node, uint32_t outer) const;

    const NodeStore& nodes_;
    std::vector<Entry> entries_;
    gfx::DataTexture texture_;
    uint32_t rows_ = 0;
    ClipSource source_{&texture_};
};

}  // namespace quadrille
