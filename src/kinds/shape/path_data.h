// Reads SVG path data, such as "M0 0h20v20z", into a path as path.h has one.
#pragma once

#include <string>
#include <vector>

#include "kinds/shape/path.h"

namespace quadrille {

struct PathData {
    std::vector<double> numbers;
    std::vector<uint32_t> ends;  // of each of the text's commands, among the numbers
    // The place in the text of the first mistake. What comes before that is kept, as SVG asks.
    std::optional<size_t> mistake;
};

enum class PathVerbs : uint8_t {
    Any,
    // Only Move, Line, Cubic and Close, which keep their meaning under any transform. Each subpath
    // starts with a Move, and one that is closed at once has a Line, so that its caps show.
    Plain,
};

// It stops once it is past kMaxPathPoints commands, or for a plain path, three numbers for each.
PathData readPathData(const std::string& text, PathVerbs verbs);

// Of a plain path, exactly. A Move that nothing follows does not count.
Box boundsOfPlainPath(std::span<const double> numbers);

}  // namespace quadrille
