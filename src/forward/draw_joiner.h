// Lets a draw join an earlier one with the same state, if it overlaps nothing that is drawn between
// them. It works afresh for each view of each frame, so it stays right however things move. Joined
// models are in one page, and are drawn through one list of indices.
#pragma once

#include "forward/box_tree.h"
#include "forward/draw_item.h"

namespace quadrille {

class DrawJoiner {
public:
    DrawJoiner(gfx::Device& device, const MaterialStore& materials)
        : device_(device), materials_(materials) {}

    void beginFrame() { lists_.reset(); }
    // For the last item, whose model has known bounds. True if it has joined another, and must go.
    // `pixel` is the size of one in the world.
    bool offer(std::span<DrawItem> items, double pixel);
    // Nothing after this joins anything before it. Items are complete only once it has been called.
    void close(std::span<DrawItem> items);

private:
    struct Member {
        const Model* model;
        InputAssembler input;
    };
    // An item that others may still join.
    struct Group {
        size_t item = 0;
        std::vector<Member> members;
        BoxTree boxes;  // of as many members as have been asked about
    };
    struct List {
        explicit List(gfx::Device& device) : buffer(device) {}

        gfx::IndexBuffer buffer;
        std::vector<uint16_t> indices;
    };

    bool canJoin(const DrawItem& earlier, const DrawItem& item) const;
    bool isClear(std::span<const DrawItem> items, size_t firstGroup, double pixel);
    void finish(const Group& group, DrawItem& item);
    Group& group(size_t index) { return groups_[(first_ + index) % kLookBack]; }

    gfx::Device& device_;
    const MaterialStore& materials_;
    std::array<Group, kLookBack> groups_;  // a ring
    size_t first_ = 0;
    size_t count_ = 0;
    RecyclePool<std::unique_ptr<List>> lists_;
    std::vector<uint16_t> scratch_;
};

}  // namespace quadrille
