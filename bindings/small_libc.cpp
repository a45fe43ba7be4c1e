// Stand-ins for two parts of the C library, which would add 2 kB to the download.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker names them.

// The library's raises a signal, and brings timers with it.
extern "C" [[noreturn]] void __wrap_abort() {
    __builtin_trap();
}

// Only Embind calls it, to spell a type's address in the message for one that was never bound.
extern "C" int __wrap_snprintf(char* text, unsigned long, const char*, ...) {
    *text = '\0';
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
