#include "kinds/shape/path.h"

#include <utility>

namespace quadrille {
namespace {

class PathWalker {
public:
    PathWalker(glm::dvec2 from, PathSink& sink) : point(from), sink_(sink) {}

    void follow(const Command& command) {
        switch (command.verb) {
            case Verb::Move:
                return moveTo(command.point());
            case Verb::Line:
                return std::isnan(point.x) ? moveTo(command.point()) : lineTo(command.point());
            case Verb::Quadratic:
                openAt(command.point(0));
                return cubicTo((point + 2.0 * command.point(0)) / 3.0,
                               (command.point(1) + 2.0 * command.point(0)) / 3.0, command.point(1));
            case Verb::Cubic:
                openAt(command.point(0));
                return cubicTo(command.point(0), command.point(1), command.point(2));
            case Verb::Arc:
                return arc(command.arc());
            case Verb::ArcTo:
                return arcTo(command.point(0), command.point(1), command.numbers[4]);
            case Verb::Ellipse:
                moveTo(command.arc().at(0));
                arc(command.arc());
                return close();
            case Verb::Box:
                return box(command.box());
            case Verb::Close:
                return close();
        }
    }

    glm::dvec2 point;

private:
    void moveTo(glm::dvec2 to) {
        sink_.start(start_ = point = to);
        isOpen_ = hasSubpath_ = true;
    }
    // Makes sure of a subpath to add to. It begins at `otherwise` if there is no current point.
    void openAt(glm::dvec2 otherwise) {
        if (!isOpen_) moveTo(std::isnan(point.x) ? otherwise : point);
    }
    void lineTo(glm::dvec2 end) {
        openAt(end);
        sink_.line(point = end);
    }
    void cubicTo(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) {
        sink_.cubic(first, second, point = end);
    }
    void arc(const Arc& arc) {
        hasSubpath_ ? lineTo(arc.at(arc.start)) : moveTo(arc.at(arc.start));
        sink_.arc(arc, point = arc.at(arc.start + arc.sweep));
    }
    void close() {
        if (!std::exchange(isOpen_, false)) return;
        sink_.close();
        point = start_;
    }

    void arcTo(glm::dvec2 corner, glm::dvec2 next, double radius) {
        openAt(corner);
        const glm::dvec2 back = point - corner;
        const glm::dvec2 onward = next - corner;
        const double cross = back.x * onward.y - back.y * onward.x;
        if (radius == 0 || std::abs(cross) <= 1e-12 * glm::length(back) * glm::length(onward))
            return lineTo(corner);
        const double inside = std::atan2(cross, glm::dot(back, onward));
        const double bearing = std::atan2(back.y, back.x);
        const double distance = radius / std::abs(std::sin(inside / 2));
        arc({corner + distance * unitVector(bearing + inside / 2), glm::dvec2(radius), 0,
             bearing - std::copysign(kTau / 4, inside), inside - std::copysign(kTau / 2, inside)});
    }

    void box(const RoundedBox& box) {
        const glm::dvec4 radii = box.fittedRadii();
        const glm::dvec2 way(std::copysign(1, box.size.x), std::copysign(1, box.size.y));
        const glm::dvec2 first = box.corner + glm::dvec2(way.x * radii[0], 0);
        if (sink_.takeBox(box)) {
            point = first;
            isOpen_ = false;
            hasSubpath_ = true;
            return;
        }
        moveTo(first);
        const double sweep = way.x * way.y * kTau / 4;
        for (const int i : {1, 2, 3, 0}) {
            const glm::dvec2 side(i == 1 || i == 2, i > 1);
            const glm::dvec2 corner = box.corner + side * box.size;
            if (radii[i] == 0) {
                lineTo(corner);
                continue;
            }
            const glm::dvec2 centre = corner + (1.0 - 2.0 * side) * way * radii[i];
            arc({centre, glm::dvec2(radii[i]), 0, -way.y * kTau / 4 + (i - 1) * sweep, sweep});
        }
        close();
    }

    PathSink& sink_;
    glm::dvec2 start_{};
    bool isOpen_ = false;
    bool hasSubpath_ = false;
};

class OpenEnds final : public PathSink {
public:
    void start(glm::dvec2 point) override {
        isFound |= isOpen();
        start_ = end_ = point;
    }
    void line(glm::dvec2 end) override { end_ = end; }
    void cubic(glm::dvec2, glm::dvec2, glm::dvec2 end) override { end_ = end; }
    void arc(const Arc&, glm::dvec2 end) override { end_ = end; }
    void close() override { end_ = start_; }

    bool isOpen() const { return glm::distance(start_, end_) > 1e-12 * (1 + glm::length(start_)); }

    bool isFound = false;

private:
    glm::dvec2 start_{};
    glm::dvec2 end_{};
};

}  // namespace

bool isClosed(const Path& path) {
    OpenEnds ends;
    walkPath(path, ends);
    return !ends.isFound && !ends.isOpen();
}

glm::dvec4 RoundedBox::fittedRadii() const {
    double fit = 1;
    for (int i = 0; i < 4; ++i) {
        const double needed = radii[i] + radii[(i + 1) % 4];
        if (needed * fit > std::abs(size[i % 2])) fit = std::abs(size[i % 2]) / needed;
    }
    return radii * fit;
}

glm::dvec2 walkPath(const Path& path, PathSink& sink) {
    PathWalker walker(path.from, sink);
    const double* const end = path.numbers.data() + path.numbers.size();
    for (const double* at = path.numbers.data(); at < end;) {
        const Command command(at);
        walker.follow(command);
        at = command.next();
        if (command.verb != Verb::Line) continue;
        const double* const first = at;
        while (at < end && *at == static_cast<double>(Verb::Line)) at += 3;
        if (at == first) continue;
        sink.lines({first, at});
        walker.point = {at[-2], at[-1]};
    }
    return walker.point;
}

}  // namespace quadrille
