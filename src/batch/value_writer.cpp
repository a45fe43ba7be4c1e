#include "batch/value_writer.h"

#include "scene/placement.h"

namespace quadrille {
namespace {

// How many of the slots, from the first, are neighbours in one block. Written to be vectorised.
uint32_t countNeighbours(std::span<const Slot> slots) {
    constexpr uint32_t kChunk = 32;
    const Slot start = slots[0];
    const auto limit = std::min<uint32_t>(slots.size(), kBlockSize - start % kBlockSize);
    uint32_t count = 1;
    if (limit < 2 || slots[1] != start + 1) return count;
    for (; count + kChunk <= limit; count += kChunk) {
        uint32_t mismatch = 0;
        for (uint32_t i = count; i < count + kChunk; ++i) mismatch |= slots[i] ^ (start + i);
        if (mismatch != 0) break;
    }
    while (count < limit && slots[count] == start + count) ++count;
    return count;
}

}  // namespace

void writeValues(PageTable& table, uint32_t planes, const NodeStore& nodes,
                 std::span<const Slot> slots, uint32_t first) {
    const auto count = static_cast<uint32_t>(slots.size());
    std::array<float*, kMaxNodeValues> out{};
    for (uint32_t k = 0; k < planes; ++k) out[k] = table.editValues(k, first, first + count);

    const NodeStore::Blocks blocks = nodes.blocks();
    for (uint32_t i = 0, run = 1; i < count; i += run) {
        const Slot slot = slots[i];
        run = slot == kHole ? 1 : countNeighbours(slots.subspan(i));
        const ExtraBlock* extras = slot == kHole ? nullptr : blocks[slot].extras.get();
        for (uint32_t k = 0; extras && k < planes; ++k) {
            const float* from = &extras->values[k][slot];
            // A long run is one bulk copy, which need not read the lines that it overwrites.
            if (run > 64) {
                std::copy_n(from, run, out[k] + i);
            } else {
                for (uint32_t n = 0; n < run; ++n) out[k][i + n] = from[n];
            }
        }
    }
}

// In the order that shaders/effect_main.vert reads them.
void writeFacts(PageTable& table, const Stores& stores, std::span<const Slot> slots,
                uint32_t first) {
    for (uint32_t cell = first; const Slot slot : slots) {
        const NodeBlock* b = slot == kHole ? nullptr : &stores.nodes.block(slot);
        if (const Material* material = b ? stores.materials.find(b->material(slot)) : nullptr) {
            const SpriteFrame& frame = stores.frames[b->frame[slot]];
            const std::array<glm::vec4, PageTable::kFacts> facts{
                frame.untrimmedInImage(),
                frame.corners[0].frame,
                std::bit_cast<glm::vec4>(b->edges[slot]),
                glm::vec4(frame.layout.worldSize(), material->effect->padding, 0),
            };
            for (uint32_t plane = 0; plane < facts.size(); ++plane) {
                simd::store(table.editFacts(plane, cell, cell + 1), facts[plane]);
            }
        }
        ++cell;
    }
}

}  // namespace quadrille
