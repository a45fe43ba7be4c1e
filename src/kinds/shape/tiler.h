// Turns a region into cells: the squares of a grid that it reaches, each with the few edges that
// pass through it. The shader then finds each pixel's exact coverage. Cells never overlap, so
// translucent paint covers each pixel once, and no step looks for crossings outside one cell.
//
// Triangles with soft edges lost to this. They cannot show a part that is thinner than a pixel, and
// a path of n points may cross itself n² times.
#pragma once

#include "kinds/shape/boundary_finder.h"
#include "kinds/shape/mark_writer.h"
#include "kinds/shape/path_tracer.h"

namespace quadrille {

class Tiler {
public:
    explicit Tiler(MarkWriter& writer) : writer_(writer) {}

    // Then add rings, and either tile or blur them.
    void begin(const Viewpoint& viewpoint);
    void add(const Contours& rings, glm::dvec2 offset = {}, bool isMask = false);
    // Returns whether some cell had too many edges, and holds samples that suit only this scale.
    bool tile(RegionRule rule, const MarkPaint& paint, bool asOneCell);
    // As one cell of samples. The deviation is in the node's units.
    void blur(RegionRule rule, const MarkPaint& paint, double deviation);

private:
    // For cells [low, high).
    void divide(RingStack::Part part, glm::ivec2 low, glm::ivec2 high);
    void addCell(RingStack::Part part, glm::ivec2 place);

    MarkWriter& writer_;
    RingStack rings_;  // in pixels, from the corner of the viewpoint's area
    BoundaryFinder boundary_;
    CoverageGrid grid_;

    Viewpoint viewpoint_;
    RegionRule rule_;
    glm::dvec2 origin_{};  // of the cells
    glm::ivec2 cellSize_{};
    uint32_t style_ = 0;
    bool prefersSamples_ = false;
    bool hasSamples_ = false;
};

}  // namespace quadrille
