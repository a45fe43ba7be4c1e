// The part of a record that says how a node or a quad looks.
#pragma once

#include <cstdint>

namespace quadrille {

struct RecordLook {
    uint32_t color = 0;    // premultiplied RGBA, red in the low byte
    uint32_t picture = 0;  // an address among the GPU's data
};

// A particle's colour has two more bits to a channel, since faint ones add up. They lie in what an
// address leaves free: red's at the bottom of `picture`, and the others' from this bit up.
inline constexpr uint32_t kFineColorShift = 26;

}  // namespace quadrille
