#include "support/naive_blend.h"

#include <algorithm>

namespace quadrille::test {
namespace {

double mixChannel(BlendMode mode, double b, double s) {
    using enum BlendMode;
    switch (mode) {
        case Multiply:
            return b * s;
        case Screen:
            return b + s - b * s;
        case Overlay:
            return b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s);
        case HardLight:
            return s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s);
        case Darken:
            return std::min(b, s);
        case Lighten:
            return std::max(b, s);
        case ColorDodge:
            return b == 0 ? 0 : s >= 1 ? 1 : std::min(1.0, b / (1 - s));
        case ColorBurn:
            return b >= 1 ? 1 : s == 0 ? 0 : 1 - std::min(1.0, (1 - b) / s);
        case SoftLight:
            if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
            return b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b)) - b);
        case Difference:
            return std::abs(b - s);
        case Exclusion:
            return b + s - 2 * b * s;
        default:
            return s;
    }
}

double least(glm::dvec3 c) {
    return std::min({c.r, c.g, c.b});
}

double most(glm::dvec3 c) {
    return std::max({c.r, c.g, c.b});
}

double lum(glm::dvec3 c) {
    return 0.3 * c.r + 0.59 * c.g + 0.11 * c.b;
}

glm::dvec3 setLum(glm::dvec3 c, double l) {
    c += l - lum(c);
    const double low = least(c);
    const double high = most(c);
    if (low < -1e-12) c = l + (c - l) * l / (l - low);
    if (high > 1 + 1e-12) c = l + (c - l) * (1 - l) / (high - l);
    return c;
}

glm::dvec3 setSat(glm::dvec3 c, glm::dvec3 like) {
    const double range = most(c) - least(c);
    return range > 1e-9 ? (c - least(c)) * (most(like) - least(like)) / range : glm::dvec3(0);
}

glm::dvec3 mixColor(BlendMode mode, glm::dvec3 b, glm::dvec3 s) {
    using enum BlendMode;
    if (mode == Hue) return setLum(setSat(s, b), lum(b));
    if (mode == Saturation) return setLum(setSat(b, s), lum(b));
    if (mode == Color) return setLum(s, lum(b));
    if (mode == Luminosity) return setLum(b, lum(s));
    return {mixChannel(mode, b.r, s.r), mixChannel(mode, b.g, s.g), mixChannel(mode, b.b, s.b)};
}

glm::dvec3 straight(glm::dvec4 color) {
    return color.a > 0 ? glm::min(glm::dvec3(color) / color.a, 1.0) : glm::dvec3(0);
}

}  // namespace

glm::dvec4 blend(BlendMode mode, glm::dvec4 source, glm::dvec4 target) {
    if (mode == BlendMode::Normal) return source + target * (1 - source.a);
    if (mode == BlendMode::Add) return glm::min(source + target, 1.0);
    if (mode == BlendMode::Erase) return target * (1 - source.a);
    const glm::dvec4 mixed(mixColor(mode, straight(target), straight(source)), 1);
    return source * (1 - target.a) + target * (1 - source.a) + mixed * source.a * target.a;
}

double spreadOf(BlendMode mode, glm::dvec4 source, double sourceError, glm::dvec4 target,
                double targetError) {
    const glm::dvec4 exact = blend(mode, source, target);
    double spread = 0;
    // One channel at a time, and their effects may add up.
    for (int channel = 0; channel < 8; ++channel) {
        double worst = 0;
        for (const double sign : {-1.0, 1.0}) {
            glm::dvec4 s = source;
            glm::dvec4 t = target;
            double& value = channel < 4 ? s[channel] : t[channel - 4];
            value = std::clamp(value + sign * (channel < 4 ? sourceError : targetError) / 255, 0.0,
                               1.0);
            const glm::dvec4 change = glm::abs(blend(mode, s, t) - exact);
            worst = std::max({worst, change.r, change.g, change.b, change.a});
        }
        spread += 255 * worst;
    }
    return spread;
}

}  // namespace quadrille::test
