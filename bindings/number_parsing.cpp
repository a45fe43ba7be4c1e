// The file readers and nlohmann_json read fractions with strtod. The C library's brings 128-bit
// arithmetic with it, 6 kB of download, and the browser has one already.
#include <emscripten/em_js.h>

#include <cstring>

// clang-format off
EM_JS_DEPS(number_parsing, "$UTF8ToString");
EM_JS(double, parseNumber, (const char* text, size_t length), {
    return length > 0 ? Number(UTF8ToString(text, length)) : 0;
});
// clang-format on

// Decimals only. Anything else in the characters of one is NaN, which no reader accepts.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker names it.
extern "C" double __wrap_strtod(const char* text, char** end) {
    const size_t length = std::strspn(text, "+-.0123456789eE");
    if (end) *end = const_cast<char*>(text + length);
    return parseNumber(text, length);
}
