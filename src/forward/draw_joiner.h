// Lets a draw join an earlier one with the same state, if it overlaps nothing that is drawn between
// them. It works afresh for each view of each frame, so it stays right however things move. Joined
// models are in one scene, and their ranges of entries are drawn as one list.
#pragma once

#include "forward/box_tree.h"
#include "forward/draw_item.h"

namespace quadrille {

class DrawJoiner {
public:
    struct Pixel {
        double size;  // in the world
        double resolution;
    };

    // The items' ranges are in `ranges`.
    DrawJoiner(const MaterialStore& materials, Culler& culler, std::vector<EntryRange>& ranges)
        : materials_(materials), culler_(culler), ranges_(ranges) {}

    // For the last item, whose model has known bounds. True if it has joined another, and must go.
    bool offer(std::span<DrawItem> items, Pixel pixel);
    // Nothing after this joins anything before it. Items are complete only once it has been called.
    void close(std::span<DrawItem> items);

private:
    // How many draws back it looks for one to join.
    static constexpr size_t kLookBack = 10;

    struct Member {
        const Model* model;
        EntryRanges ranges;
    };
    // An item that others may still join.
    struct Group {
        size_t item = 0;
        std::vector<Member> members;
        BoxTree boxes;  // of as many members as have been asked about
    };

    bool canJoin(const DrawItem& earlier, const DrawItem& item) const;
    Box boxOf(const Model& model, const Affine& toWorld, Pixel pixel);
    bool isClear(std::span<const DrawItem> items, size_t firstGroup, Pixel pixel);
    void finish(const Group& group, DrawItem& item);
    Group& group(size_t index) { return groups_[(first_ + index) % kLookBack]; }

    const MaterialStore& materials_;
    Culler& culler_;
    std::vector<EntryRange>& ranges_;
    std::array<Group, kLookBack> groups_;  // a ring
    size_t first_ = 0;
    size_t count_ = 0;
};

}  // namespace quadrille
