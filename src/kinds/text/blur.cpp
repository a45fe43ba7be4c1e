#include "kinds/text/blur.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace quadrille {
namespace {

// Three passes of a box are close to a Gaussian. The box takes a share of one more value at each
// end, so that it can have any variance.
struct BoxKernel {
    static constexpr int kPasses = 3;

    explicit BoxKernel(double deviation) {
        const double variance = deviation * deviation / kPasses;
        const double r = std::floor(std::sqrt(12 * variance + 1) / 2 - 0.5);
        radius = static_cast<int>(r);
        end = static_cast<float>((2 * r + 1) * (r * (r + 1) - 3 * variance) /
                                 (6 * (variance - (r + 1) * (r + 1))));
        weight = 1 / (static_cast<float>(2 * radius + 1) + 2 * end);
    }

    // Blurs each row into a column, so that two calls blur both ways.
    void transpose(const float* from, float* to, int width, int height) const {
        for (int y = 0; y < height; ++y, from += width) {
            const auto at = [&](int x) { return x >= 0 && x < width ? from[x] : 0; };
            float sum = 0;
            for (int x = 0; x < radius; ++x) sum += at(x);
            for (int x = 0; x < width; ++x) {
                sum += at(x + radius) - at(x - radius - 1);
                to[x * height + y] =
                    weight * (sum + end * (at(x - radius - 1) + at(x + radius + 1)));
            }
        }
    }

    int radius;
    float end;
    float weight;
};

}  // namespace

void Blur::blurAlpha(std::span<uint32_t> pixels, glm::ivec2 size, double deviation) {
    for (std::vector<float>* values : {&from_, &to_}) {
        values->reserve(std::bit_ceil(pixels.size()));
        values->resize(pixels.size());
    }
    std::ranges::transform(pixels, from_.begin(),
                           [](uint32_t pixel) { return static_cast<float>(pixel >> 24U); });
    const BoxKernel kernel(deviation);
    for (int pass = 0; pass < BoxKernel::kPasses && deviation > 0; ++pass) {
        kernel.transpose(from_.data(), to_.data(), size.x, size.y);
        kernel.transpose(to_.data(), from_.data(), size.y, size.x);
    }
    std::ranges::transform(from_, pixels.begin(), [](float alpha) {
        return static_cast<uint32_t>(std::clamp(alpha + 0.5F, 0.0F, 255.0F)) * 0x01010101U;
    });
}

}  // namespace quadrille
