// A fixed list of nodes, one property of which is set or read at a time. Nodes that were made one
// after another lie side by side in their columns, so it works on runs. It passes over nodes that
// have been destroyed.
#pragma once

#include <span>

#include "scene/node_columns.h"

namespace quadrille {

// Where a property's numbers are kept.
struct NodeField {
    enum class Store : uint8_t {
        Pairs,   // `offset` doubles into a NodeBlock, in a column of pairs
        Depths,  // `offset` doubles into a Depth
        ScaleZ,
        Values,  // the column of that number among an effect's attributes
        Tints,   // as 0xRRGGBB
    };

    Store store = Store::Pairs;
    uint32_t offset = 0;
    uint32_t width = 1;  // numbers to a node, which lie next to each other or in the next columns
    DirtyFlags flags = 0;
};

// The index of the first number that is not finite, or their count.
template <class Number>
size_t firstNotFinite(std::span<const Number> numbers);

class NodeList {
public:
    // A null handle stands for a destroyed node.
    void assign(const NodeColumns& nodes, std::span<const NodeId> ids);
    // Leaves out the nodes that have been destroyed. False if so many have been that a handle could
    // name another node by now, and the list must be assigned again.
    bool refresh(const NodeColumns& nodes);

    // For the nodes at [first, end) of the list. `numbers` has the field's width for every node.
    template <class Number>
    void write(NodeColumns& nodes, const NodeField& field, std::span<const Number> numbers,
               uint32_t first, uint32_t end) const;
    void read(NodeColumns& nodes, const NodeField& field, std::span<double> numbers, uint32_t first,
              uint32_t end) const;

    // The first live node from `index` on, and the first after that with another material.
    glm::uvec2 nextWithOneMaterial(const NodeColumns& nodes, uint32_t index) const;

private:
    struct Run {
        uint32_t index;  // in the list
        Slot slot;
        uint32_t count;
    };

    void findRuns(const NodeColumns& nodes);
    template <class Visit>
    void forEachRun(uint32_t first, uint32_t end, Visit visit) const;

    std::vector<NodeId> ids_;
    std::vector<Run> runs_;
    uint32_t freedBefore_ = 0;
};

}  // namespace quadrille
