// Stand-ins for three parts of the C library, which would add 2 kB to the download.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the library names them.

// The library's raises a signal.
extern "C" void abort() {
    __builtin_trap();
}

// No timer is ever set, but the linker would keep the library's, and signals with it.
extern "C" void _emscripten_timeout(int, double) {}

// Only Embind calls it, to spell a type's address in the message for one that was never bound.
extern "C" int siprintf(char* text, const char*, ...) {
    *text = '\0';
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
