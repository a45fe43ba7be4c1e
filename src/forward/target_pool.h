// Targets that filters borrow within a frame. One that has gone unused for a while is freed.
#pragma once

#include <memory>

#include "gfx/device.h"

namespace quadrille {

class TargetPool {
public:
    explicit TargetPool(gfx::Device& device) : device_(device) {}

    // Returns a clear target of at least this size, and diverts the device's draws to it.
    gfx::RenderTarget& take(glm::ivec2 size);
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
