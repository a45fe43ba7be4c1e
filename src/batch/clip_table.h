// For each group: whether the shader can apply it, so that it ends no batch. That is true of
// rectangle clips, as long as all such clips around one another come to at most two shapes.
// Parallel plain rectangles make one.
#pragma once

#include <memory>

#include "forward/record_tables.h"
#include "scene/node_store.h"

namespace quadrille {

// How to draw what is in a group.
struct Clipping {
    // The innermost group that a view must open, with a scissor, a stencil or a filter's target.
    BranchId container = kNoBranch;
    uint32_t address = 0;  // among the GPU's data, of the clips inside that; zero for none
    uint8_t shapeCount = 0;

    bool operator==(const Clipping&) const = default;
};

class ClipTable {
public:
    ClipTable(const NodeStore& nodes, RecordTables& tables) : nodes_(nodes), tables_(tables) {}

    // Takes a group's present rectangle, after that of the group around it. Returns whether its
    // Clipping has changed.
    bool refresh(BranchId group);
    Clipping clippingOf(BranchId group) const {
        return group == kNoBranch ? Clipping{} : entries_[group]->clipping;
    }

private:
    struct Shape {
        Affine fromRecords{0.0};
        Box rect{{-1, -1}, {1, 1}};
        double radius = 0;
        bool inverted = false;

        bool isPlain() const { return radius == 0 && !inverted; }
    };
    // All the clips between a group and its container.
    struct Shapes {
        uint32_t count = 0;
        std::array<Shape, 2> list;
        Box bounds{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
    };
    struct Entry {
        Clipping clipping;
        Shapes shapes;
        Lease data;
    };

    // False if the group's own shape cannot be added.
    bool addShape(const Branch& group, Shapes& shapes) const;
    uint32_t write(Entry& entry);

    const NodeStore& nodes_;
    RecordTables& tables_;
    std::vector<std::unique_ptr<Entry>> entries_;  // by branch
};

}  // namespace quadrille
