// Closed rings, and the rule that says what they cover.
#pragma once

#include "kinds/shape/contours.h"
#include "kinds/shape/shape.h"

namespace quadrille {

struct RegionRule {
    FillRule rule = FillRule::NonZero;
    // Unless it is Center, only what is inside or outside the mask rings counts.
    Align align = Align::Center;

    // The windings of the ordinary rings and of the masks.
    bool covers(glm::ivec2 windings) const {
        const bool isInside = rule == FillRule::NonZero ? windings[0] != 0 : windings[0] % 2 != 0;
        return isInside &&
               (align == Align::Center || (windings[1] != 0) == (align == Align::Inside));
    }
    // The same for mean windings over a small area.
    double share(glm::dvec2 windings) const {
        const glm::dvec2 size = glm::abs(windings);
        const double inside = rule == FillRule::NonZero
                                  ? std::min(size[0], 1.0)
                                  : 2 * std::abs(size[0] / 2 - std::floor(size[0] / 2 + 0.5));
        const double masked = std::min(size[1], 1.0);
        return inside * (align == Align::Center ? 1 : align == Align::Inside ? masked : 1 - masked);
    }
};

// Rings that are cut down, part by part, as a stack. Cutting keeps the winding of each point that
// is left, however the rings cross, and takes time in proportion to their points.
class RingStack {
public:
    // Rings [first, end).
    struct Part {
        uint32_t first = 0;
        uint32_t end = 0;
    };

    void clear() { popTo(0); }
    void add(const Contours& rings, const Affine& transform, bool isMask);
    Part all() const { return {0, static_cast<uint32_t>(rings_.size())}; }

    // Pushes what is below `limit` on an axis, or above it.
    Part cut(Part part, int axis, double limit, bool keepsLow);
    // Leaves so many rings.
    void popTo(uint32_t count);

    uint32_t pointCount(Part part) const {
        return part.first == part.end ? 0 : rings_[part.end - 1].end - rings_[part.first].first;
    }
    // Calls visit(from, to, isMask).
    template <class Visit>
    void forEachEdge(Part part, Visit visit) const {
        for (uint32_t i = part.first; i < part.end; ++i) {
            const auto [first, end, isMask] = rings_[i];
            for (uint32_t from = end - 1, to = first; to < end; from = to++)
                visit(points_[from], points_[to], isMask);
        }
    }

private:
    struct Ring {
        uint32_t first;
        uint32_t end;
        bool isMask;
    };

    // Makes room for so many more points, and returns where they go.
    glm::dvec2* roomFor(size_t count);
    void finishRing(const glm::dvec2* end, bool isMask);

    std::vector<glm::dvec2> points_;  // it never shrinks
    uint32_t used_ = 0;
    std::vector<Ring> rings_;
};

}  // namespace quadrille
