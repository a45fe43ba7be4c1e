// What all of a page's renderers share. Handles cross to JavaScript as plain numbers, and results
// with several numbers are left in `results`, because Embind makes garbage for every struct.
#pragma once

#include <array>

#include "material/frame_store.h"
#include "scene/stores.h"

namespace quadrille {

class BrowserPixels final : public gfx::PixelSource {
public:
    bool upload(gfx::ImageId image) override;
    bool uploadAt(gfx::ImageId image, glm::uvec2 offset) override;
};

struct Page {
    BrowserPixels pixels;
    gfx::ImageStore images{pixels};
    FrameStore frames{images};
    MaterialStore materials;
    NodeStore nodes{kMaxNodes + 1};
    // It is never written to. The wrappers of destroyed nodes read their properties from it.
    const NodeId blankNode = nodes.create();
    std::array<double, 8> results{};
    std::vector<uint32_t> scratch;  // where JavaScript leaves arrays for the next call

    const char* textAt(uint32_t word) const {
        return reinterpret_cast<const char*>(&scratch[word]);
    }
    Stores stores() { return {nodes, frames, materials}; }
};

inline Slot slotOf(uint32_t node) {
    return NodeId{node}.slot();
}

// As JavaScript takes a pointer.
inline uintptr_t addressOf(const void* pointer) {
    return reinterpret_cast<uintptr_t>(pointer);
}

Page& page();

}  // namespace quadrille
