#include "kinds/sprite/animation.h"

#include <cmath>

namespace quadrille {

uint32_t Animation::advance(double seconds) {
    using namespace animation_event;
    // Without it, six steps of a sixtieth could fall just short of a tenth.
    constexpr double kSlack = 1e-9;
    elapsed += seconds * std::abs(speed) + kSlack;
    const auto count = static_cast<uint32_t>(steps.size());
    const uint32_t before = index;
    const uint32_t last = speed < 0 ? 0 : count - 1;

    uint32_t events = 0;
    while (elapsed >= steps[index].duration) {
        if (index == last && !loops) {
            playing = false;
            elapsed = steps[index].duration + kSlack;
            events |= kComplete;
            break;
        }
        elapsed -= steps[index].duration;
        if (index == last) {
            double total = 0;
            for (const Step& step : steps) total += step.duration;
            elapsed = std::isfinite(elapsed) ? std::fmod(elapsed, total) : 0;
            events |= kLoop;
        }
        index = (index + (speed < 0 ? count - 1 : 1)) % count;
    }
    elapsed -= kSlack;
    return events | (index != before ? kFrame : 0);
}

}  // namespace quadrille
