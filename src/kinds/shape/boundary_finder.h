// Applies a fill rule to the edges in one small cell. It gives the pieces that part the inside from
// the outside, so that the areas right of them add up to exactly what is covered.
//
// A line sweeps down the cell, and stops wherever an edge begins, ends or crosses another. Each
// strip between two stops is settled by itself, so rounding in one cannot spoil the next.
#pragma once

#include "kinds/shape/region.h"

namespace quadrille {

class BoundaryFinder {
public:
    static constexpr size_t kMostPieces = 48;

    // The rings lie within `cell`. False if they are too many, or too tangled.
    bool find(const RingStack& rings, RingStack::Part part, const Box& cell, RegionRule rule);
    // From the cell's corner: x and y of each end. It runs down if the inside is on its right.
    std::span<const glm::vec4> pieces() const { return pieces_; }

private:
    struct Edge {
        glm::dvec2 top;
        double bottom;
        double slope;
        glm::ivec2 turn;  // what crossing it adds to the windings
        // Above zero if the inside is on its right, and below if on its left, since the y `since`.
        int side = 0;
        double since = 0;
        double x = 0;  // near the top of the strip

        double xAt(double y) const { return top.x + slope * (y - top.y); }
    };

    struct Start {
        double y;
        Edge* edge;
    };

    // Puts the active edges in order below `y`, and returns how far that holds.
    double sortBelow(double y, double bottom);
    void settle(double y, RegionRule rule);
    void setSide(Edge& edge, int side, double y) {
        if (side != edge.side) changeSide(edge, side, y);
    }
    void changeSide(Edge& edge, int side, double y);

    std::vector<Edge> edges_;
    std::vector<Start> starts_;
    std::vector<Edge*> active_;
    std::vector<glm::vec4> pieces_;
};

}  // namespace quadrille
