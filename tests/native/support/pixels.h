// Premultiplied RGBA images in memory, top row first.
#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

namespace quadrille::test {

struct Rgba {
    uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Rgba&) const = default;
};

inline std::ostream& operator<<(std::ostream& out, Rgba c) {
    return out << '(' << +c.r << ' ' << +c.g << ' ' << +c.b << ' ' << +c.a << ')';
}

inline constexpr Rgba kClear{};
inline constexpr Rgba kWhite{255, 255, 255, 255};
inline constexpr Rgba kRed{255, 0, 0, 255};
inline constexpr Rgba kGreen{0, 255, 0, 255};
inline constexpr Rgba kBlue{0, 0, 255, 255};

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<Rgba> data;

    Pixels() = default;
    Pixels(int columns, int rows, Rgba fill = kClear)
        : width(columns), height(rows), data(static_cast<size_t>(columns) * rows, fill) {}

    Rgba& at(int x, int y) { return data.at(static_cast<size_t>(y) * width + x); }
    Rgba at(int x, int y) const { return data.at(static_cast<size_t>(y) * width + x); }
    bool operator==(const Pixels&) const = default;
};

}  // namespace quadrille::test
