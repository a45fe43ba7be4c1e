#include "kinds/shape/coverage_grid.h"

namespace quadrille {

void CoverageGrid::measure(const RingStack& rings, RingStack::Part part, const Box& area,
                           glm::ivec2 size, RegionRule rule) {
    const size_t stride = size.x + 2;
    samples_.size = size;
    changes_.assign(stride * size.y, {});
    sideChanges_.assign(size.y + 2, {});
    const glm::dvec2 scale = glm::dvec2(size) / area.size();
    const auto toGrid = [&](glm::dvec2 point) {
        return glm::clamp((point - area.low) * scale, {0, 0}, glm::dvec2(size));
    };
    rings.forEachEdge(part, [&](glm::dvec2 from, glm::dvec2 to, bool isMask) {
        if (std::min(from.x, to.x) < area.high.x) addEdge(toGrid(from), toGrid(to), isMask ? 1 : 0);
    });

    samples_.values.resize(static_cast<size_t>(size.x) * size.y);
    float* out = samples_.values.data();
    glm::dvec2 atSide(0);
    for (int y = 0; y < size.y; ++y) {
        glm::dvec2 windings = atSide += sideChanges_[y];
        for (const glm::dvec2 change : std::span(&changes_[y * stride], size.x))
            *out++ = static_cast<float>(rule.share(windings += change));
    }
}

void CoverageGrid::addEdge(glm::dvec2 from, glm::dvec2 to, int plane) {
    if (from.y == to.y) return;
    // Spreads an amount over the two squares around a place, as a step there would.
    const auto addStep = [plane](glm::dvec2* changes, double place, double amount) {
        const auto index = static_cast<int>(place);
        const double later = amount * (place - index);
        changes[index][plane] += amount - later;
        changes[index + 1][plane] += later;
    };
    if (from.x == 0 && to.x == 0) {
        addStep(sideChanges_.data(), from.y, 1);
        addStep(sideChanges_.data(), to.y, -1);
        return;
    }
    const double sign = to.y > from.y ? 1 : -1;
    if (sign < 0) std::swap(from, to);
    const double slope = (to.x - from.x) / (to.y - from.y);
    const double widest = samples_.size.x;
    for (auto row = static_cast<int>(from.y); row < to.y; ++row) {
        const double bottom = std::min(row + 1.0, to.y);
        const double x = std::clamp(to.x - slope * (to.y - bottom), 0.0, widest);
        const double height = sign * (bottom - from.y);
        double left = std::min(from.x, x);
        const double right = std::max(from.x, x);
        from = {x, bottom};

        glm::dvec2* const changes = &changes_[static_cast<size_t>(row) * (samples_.size.x + 2)];
        if (right <= static_cast<int>(left) + 1) {
            addStep(changes, (left + right) / 2, height);
            continue;
        }
        for (const double perColumn = height / (right - left); left < right;) {
            const double stop = std::min(static_cast<int>(left) + 1.0, right);
            addStep(changes, (left + stop) / 2, perColumn * (stop - left));
            left = stop;
        }
    }
}

void CoverageGrid::convolveAndTurn(std::span<const float> weights, int step) {
    using namespace simd;
    const size_t width = samples_.size.x;
    const size_t rows = (samples_.size.y - weights.size()) / step + 1;
    // Four columns go at a time, so the last may reach past the end.
    samples_.values.resize(samples_.values.size() + 3);
    scratch_.resize((width + 3) * rows);
    for (size_t y = 0; y < rows; ++y) {
        for (size_t x = 0; x < width; x += 4) {
            const float* from = &samples_.values[y * step * width + x];
            F32x4 sums{};
            for (size_t i = 0; i < weights.size(); ++i)
                sums += weights[i] * load<F32x4>(from + i * width);
            float* to = &scratch_[x * rows + y];
            to[0] = sums[0];
            to[rows] = sums[1];
            to[2 * rows] = sums[2];
            to[3 * rows] = sums[3];
        }
    }
    samples_.size = {rows, width};
    // Copied and not swapped, so that neither has to grow again.
    samples_.values.assign(scratch_.data(), scratch_.data() + width * rows);
}

}  // namespace quadrille
