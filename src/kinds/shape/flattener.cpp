#include "kinds/shape/flattener.h"

namespace quadrille {
namespace {

// In pixels. Rounding parts the end of a line from the start of an arc by less.
constexpr double kSamePoint = 1e-5;
// A curve that needs more chords than this, and is not all in view, is halved first.
constexpr double kFewChords = 32;
constexpr double kMostChords = 4096;
constexpr int kMostHalvings = 40;
constexpr double kThinPen = 4;  // in pixels

struct CubicPiece {
    std::array<glm::dvec2, 4> points;

    Box bounds() const {
        Box box;
        for (const glm::dvec2 point : points) box.add(point);
        return box;
    }
    // By Wang's bound on how far a cubic strays from its chords.
    double chords(const Flattening& rules) const {
        const auto bend = [&](size_t i) {
            return glm::length((points[i] - 2.0 * points[i + 1] + points[i + 2]) * rules.scale);
        };
        // One that is far smaller than a pixel must still keep its area.
        const double tolerance =
            std::min(rules.tolerance, glm::length(bounds().size() * rules.scale) / 100);
        return tolerance > 0 ? std::ceil(std::sqrt(0.75 * std::max(bend(0), bend(1)) / tolerance))
                             : 1;
    }
    glm::dvec2 at(double t) const {
        const double u = 1 - t;
        return u * u * (u * points[0] + 3 * t * points[1]) +
               t * t * (3 * u * points[2] + t * points[3]);
    }
    std::array<CubicPiece, 2> halves() const {
        const auto& [a, b, c, d] = points;
        const glm::dvec2 middle = at(0.5);
        return {{{{a, (a + b) / 2.0, (a + 2.0 * b + c) / 4.0, middle}},
                 {{middle, (b + 2.0 * c + d) / 4.0, (c + d) / 2.0, d}}}};
    }
};

struct ArcPiece {
    Affine placement;
    double start;
    double sweep;

    Box bounds() const {
        const glm::dvec2 radii = glm::abs(placement[0]) + glm::abs(placement[1]);
        Box chord;
        chord.add(at(0));
        chord.add(at(1));
        return chord.grown(radii * (sweep * sweep / 8)) &
               Box{placement[2], placement[2]}.grown(radii);
    }
    double chords(const Flattening& rules) const {
        const double radius = std::max(glm::length(placement[0] * rules.scale),
                                       glm::length(placement[1] * rules.scale));
        return chordsFor(radius, sweep, rules.tolerance);
    }
    glm::dvec2 at(double t) const { return apply(placement, unitVector(start + sweep * t)); }
    std::array<ArcPiece, 2> halves() const {
        return {{{placement, start, sweep / 2}, {placement, start + sweep / 2, sweep / 2}}};
    }
};

class Flattener final : public PathSink {
public:
    Flattener(const Flattening& rules, Contours& out) : rules_(rules), out_(out) {}

    void start(glm::dvec2 point) override {
        finish(false);
        out_.points.push_back({last_ = point});
    }
    void line(glm::dvec2 end) override {
        hasSegments_ = true;
        add(last_ = end, false);
    }
    void lines(std::span<const double> commands) override {
        hasSegments_ = true;
        const size_t before = out_.points.size();
        out_.points.resize(before + commands.size() / 3);
        Contours::Point* kept = &out_.points[before - 1];
        for (size_t i = 0; i < commands.size(); i += 3) {
            const glm::dvec2 point(commands[i + 1], commands[i + 2]);
            if (!coincide(point, kept->at)) (++kept)->at = point;
        }
        out_.points.resize(kept + 1 - out_.points.data());
        last_ = {commands.rbegin()[1], commands.back()};
    }
    void cubic(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) override {
        addCurve(CubicPiece{{last_, first, second, end}}, true, true, 0);
        line(end);
    }
    void arc(const Arc& arc, glm::dvec2 end) override {
        addCurve(ArcPiece{arc.placement(), arc.start, arc.sweep}, true, true, 0);
        line(end);
    }
    void close() override { finish(true); }

    void finish(bool isClosed) {
        if (isClosed && out_.size() > first_ + 1 &&
            coincide(out_.points[first_].at, out_.points.back().at))
            out_.points.pop_back();
        if (std::exchange(hasSegments_, false)) {
            out_.finish(first_, isClosed);
        } else {
            out_.points.resize(first_);
        }
        first_ = out_.size();
    }

    bool hasCurves = false;

private:
    bool coincide(glm::dvec2 a, glm::dvec2 b) const {
        const glm::dvec2 step = glm::abs(a - b) * rules_.scale;
        return step.x + step.y < kSamePoint;
    }
    void add(glm::dvec2 point, bool isOnCurve) {
        if (!coincide(point, out_.points.back().at)) {
            out_.points.push_back({point, isOnCurve});
        } else if (!isOnCurve) {
            out_.points.back().isOnCurve = false;
        }
    }

    // A chord strays from its curve's direction by four tolerances over its length. So the last
    // must be shortened until that moves the pen's edge by no more than the tolerance.
    int halvingsFor(const Box& bounds, double chords) const {
        const double length = glm::length(bounds.size() * rules_.scale) / chords;
        return static_cast<int>(
            std::fmin(std::fmax(std::ceil(std::log2(2 * rules_.penWidth / length)), 3.0), 8.0));
    }

    // The points between its ends.
    template <class Piece>
    // NOLINTNEXTLINE(misc-no-recursion): kMostHalvings bounds it
    void addCurve(const Piece& piece, bool isFirst, bool isLast, int depth) {
        hasCurves = true;
        const Box bounds = piece.bounds();
        // At an extreme scale a length overflows, and the count may be NaN, which fmax drops.
        double chords = std::min(std::fmax(piece.chords(rules_), 1.0), kMostChords);
        if ((bounds & rules_.area).containsNothing()) {
            chords = rules_.keepsLengths ? std::min(chords, kFewChords) : 1;
        } else if (chords > kFewChords && depth < kMostHalvings && !rules_.area.contains(bounds)) {
            const auto [first, second] = piece.halves();
            addCurve(first, isFirst, false, depth + 1);
            add(second.at(0), true);
            addCurve(second, false, isLast, depth + 1);
            return;
        }
        // Chords shrink by halves towards an end. One short chord would let the next stick out.
        const int halvings =
            rules_.penWidth > kThinPen && chords > 1 ? halvingsFor(bounds, chords) : 0;
        for (int i = isFirst ? halvings : 0; i > 0; --i)
            add(piece.at(std::ldexp(1 / chords, -i)), true);
        for (int i = 1; i < static_cast<int>(chords); ++i) add(piece.at(i / chords), true);
        for (int i = 1; isLast && i <= halvings; ++i)
            add(piece.at(1 - std::ldexp(1 / chords, -i)), true);
    }

    const Flattening& rules_;
    Contours& out_;
    glm::dvec2 last_{};
    uint32_t first_ = 0;
    bool hasSegments_ = false;
};

}  // namespace

bool flatten(const Path& path, const Flattening& flattening, Contours& out) {
    out.clear();
    Flattener flattener(flattening, out);
    walkPath(path, flattener);
    flattener.finish(false);
    return flattener.hasCurves;
}

}  // namespace quadrille
