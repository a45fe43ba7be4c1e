// Motion streaks.
#include <emscripten/bind.h>

#include "kinds/streak/streak_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

// Starts an empty trail. Returns the address of its StreakSettings, for JavaScript to write.
uintptr_t startStreak(uint32_t node) {
    return addressOf(&kind<StreakAssembler>().restart(page().nodes, slotOf(node)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(streak) {
    using namespace emscripten;
    constant("STREAK_SETTING_width", offsetof(StreakSettings, width) / sizeof(double));
    constant("STREAK_SETTING_fadeTime", offsetof(StreakSettings, fadeTime) / sizeof(double));
    constant("STREAK_SETTING_minSegment", offsetof(StreakSettings, minSegment) / sizeof(double));
    constant("STREAK_SETTING_taper", offsetof(StreakSettings, tapers) / sizeof(double));
    constant("STREAK_SETTING_space", offsetof(StreakSettings, space) / sizeof(double));
    constant("STREAK_SETTING_COUNT", sizeof(StreakSettings) / sizeof(double));
    function("makeStreak", &makeKind<StreakAssembler>);
    function("startStreak", &startStreak);
}

}  // namespace quadrille
