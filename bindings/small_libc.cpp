// Stand-ins for two parts of the C library, which would bring 128-bit arithmetic with them: 9 kB of
// download. The file readers and nlohmann_json are their only users.
#include <emscripten/em_js.h>

#include <algorithm>
#include <cstring>

// clang-format off
EM_JS_DEPS(small_libc, "$UTF8ToString");
EM_JS(double, parseNumber, (const char* text, size_t length), {
    return length > 0 ? Number(UTF8ToString(text, length)) : 0;
});
// clang-format on

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker names them.

// Decimals only. Anything else in the characters of one is NaN, which no
// reader accepts.
extern "C" double __wrap_strtod(const char* text, char** end) {
    const size_t length = std::strspn(text, "+-.0123456789eE");
    if (end) *end = const_cast<char*>(text + length);
    return parseNumber(text, length);
}

// It is called only to spell a control character in a parser's message, where a mark does as well.
extern "C" int __wrap_snprintf(char* text, size_t size, const char*, ...) {
    std::fill_n(text, size, '\0');
    text[0] = '?';
    return 1;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
