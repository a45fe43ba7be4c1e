#include "core/allocation_counter.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

// Per thread, because a native GL driver allocates on threads of its own.
thread_local uint32_t count = 0;

void* allocate(size_t size, std::align_val_t alignment = std::align_val_t{1}) {
    ++count;
    void* memory = nullptr;
    const size_t boundary = std::max(static_cast<size_t>(alignment), alignof(std::max_align_t));
    while (posix_memalign(&memory, boundary, std::max<size_t>(size, 1)) != 0) {
        const std::new_handler handler = std::get_new_handler();
        if (!handler) std::abort();
        handler();
    }
    return memory;
}

}  // namespace

uint32_t quadrille::allocationCount() {
    return count;
}

// The nothrow forms are replaced too: AddressSanitizer's own would not pair with free().
void* operator new(size_t size) {
    return allocate(size);
}
void* operator new(size_t size, const std::nothrow_t&) noexcept {
    return allocate(size);
}
void* operator new(size_t size, std::align_val_t alignment) {
    return allocate(size, alignment);
}
void* operator new(size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return allocate(size, alignment);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, size_t) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    std::free(memory);
}
void operator delete(void* memory, size_t, std::align_val_t) noexcept {
    std::free(memory);
}
