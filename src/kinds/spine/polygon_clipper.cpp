#include "kinds/spine/polygon_clipper.h"

#include "kinds/spine/attachment.h"

namespace quadrille {

void PolygonClipper::start(std::span<const glm::vec2> corners, Mode mode) {
    isInverse_ = mode == Mode::OutsideHull;
    corners_.clear();
    pieces_.clear();
    ring_.clear();
    for (const glm::vec2 point : corners) {
        if (!std::isfinite(point.x + point.y)) return;
        if (ring_.empty() || ring_.back() != point) ring_.push_back(point);
    }
    if (ring_.size() > 1 && ring_.front() == ring_.back()) ring_.pop_back();
    if (ring_.size() < 3) return;
    if (mode != Mode::Inside) return addHull();

    float area = 0;
    for (size_t i = 2; i < ring_.size(); ++i) area += doubleArea(ring_[0], ring_[i - 1], ring_[i]);
    if (area < 0) std::ranges::reverse(ring_);
    addPieces();
}

// Gift wrapping, from the leftmost corner.
void PolygonClipper::addHull() {
    const glm::vec2 start =
        *std::ranges::min_element(ring_, {}, [](glm::vec2 p) { return std::pair(p.x, p.y); });
    glm::vec2 at = start;
    do {
        corners_.push_back(at);
        glm::vec2 next = at;
        for (const glm::vec2 point : ring_) {
            const float side = doubleArea(at, next, point);
            if (side < 0 || (side == 0 && glm::distance(at, point) > glm::distance(at, next)))
                next = point;
        }
        at = next;
    } while (at != start && corners_.size() < ring_.size());
    closePiece();
}

// Ear clipping, in which each ear takes as many corners as leave it convex. A ring that crosses
// itself runs out of ears, and what is left of it then is dropped.
void PolygonClipper::addPieces() {
    for (size_t first = 0, misses = 0; ring_.size() >= 3 && misses < ring_.size();) {
        const size_t length = longestEar(first);
        if (length < 3) {
            first = (first + 1) % ring_.size();
            ++misses;
            continue;
        }
        std::rotate(ring_.data(), ring_.data() + first, ring_.data() + ring_.size());
        corners_.insert(corners_.end(), ring_.data(), ring_.data() + length);
        closePiece();
        ring_.erase(ring_.begin() + 1, ring_.begin() + static_cast<ptrdiff_t>(length) - 1);
        first = 1;
        misses = 0;
    }
}

size_t PolygonClipper::longestEar(size_t first) const {
    const size_t count = ring_.size();
    const auto at = [&](size_t i) { return ring_[(first + i) % count]; };
    for (size_t last = 2; last < count; ++last) {
        const glm::vec2 a = at(0);
        const glm::vec2 b = at(last - 1);
        const glm::vec2 c = at(last);
        const float area = doubleArea(a, b, c);
        if (area < 0 || doubleArea(at(last - 2), b, c) < 0 || doubleArea(c, a, at(1)) < 0)
            return last;
        for (size_t i = last + 1; i < count && area > 0; ++i) {
            const glm::vec2 p = at(i);
            if (p != a && p != b && p != c && doubleArea(a, b, p) >= 0 &&
                doubleArea(b, c, p) >= 0 && doubleArea(c, a, p) >= 0)
                return last;
        }
    }
    return count;
}

void PolygonClipper::closePiece() {
    Piece piece{pieces_.empty() ? 0 : pieces_.back().end, static_cast<uint32_t>(corners_.size())};
    float area = 0;
    for (uint32_t i = piece.first; i < piece.end; ++i) {
        piece.box.add(corners_[i]);
        if (i > piece.first)
            area += doubleArea(corners_[piece.first], corners_[i - 1], corners_[i]);
    }
    if (area > 0) {
        pieces_.push_back(piece);
    } else {
        corners_.resize(piece.first);
    }
}

void PolygonClipper::split(glm::vec2 from, glm::vec2 to) {
    inside_.clear();
    outside_.clear();
    Vertex last = rest_.back();
    float lastSide = doubleArea(from, to, last);
    for (const Vertex& vertex : rest_) {
        const float side = doubleArea(from, to, vertex);
        if ((side < 0) != (lastSide < 0)) {
            // Always from the inner end, so that two triangles cut the edge they share alike.
            const Vertex crossing = side < 0
                                        ? last + (vertex - last) * (lastSide / (lastSide - side))
                                        : vertex + (last - vertex) * (side / (side - lastSide));
            inside_.push_back(crossing);
            outside_.push_back(crossing);
        }
        (side < 0 ? outside_ : inside_).push_back(vertex);
        last = vertex;
        lastSide = side;
    }
    rest_.swap(inside_);
}

}  // namespace quadrille
