#include "kinds/shape/dasher.h"

#include <array>
#include <numeric>

namespace quadrille {
namespace {

constexpr size_t kMostDashes = 300'000;
constexpr std::array kUnbroken{Box::kFar, 0.0};

// The distances along a segment between which it is inside an area. If none, both are its length.
glm::dvec2 stretchWithin(const Box& area, glm::dvec2 from, glm::dvec2 way, double length) {
    glm::dvec2 stretch(0, length);
    for (const int axis : {0, 1}) {
        if (way[axis] == 0) {
            if (from[axis] < area.low[axis] || from[axis] > area.high[axis])
                return glm::dvec2(length);
            continue;
        }
        const glm::dvec2 sides =
            (glm::dvec2(area.low[axis], area.high[axis]) - from[axis]) / way[axis];
        stretch = {std::max(stretch[0], std::min(sides[0], sides[1])),
                   std::min(stretch[1], std::max(sides[0], sides[1]))};
    }
    return stretch[0] < stretch[1] ? stretch : glm::dvec2(length);
}

class Dasher {
public:
    Dasher(std::span<const double> lengths, const Box& area, Contours& out)
        : lengths_(lengths),
          period_(std::reduce(lengths.begin(), lengths.end())),
          area_(area),
          out_(out) {}

    void cut(std::span<const Contours::Point> points, bool isClosed, double offset) {
        index_ = 0;
        left_ = lengths_[0];
        if (std::isfinite(period_)) skip(offset - period_ * std::floor(offset / period_));
        const size_t firstDash = out_.list.size();
        for (size_t i = 0; i + (isClosed ? 0 : 1) < points.size() && !isFull(); ++i)
            cutSegment(points[i], points[i + 1 < points.size() ? i + 1 : 0]);

        // A dash that runs through the start of a closed contour is one dash, with a join there.
        if (!isClosed || !isOpen_) return endDash();
        const bool isWhole = out_.list.size() == firstDash;
        const uint32_t first = isWhole ? first_ : out_.list[firstDash].first;
        if (out_.points[first].at != points[0].at) return endDash();
        if (isWhole) {
            if (out_.size() > first_ + 1) out_.points.pop_back();
            endDash();
            out_.list.back().isClosed = true;
            return;
        }
        for (uint32_t i = first; i < out_.list[firstDash].end; ++i) extend(out_.points[i]);
        endDash();
        out_.list[firstDash] = out_.list.back();
        out_.list.pop_back();
    }

    bool isFull() const { return std::isfinite(period_) && out_.list.size() > kMostDashes; }

private:
    bool isOn() const { return index_ % 2 == 0; }
    void nextLength() { left_ = lengths_[index_ = (index_ + 1) % lengths_.size()]; }

    void skip(double distance) {
        if (distance <= 0) return;
        endDash();
        if (distance > period_) distance = std::fmod(distance, period_);
        while (distance > 0 && distance >= left_) {
            distance -= left_;
            nextLength();
        }
        left_ -= distance;
    }

    void beginDash(Contours::Point point, glm::dvec2 way) {
        first_ = out_.size();
        way_ = way;
        isOpen_ = true;
        out_.points.push_back(point);
    }
    void extend(Contours::Point point) {
        if (point.at != out_.points.back().at) out_.points.push_back(point);
    }
    void endDash() {
        if (std::exchange(isOpen_, false)) out_.finish(first_, false).direction = way_;
    }

    void cutSegment(Contours::Point from, Contours::Point to) {
        const double length = glm::distance(from.at, to.at);
        if (length == 0) return;
        const glm::dvec2 way = (to.at - from.at) / length;
        const glm::dvec2 stretch = stretchWithin(area_, from.at, way, length);
        skip(stretch[0]);
        if (stretch[0] == length) return;

        // Counted from where it enters the area, since a dash may be tiny beside the whole segment.
        const glm::dvec2 entry = from.at + way * stretch[0];
        const double span = stretch[1] - stretch[0];
        if (isOn() && !isOpen_) beginDash({entry}, way);
        double done = 0;
        while (done + left_ < span && !isFull()) {
            done += left_;
            if (isOn()) {
                extend({entry + way * done});
                endDash();
            } else {
                beginDash({entry + way * done}, way);
            }
            nextLength();
        }
        left_ = std::max(left_ - (span - done), 0.0);
        if (isOn()) extend(stretch[1] == length ? to : Contours::Point{entry + way * span});
        skip(length - stretch[1]);
    }

    const std::span<const double> lengths_;
    const double period_;
    const Box& area_;
    Contours& out_;
    size_t index_ = 0;
    double left_ = 0;  // of the length at that index
    bool isOpen_ = false;
    uint32_t first_ = 0;  // of the open dash
    glm::dvec2 way_{};
};

}  // namespace

bool cutDashes(const Contours& in, std::span<const double> lengths, double offset, const Box& area,
               Contours& out) {
    out.clear();
    Dasher dasher(lengths.empty() ? kUnbroken : lengths, area, out);
    for (const Contours::Contour& contour : in.list) {
        const std::span points = in.pointsOf(contour);
        if (points.size() > 1) {
            dasher.cut(points, contour.isClosed, offset);
        } else if (area.contains({points[0].at, points[0].at})) {
            out.points.push_back(points[0]);
            out.finish(out.size() - 1, false);
        }
    }
    return !dasher.isFull();
}

}  // namespace quadrille
