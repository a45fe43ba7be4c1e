// Counts heap allocations in every build, so that "a warm frame allocates nothing" is a figure that
// users and tests can read.
#pragma once

#include <cstdint>

namespace quadrille {

// Calls of operator new on this thread so far. It wraps, so only differences mean anything.
uint32_t allocationCount();

}  // namespace quadrille
