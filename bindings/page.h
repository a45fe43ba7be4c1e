// The state that all of a web page's renderers share, and helpers for every bindings file.
//
// Embind makes JavaScript garbage for each struct or array that crosses, so only scalars do:
// handles are plain numbers, arrays arrive in `scratch`, and several results are left in `results`.
//
// tools/lib/generate.js turns each enum_ and constant of the bindings into TypeScript, and says how
// to name them.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "kinds/sprite/sprite_assembler.h"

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
    SpriteAssembler sprites;
    NodeStore nodes{sprites, kMaxNodes + 1};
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

// The page's one Assembler of this class.
template <class Kind>
Kind& kind() {
    static Kind shared;  // NOLINT(bugprone-dynamic-static-initializers): there is one thread
    return shared;
}

// Turns a new node into one of this kind.
template <class Kind>
void makeKind(uint32_t node) {
    page().nodes.setKind({node}, kind<Kind>());
}

// The vertices at the start of the scratch memory, and the indices that follow them.
template <class Vertex>
std::pair<std::span<Vertex>, std::span<uint32_t>> scratchMesh(uint32_t vertices, uint32_t indices) {
    auto* first = reinterpret_cast<Vertex*>(page().scratch.data());
    return {{first, vertices}, {reinterpret_cast<uint32_t*>(first + vertices), indices}};
}

}  // namespace quadrille
