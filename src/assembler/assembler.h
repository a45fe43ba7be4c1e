// An assembler knows one kind of geometry. It is called with runs of nodes, never node by node, and
// writes only into the spans that it is given.
#pragma once

#include <span>

#include "material/frame_store.h"
#include "scene/node_math.h"

namespace quadrille {

struct FillRequest {
    std::span<const Slot> nodes;
    std::span<const uint8_t> units;  // the texture unit of each node
    // Room for the nodes' vertices, in order. A stream that is up to date is empty.
    std::span<VertexPosition> positions;
    std::span<VertexStyle> styles;
};

class Assembler {
public:
    Assembler(NodeStore& nodes, const FrameStore& frames) : nodes_(nodes), frames_(frames) {}
    virtual ~Assembler() = default;

    // Rebuilds the geometry of nodes in their own space, after their content has changed.
    virtual void updateRenderData(std::span<const Slot> slots) = 0;
    // Writes vertices in world space.
    virtual void fillBuffers(const FillRequest& request) const = 0;

protected:
    // A node's world transform: its axes as (ax, ay, bx, by), and its position as (x, y, x, y).
    struct Placement {
        simd::F32x4 basis;
        simd::F32x4 origin;
    };

    static Placement place(const NodeBlock& b, Slot slot, const Branch& parent) {
        using namespace simd;
        const F64x2 origin = load<F64x2>(&parent.world[0]) * b.x[slot] +
                             load<F64x2>(&parent.world[1]) * b.y[slot] +
                             load<F64x2>(&parent.world[2]);
        const F32x4 local = b.shape[slot].basis;
        return {pick<0, 1, 0, 1>(parent.worldBasis) * pick<0, 0, 2, 2>(local) +
                    pick<2, 3, 2, 3>(parent.worldBasis) * pick<1, 1, 3, 3>(local),
                pick<0, 1, 0, 1>(narrow(origin))};
    }

    // Copies vertices that lack only a node's colour and texture unit, and adds those.
    void writeStyles(Slot slot, uint8_t unit, std::span<const VertexStyle> from,
                     VertexStyle* to) const {
        const NodeBlock& b = nodes_.block(slot);
        const glm::vec4 color = nodes_.branch(b.parent[slot]).worldColor * localColor(b, slot);
        const glm::ivec4 bytes(glm::vec4(glm::vec3(color), 1) * (color.a * 255) + 0.5F);
        const VertexStyle extra{
            .frame = unitBits(unit),
            .color = std::bit_cast<uint32_t>(glm::u8vec4(bytes)),
        };
        const auto extraBits = simd::load<simd::U32x4>(&extra);
        for (const VertexStyle& style : from) {
            simd::store(to++, simd::load<simd::U32x4>(&style) | extraBits);
        }
    }

    NodeStore& nodes_;
    const FrameStore& frames_;
};

}  // namespace quadrille
