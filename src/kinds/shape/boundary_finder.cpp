#include "kinds/shape/boundary_finder.h"

namespace quadrille {
namespace {

constexpr uint32_t kMostEdges = 384;
// Edges met, over all stops.
constexpr size_t kMostSteps = 6000;
// These are in pixels. Edges that are closer count as one, or shapes that touch would show a seam.
constexpr double kTogether = 1e-7;
constexpr double kThinnestStrip = 1e-6;
// Crossings that follow each other more closely share a stop.
constexpr double kLeastStep = 1.0 / 128;

}  // namespace

bool BoundaryFinder::find(const RingStack& rings, RingStack::Part part, const Box& cell,
                          RegionRule rule) {
    if (rings.pointCount(part) > kMostEdges) return false;
    const glm::dvec2 size = cell.size();
    // The left side comes first, and stands for all the edges that lie along it.
    edges_.assign(1, {{0, 0}, size.y, 0, {0, 0}});
    rings.forEachEdge(part, [&](glm::dvec2 from, glm::dvec2 to, bool isMask) {
        if (from.y == to.y || std::min(from.x, to.x) >= cell.high.x) return;
        glm::ivec2 turn(0);
        turn[isMask ? 1 : 0] = to.y > from.y ? 1 : -1;
        if (from.y > to.y) std::swap(from, to);
        if (std::max(from.x, to.x) <= cell.low.x && to.y - from.y >= size.y) {
            edges_[0].turn += turn;
        } else {
            edges_.push_back(
                {from - cell.low, to.y - cell.low.y, (to.x - from.x) / (to.y - from.y), turn});
        }
    });
    starts_.resize(edges_.size());
    // By insertion: the edges of a ring come in runs that are in order, and there are few.
    for (size_t i = 0; i < edges_.size(); ++i) {
        const Start start{edges_[i].top.y, &edges_[i]};
        size_t place = i;
        for (; place > 1 && starts_[place - 1].y > start.y; --place)
            starts_[place] = starts_[place - 1];
        starts_[place] = start;
    }

    pieces_.clear();
    active_.clear();
    size_t next = 0;
    size_t steps = 0;
    for (double y = 0; y < size.y;) {
        while (next < edges_.size() && starts_[next].y <= y)
            active_.push_back(starts_[next++].edge);
        double bottom = next < edges_.size() ? std::min(starts_[next].y, size.y) : size.y;
        std::erase_if(active_, [&](Edge* edge) {
            if (edge->bottom > y) {
                bottom = std::min(bottom, edge->bottom);
                return false;
            }
            setSide(*edge, 0, y);
            return true;
        });
        if (bottom - y > kThinnestStrip) {
            bottom = sortBelow(y, bottom);
            settle(y, rule);
        }
        y = bottom;
        steps += active_.size();
        if (steps > kMostSteps || pieces_.size() > kMostPieces) return false;
    }
    for (Edge* edge : active_) setSide(*edge, 0, size.y);
    return pieces_.size() <= kMostPieces;
}

double BoundaryFinder::sortBelow(double y, double bottom) {
    const double least = std::min(y + kLeastStep, bottom);
    // By insertion, since the order seldom changes, and edges that lie together keep theirs.
    for (size_t i = 0; i < active_.size(); ++i) {
        Edge* const edge = active_[i];
        edge->x = edge->xAt((y + least) / 2);
        size_t place = i;
        for (; place > 0 && active_[place - 1]->x > edge->x + kTogether; --place)
            active_[place] = active_[place - 1];
        active_[place] = edge;
    }
    const double end = bottom;
    for (size_t i = 1; i < active_.size(); ++i) {
        const Edge& left = *active_[i - 1];
        const Edge& right = *active_[i];
        const double overtaken = left.xAt(end) - right.xAt(end);
        const double closing = left.slope - right.slope;
        if (overtaken > 100 * kTogether && closing > 0)
            bottom = std::min(bottom, end - overtaken / closing);
        // Those that only start together must not count as one all the way down.
        if (overtaken < -1e4 * kTogether && right.x - left.x <= kTogether) bottom = least;
    }
    return std::max(bottom, least);
}

void BoundaryFinder::settle(double y, RegionRule rule) {
    glm::ivec2 windings(0);
    bool wasInside = false;
    for (size_t i = 0; i < active_.size();) {
        Edge& first = *active_[i];
        windings += first.turn;
        for (++i; i < active_.size() && active_[i]->x <= first.x + kTogether; ++i) {
            windings += active_[i]->turn;
            setSide(*active_[i], 0, y);
        }
        const bool isInside = rule.covers(windings);
        setSide(first, int{isInside} - int{wasInside}, y);
        wasInside = isInside;
    }
}

void BoundaryFinder::changeSide(Edge& edge, int side, double y) {
    if (edge.side != 0) {
        // After a strip that was too thin to settle, `y` may be a little past its end.
        const double end = std::min(y, edge.bottom);
        const glm::vec2 top(edge.xAt(edge.since), edge.since);
        const glm::vec2 bottom(edge.xAt(end), end);
        pieces_.push_back(edge.side > 0 ? glm::vec4(top, bottom) : glm::vec4(bottom, top));
    }
    edge.side = side;
    edge.since = y;
}

}  // namespace quadrille
