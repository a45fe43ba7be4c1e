#include "kinds/shape/stroke_border.h"

namespace quadrille {
namespace {

// A pen so much wider than the view gains nothing from more.
constexpr double kMostArcChords = 1024;
// Where there are very many caps and joins, they share this many.
constexpr double kMostChordsInAll = 1e6;

// A unit direction, and the length of the segment that has it.
struct Heading {
    // Between two points that coincide, the line goes on as `before`.
    Heading(glm::dvec2 from, glm::dvec2 to, glm::dvec2 before)
        : length(glm::distance(from, to)), way(length > 0 ? (to - from) / length : before) {}

    double length;
    glm::dvec2 way;
};

// Walks along the left of a contour, as seen with y down, and then back along the right.
class BorderTracer {
public:
    BorderTracer(const Pen& pen, double tolerance, double mostChords, Contours& rings)
        : pen_(pen),
          half_(pen.width / 2),
          tolerance_(tolerance),
          mostChords_(mostChords),
          rings_(rings) {}

    void trace(std::span<const Contours::Point> points, const Contours::Contour& contour) {
        uint32_t first = rings_.size();
        if (points.size() == 1) {
            cap(points[0].at, contour.direction);
            cap(points[0].at, -contour.direction);
        } else {
            side(points, contour.isClosed, false);
            if (contour.isClosed) {
                rings_.finish(first, true);
                first = rings_.size();
            }
            side(points, contour.isClosed, true);
        }
        rings_.finish(first, true);
    }

private:
    void side(std::span<const Contours::Point> points, bool isClosed, bool isBackwards) {
        const size_t count = points.size();
        const auto at = [&](size_t i) -> const Contours::Point& {
            if (i == count) i = 0;
            return points[isBackwards ? count - 1 - i : i];
        };
        const auto onward = [&](size_t i, glm::dvec2 before) {
            return Heading(at(i).at, at(i + 1).at, before);
        };
        Heading arriving = onward(isClosed ? count - 1 : 0, {isBackwards ? -1 : 1, 0});
        for (size_t i = isClosed ? 0 : 1; i < (isClosed ? count : count - 1); ++i) {
            const Heading leaving = onward(i, arriving.way);
            join(at(i), arriving, leaving);
            arriving = leaving;
        }
        if (!isClosed) cap(at(count - 1).at, arriving.way);
    }

    // The point that is `left` half widths to the left of `at`, and `ahead` in front of it.
    void add(glm::dvec2 at, glm::dvec2 way, double left = 1, double ahead = 0) {
        rings_.points.push_back({at + (glm::dvec2(way.y, -way.x) * left + way * ahead) * half_});
    }

    void sweep(glm::dvec2 at, glm::dvec2 way, double angle) {
        const double chords = std::min(chordsFor(half_, angle, tolerance_), mostChords_);
        for (int i = 0; i <= static_cast<int>(chords); ++i) {
            const glm::dvec2 turn = unitVector(angle * i / chords);
            add(at, way, turn.x, turn.y);
        }
    }

    void cap(glm::dvec2 at, glm::dvec2 way) {
        if (pen_.cap == Cap::Round) return sweep(at, way, kTau / 2);
        const double ahead = pen_.cap == Cap::Square ? 1 : 0;
        add(at, way, 1, ahead);
        add(at, way, -1, ahead);
    }

    void join(const Contours::Point& corner, const Heading& from, const Heading& to) {
        const glm::dvec2 at = corner.at;
        // Above zero if it turns right, which puts this side on the outside of the corner. Turning
        // right back counts as that on both sides.
        const double sine = cross(from.way, to.way) + 0.0;
        const double cosine = glm::dot(from.way, to.way);
        const double reach = cosine > -1 + 1e-12 ? sine / (1 + cosine) : std::copysign(1e12, sine);
        const double miter = std::sqrt(1 + reach * reach);
        const Join join = corner.isOnCurve ? Join::Round : pen_.join;

        if (sine < 0 && -reach * half_ > std::min(from.length, to.length) / 2) {
            // The two sides do not meet within their segments. Going by the centre leaves no gap.
            // On a curve, a second lap covers the wedge beyond the centre, as the true stroke does.
            for (int lap = corner.isOnCurve ? 2 : 1; lap > 0; --lap) {
                add(at, from.way);
                add(at, from.way, 0);
                add(at, to.way);
            }
        } else if (sine < 0 || (miter - 1) * half_ < tolerance_ / 4 ||
                   (join == Join::Miter && miter <= pen_.miterLimit)) {
            add(at, from.way, 1, reach);
        } else if (join == Join::Round) {
            sweep(at, from.way, std::atan2(sine, cosine));
        } else {
            add(at, from.way);
            add(at, to.way);
        }
    }

    const Pen& pen_;
    const double half_;
    const double tolerance_;
    const double mostChords_;
    Contours& rings_;
};

}  // namespace

void traceBorder(const Contours& centreLines, const Pen& pen, double tolerance, Contours& rings) {
    rings.clear();
    const double mostChords =
        std::clamp(std::floor(kMostChordsInAll / (centreLines.size() + 1)), 4.0, kMostArcChords);
    BorderTracer tracer(pen, tolerance, mostChords, rings);
    for (const Contours::Contour& contour : centreLines.list)
        tracer.trace(centreLines.pointsOf(contour), contour);
}

}  // namespace quadrille
