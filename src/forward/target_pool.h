// Targets that pictures borrow within a frame. One that has gone unused for a while is freed.
#pragma once

#include <memory>

#include "gfx/device.h"

namespace quadrille {

class TargetPool {
public:
    explicit TargetPool(gfx::Device& device) : device_(device) {}

    // Returns a target of at least this size, which holds whatever it last did.
    gfx::RenderTarget& take(glm::ivec2 size, bool isMultisampled = false);
    void giveBack(const gfx::RenderTarget& target);
    // After each frame that is drawn.
    void trim();

private:
    struct Entry {
        std::unique_ptr<gfx::RenderTarget> target;
        glm::ivec2 size;
        uint32_t idleFrames = 0;
        bool taken = false;
    };

    gfx::Device& device_;
    std::vector<Entry> entries_;
};

}  // namespace quadrille
