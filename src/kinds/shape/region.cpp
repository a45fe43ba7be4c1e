#include "kinds/shape/region.h"

namespace quadrille {

glm::dvec2* RingStack::roomFor(size_t count) {
    if (used_ + count > points_.size()) points_.resize(used_ + count + count / 4);
    return points_.data() + used_;
}

void RingStack::finishRing(const glm::dvec2* end, bool isMask) {
    const auto stop = static_cast<uint32_t>(end - points_.data());
    if (stop - used_ < 3) return;
    rings_.push_back({used_, stop, isMask});
    used_ = stop;
}

void RingStack::popTo(uint32_t count) {
    rings_.resize(count);
    used_ = count == 0 ? 0 : rings_.back().end;
}

void RingStack::add(const Contours& rings, const Affine& transform, bool isMask) {
    for (const Contours::Contour& ring : rings.list) {
        glm::dvec2* out = roomFor(ring.end - ring.first);
        for (const Contours::Point& point : rings.pointsOf(ring))
            *out++ = apply(transform, point.at);
        finishRing(out, isMask);
    }
}

// Sutherland and Hodgman's way: whatever is beyond the limit is replaced by a run along it.
RingStack::Part RingStack::cut(Part part, int axis, double limit, bool keepsLow) {
    const uint32_t first = all().end;
    const double sign = keepsLow ? 1 : -1;
    for (uint32_t i = part.first; i < part.end; ++i) {
        const Ring ring = rings_[i];
        glm::dvec2* out = roomFor(size_t{2} * (ring.end - ring.first));
        const std::span points(points_.data() + ring.first, points_.data() + ring.end);
        const glm::dvec2* from = &points.back();
        bool wasKept = (limit - (*from)[axis]) * sign > 0;
        for (const glm::dvec2& to : points) {
            const bool isKept = (limit - to[axis]) * sign > 0;
            if (isKept != wasKept) {
                // From the end that is kept, which may be far nearer than the other.
                const glm::dvec2 inner = isKept ? to : *from;
                const glm::dvec2 outer = isKept ? *from : to;
                *out =
                    inner + (outer - inner) * ((limit - inner[axis]) / (outer[axis] - inner[axis]));
                (*out++)[axis] = limit;
            }
            if (isKept) *out++ = to;
            from = &to;
            wasKept = isKept;
        }
        finishRing(out, ring.isMask);
    }
    return {first, all().end};
}

}  // namespace quadrille
