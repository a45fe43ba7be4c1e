#include "kinds/shape/path_data.h"

#include <cstdlib>
#include <utility>

namespace quadrille {
namespace {

// A cubic curve follows an arc this short to within a ten-millionth of its radius.
constexpr double kArcStep = kTau / 16;
// A whole number of so many digits is exact in a double, as is the power of ten that divides it.
constexpr int kExactDigits = 15;

// After a mistake it stays where that is, and reads zeros.
class PathScanner {
public:
    explicit PathScanner(const std::string& text) : at_(text.c_str()) {}

    const char* place() const { return at_; }
    bool hasFailed() const { return hasFailed_; }
    void fail() { hasFailed_ = true; }
    void skip() { ++at_; }

    // The next character that is no separator.
    char peek() {
        while (*at_ == ',' || (*at_ > 0 && *at_ <= ' ')) ++at_;
        return *at_;
    }
    // Flags need no separator after them.
    bool flag() {
        hasFailed_ |= peek() != '0' && peek() != '1';
        return !hasFailed_ && *at_++ == '1';
    }
    double number(double origin = 0) {
        const char sign = peek();
        const char* end = at_ + (sign == '-' || sign == '+' ? 1 : 0);
        uint64_t whole = 0;
        double divisor = 1;
        int digits = 0;
        for (; isDigit(*end); ++end, ++digits) whole = whole * 10 + (*end - '0');
        if (*end == '.') {
            for (++end; isDigit(*end); ++end, ++digits, divisor *= 10)
                whole = whole * 10 + (*end - '0');
        }
        double value = static_cast<double>(whole) / (sign == '-' ? -divisor : divisor);
        if (digits > kExactDigits || *end == 'e' || *end == 'E') {
            char* rest = nullptr;
            value = std::strtod(at_, &rest);
            end = rest;
        }
        hasFailed_ |= digits == 0 || !(std::abs(origin + value) <= kMaxCoordinate);
        if (hasFailed_) return 0;
        at_ = end;
        return origin + value;
    }
    glm::dvec2 point(glm::dvec2 origin) { return {number(origin.x), number(origin.y)}; }

private:
    static bool isDigit(char c) { return c >= '0' && c <= '9'; }

    const char* at_;
    bool hasFailed_ = false;
};

// Nothing if it is a straight line.
std::optional<Arc> arcBetween(glm::dvec2 from, glm::dvec2 to, Arc arc, bool isLarge,
                              bool isClockwise) {
    // Half of the chord, where the ellipse is a unit circle.
    const std::optional<Affine> toUnit = invert(arc.placement());
    glm::dvec2 chord = toUnit ? apply(*toUnit, (from - to) / 2.0) : glm::dvec2(0);
    const double length = glm::length(chord);
    if (!(length > 1e-9 && length < 1e9)) return std::nullopt;
    arc.radii *= std::max(length, 1.0);
    chord /= std::max(length, 1.0);
    const double half = std::min(length, 1.0);
    const double away = (isLarge == isClockwise ? -1 : 1) * std::sqrt(1 - half * half) / half;
    const glm::dvec2 centre = away * glm::dvec2(chord.y, -chord.x);
    const double shorter = 2 * std::atan2(half, std::sqrt(1 - half * half));
    arc.centre = apply(arc.placement(), centre) + (from + to) / 2.0;
    arc.start = std::atan2(chord.y - centre.y, chord.x - centre.x);
    arc.sweep = (isLarge ? kTau - shorter : shorter) * (isClockwise ? 1 : -1);
    return arc;
}

class PathDataReader {
public:
    PathDataReader(const std::string& text, PathVerbs verbs)
        : text_(text), scanner_(text), isPlain_(verbs == PathVerbs::Plain) {}

    PathData read() {
        data_.numbers.reserve(std::min<size_t>(text_.size() / 4, kMaxPathPoints));
        char command = 0;
        while (!isTooLong()) {
            const char next = scanner_.peek();
            if (scanner_.place() == text_.c_str() + text_.size()) break;
            if (next > '9' || next <= 0) {
                command = next;
                const bool isKnown = std::strchr(last_ ? "mlhvcsqtaz" : "m", next | 32) != nullptr;
                isKnown ? scanner_.skip() : scanner_.fail();
            } else if (last_ == 'm') {
                command = command == 'm' ? 'l' : 'L';
            } else if (last_ == 'z' || last_ == 0) {
                scanner_.fail();
            }
            const size_t size = data_.numbers.size();
            if (!scanner_.hasFailed()) follow(static_cast<char>(command | 32), command >= 'a');
            if (scanner_.hasFailed()) {
                data_.numbers.resize(size);
                data_.mistake = scanner_.place() - text_.c_str();
                break;
            }
            data_.ends.push_back(data_.numbers.size());
        }
        return std::move(data_);
    }

private:
    bool isTooLong() const {
        return isPlain_ ? data_.numbers.size() > size_t{3} * kMaxPathPoints
                        : data_.ends.size() > kMaxPathPoints;
    }

    template <class... Parts>
    void put(Verb verb, const Parts&... parts) {
        const size_t size = data_.numbers.size();
        data_.numbers.resize(size + 1 + (sizeof parts + ... + 0) / sizeof(double));
        double* out = &data_.numbers[size];
        *out++ = static_cast<double>(verb);
        ((std::memcpy(out, &parts, sizeof parts), out += sizeof parts / sizeof(double)), ...);
    }

    void follow(char command, bool isRelative) {
        const char last = std::exchange(last_, command);
        const glm::dvec2 from = point_;
        const glm::dvec2 origin = isRelative ? from : glm::dvec2(0);
        const auto mirrored = [&](char one, char other) {
            return last == one || last == other ? 2.0 * from - control_ : from;
        };
        if (isPlain_ && last == 'z' && command != 'm') put(Verb::Move, from);
        if (command == 'c' || command == 's') {
            const glm::dvec2 first = command == 'c' ? scanner_.point(origin) : mirrored('c', 's');
            control_ = scanner_.point(origin);
            put(Verb::Cubic, first, control_, point_ = scanner_.point(origin));
        } else if (command == 'q' || command == 't') {
            control_ = command == 'q' ? scanner_.point(origin) : mirrored('q', 't');
            point_ = scanner_.point(origin);
            if (!isPlain_) return put(Verb::Quadratic, control_, point_);
            put(Verb::Cubic, (from + 2.0 * control_) / 3.0, (point_ + 2.0 * control_) / 3.0,
                point_);
        } else if (command == 'a') {
            followArc(origin);
        } else if (command == 'z') {
            if (isPlain_ && last == 'm') put(Verb::Line, from);
            put(Verb::Close);
            point_ = start_;
        } else {
            if (command != 'v') point_.x = scanner_.number(origin.x);
            if (command != 'h') point_.y = scanner_.number(origin.y);
            if (command == 'm') start_ = point_;
            put(command == 'm' ? Verb::Move : Verb::Line, point_);
        }
    }

    void followArc(glm::dvec2 origin) {
        const Arc ellipse{{}, glm::abs(scanner_.point({})), scanner_.number() * kTau / 360};
        const bool isLarge = scanner_.flag();
        const bool isClockwise = scanner_.flag();
        const glm::dvec2 from = std::exchange(point_, scanner_.point(origin));
        if (from == point_ && isPlain_) return;
        const std::optional<Arc> arc = arcBetween(from, point_, ellipse, isLarge, isClockwise);
        if (!arc) return put(Verb::Line, point_);
        if (!isPlain_) return put(Verb::Arc, *arc);

        const Affine placement = arc->placement();
        const auto along = [&](double angle, double distance) {
            const glm::dvec2 unit = unitVector(angle);
            return apply(placement, unit + distance * glm::dvec2(-unit.y, unit.x));
        };
        const int steps = static_cast<int>(std::ceil(std::abs(arc->sweep) / kArcStep));
        const double step = arc->sweep / steps;
        const double handle = 4.0 / 3 * std::sin(step / 4) / std::cos(step / 4);
        for (int i = 1; i <= steps; ++i) {
            const double end = arc->start + step * i;
            put(Verb::Cubic, along(end - step, handle), along(end, -handle),
                i < steps ? along(end, 0) : point_);
        }
    }

    const std::string& text_;
    PathScanner scanner_;
    bool isPlain_;
    PathData data_;
    char last_ = 0;  // the command before, in lower case
    glm::dvec2 point_{}, start_{}, control_{};
};

// Grows a box along one axis, to hold the places where a cubic curve turns back.
void addTurns(Box& box, int axis, double from, double first, double second, double to) {
    // Its derivative is a t^2 + 2 b t + c.
    const double a = to - from + 3 * (first - second);
    const double b = from - 2 * first + second;
    const double c = first - from;
    const double q = -b - std::copysign(std::sqrt(b * b - a * c), b);
    for (const double t : {q / a, c / q}) {
        if (!(t > 0 && t < 1)) continue;
        const double turn = from + t * (3 * c + t * (3 * b + t * a));
        box.low[axis] = std::min(box.low[axis], turn);
        box.high[axis] = std::max(box.high[axis], turn);
    }
}

}  // namespace

PathData readPathData(const std::string& text, PathVerbs verbs) {
    return PathDataReader(text, verbs).read();
}

Box boundsOfPlainPath(std::span<const double> numbers) {
    Box box;
    glm::dvec2 point{};
    for (const double* at = numbers.data(); at < numbers.data() + numbers.size();) {
        const Command command(at);
        at = command.next();
        if (command.verb == Verb::Close) continue;
        const glm::dvec2 from = std::exchange(point, {at[-2], at[-1]});
        if (command.verb != Verb::Move) box |= Box::between(from, point);
        if (command.verb != Verb::Cubic) continue;
        if (box.contains(Box::between(command.point(0), command.point(1)))) continue;
        for (const int i : {0, 1})
            addTurns(box, i, from[i], command.point(0)[i], command.point(1)[i], point[i]);
    }
    return box;
}

}  // namespace quadrille
