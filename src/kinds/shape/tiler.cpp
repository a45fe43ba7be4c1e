#include "kinds/shape/tiler.h"

namespace quadrille {
namespace {

// A cell has the edges within this many pixels of it, since a pixel at its side reaches outside.
constexpr double kCellMargin = 1;
constexpr double kSmallestCell = 8;
constexpr double kLargestCell = 64;
// Making and drawing a cell cost about as much as testing this many edges against a pixel.
constexpr double kEdgesToACell = 6400;
// Every pixel of a region that is one cell tests all of its edges, so more are sampled instead.
constexpr uint32_t kMostEdgesOfOneCell = 6;
// To a pixel along each axis, in a cell that has too many edges.
constexpr int kFineSquares = 4;

// A blur has this many samples to a deviation, and reaches three deviations.
constexpr int kBlurSteps = 3;
constexpr int kBlurReach = 3 * kBlurSteps;
constexpr double kMostBlurSamples = 1024;

struct Measures {
    Box bounds;
    double area = 0;
    double length = 0;
};

Measures measuresOf(const RingStack& rings, RingStack::Part part) {
    Measures all;
    rings.forEachEdge(part, [&](glm::dvec2 from, glm::dvec2 to, bool isMask) {
        all.bounds.add(to);
        all.area += isMask ? 0 : cross(from, to) / 2;
        all.length += std::abs(to.x - from.x) + std::abs(to.y - from.y);
    });
    return all;
}

// What there is of all the rings within a box.
std::pair<RingStack::Part, Measures> trim(RingStack& rings, const Box& box) {
    RingStack::Part part = rings.all();
    const Measures whole = measuresOf(rings, part);
    if (box.contains(whole.bounds)) return {part, whole};
    for (const int axis : {0, 1}) {
        if (whole.bounds.low[axis] < box.low[axis])
            part = rings.cut(part, axis, box.low[axis], false);
        if (whole.bounds.high[axis] > box.high[axis])
            part = rings.cut(part, axis, box.high[axis], true);
    }
    return {part, measuresOf(rings, part)};
}

// Small cells are many, and large ones have many edges for each pixel to test.
double bestCellSize(const Measures& measures, double edges) {
    const glm::dvec2 size = measures.bounds.size() + 2 * kCellMargin;
    const double cost =
        kEdgesToACell * std::min(std::abs(measures.area) + 4 * measures.length, size.x * size.y);
    const double best =
        std::min(std::sqrt(std::sqrt(cost / edges)), std::cbrt(cost / 2 / measures.length));
    return best > kSmallestCell ? std::min(best, kLargestCell) : kSmallestCell;
}

}  // namespace

void Tiler::begin(const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    rings_.clear();
}

void Tiler::add(const Contours& rings, glm::dvec2 offset, bool isMask) {
    const glm::dvec2 scale = viewpoint_.scale;
    rings_.add(rings, scaleAndMove(scale, (offset - viewpoint_.area.low) * scale), isMask);
}

bool Tiler::tile(RegionRule rule, const MarkPaint& paint, bool asOneCell) {
    const Box seen{{0, 0}, viewpoint_.area.size() * viewpoint_.scale};
    const auto [part, measures] = trim(rings_, seen.grown(glm::dvec2(3 * kCellMargin)));
    if (part.first == part.end) return false;
    Box covered = measures.bounds.grown(glm::dvec2(kCellMargin));
    const uint32_t edges = rings_.pointCount(part);
    glm::dvec2 counts = glm::ceil(covered.size() / bestCellSize(measures, edges));
    prefersSamples_ = asOneCell && edges > kMostEdgesOfOneCell && !paint.isHard;
    if (asOneCell && !paint.isHard) {
        counts = glm::dvec2(1);
        // Samples then fall on the centres of pixels, if the node lies on a corner of one.
        const glm::dvec2 start = viewpoint_.area.low * viewpoint_.scale;
        covered.low = glm::floor(covered.low + start) - start;
    }

    rule_ = rule;
    origin_ = covered.low;
    cellSize_ = glm::ceil(covered.size() / counts);
    style_ = writer_.cellStyle(paint, viewpoint_.area.low + origin_ / viewpoint_.scale,
                               1.0 / viewpoint_.scale, cellSize_);
    hasSamples_ = false;
    divide(part, {0, 0}, glm::ceil(covered.size() / glm::dvec2(cellSize_)));
    return hasSamples_;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves a side of under 4,096 cells
void Tiler::divide(RingStack::Part part, glm::ivec2 low, glm::ivec2 high) {
    if (part.first == part.end) return;
    const glm::ivec2 counts = high - low;
    if (counts == glm::ivec2(1)) return addCell(part, low);
    const int axis = counts.y > counts.x ? 1 : 0;
    const int middle = low[axis] + counts[axis] / 2;
    const double line = origin_[axis] + middle * cellSize_[axis];
    const uint32_t depth = rings_.all().end;

    glm::ivec2 firstHigh = high;
    firstHigh[axis] = middle;
    divide(rings_.cut(part, axis, line + kCellMargin, true), low, firstHigh);
    rings_.popTo(depth);
    low[axis] = middle;
    divide(rings_.cut(part, axis, line - kCellMargin, false), low, high);
    rings_.popTo(depth);
}

void Tiler::addCell(RingStack::Part part, glm::ivec2 place) {
    // Worked out as in divide(), so that edges along its sides lie exactly on them.
    const Box cell =
        Box{origin_ + glm::dvec2(place * cellSize_), origin_ + glm::dvec2((place + 1) * cellSize_)}
            .grown(glm::dvec2(kCellMargin));
    if (!prefersSamples_ && boundary_.find(rings_, part, cell, rule_)) {
        const std::span pieces = boundary_.pieces();
        const bool isFull =
            pieces.size() == 1 && pieces[0] == glm::vec4(0, 0, 0, cellSize_.y + 2 * kCellMargin);
        if (!pieces.empty()) writer_.cell(style_, place, pieces.first(isFull ? 0 : pieces.size()));
        return;
    }
    // A sample at each half pixel is the mean of the pixel's worth of squares around it.
    constexpr std::array<float, kFineSquares + 4> kCentred{0, 0, 0.25F, 0.25F, 0.25F, 0.25F, 0, 0};
    grid_.measure(rings_, part, cell, (cellSize_ + 2) * kFineSquares, rule_);
    for (int axis = 0; axis < 2; ++axis) grid_.convolveAndTurn(kCentred, kFineSquares / 2);
    writer_.cell(style_, place, grid_.samples());
    hasSamples_ = true;
}

void Tiler::blur(RegionRule rule, const MarkPaint& paint, double deviation) {
    const glm::dvec2 pixels = deviation * viewpoint_.scale;
    const Box seen{{0, 0}, viewpoint_.area.size() * viewpoint_.scale};
    const auto [part, measures] = trim(rings_, seen.grown(3.0 * pixels + 3.0));
    if (part.first == part.end) return;
    const Box& bounds = measures.bounds;

    // In pixels, from one sample to the next.
    const glm::dvec2 spacing =
        glm::max(glm::max(pixels / double{kBlurSteps}, 0.5), bounds.size() / kMostBlurSamples);
    // The cell has two samples to a unit, and one more at its end.
    const glm::ivec2 size = glm::ivec2(glm::ceil(bounds.size() / spacing / 2.0)) + kBlurReach;
    const glm::ivec2 squares = 2 * size + 1 + 2 * kBlurReach;
    const glm::dvec2 first = bounds.low - double{kBlurReach} * spacing;
    const glm::dvec2 corner = first - (kBlurReach + 0.5) * spacing;
    grid_.measure(rings_, part, {corner, corner + glm::dvec2(squares) * spacing}, squares, rule);
    for (const int axis : {1, 0}) {
        // The squares and the mixing of samples already blur by a variance of a quarter.
        const double variance = std::max(std::pow(pixels[axis] / spacing[axis], 2) - 0.25, 0.01);
        std::array<float, 2 * kBlurReach + 1> weights{};
        float sum = 0;
        for (int offset = -kBlurReach; float& weight : weights) {
            sum += weight = static_cast<float>(std::exp(-offset * offset / (2 * variance)));
            ++offset;
        }
        for (float& weight : weights) weight /= sum;
        grid_.convolveAndTurn(weights, 1);
    }
    const glm::dvec2 scale = viewpoint_.scale;
    writer_.cell(
        writer_.cellStyle(paint, viewpoint_.area.low + first / scale, 2.0 * spacing / scale, size),
        {0, 0}, grid_.samples());
}

}  // namespace quadrille
