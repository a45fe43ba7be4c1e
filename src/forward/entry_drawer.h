// Draws ranges of entries over static 16-bit indices, however the ranges lie in their table.
//
// A draw's quads are counted in pieces of 256, and a uniform, the directory, says where each
// piece's entries are: an offset, the quad at which a second range takes over, and that range's
// offset. So an edit that shifts all later quads uploads nothing for them. A piece that would need
// a third range is copied to a list of its own.
//
// A crowd of patchworks has too many quads for that directory. It is one draw in which each piece
// is an instance, and the directory lies among the entries: where each piece starts, and its
// length.
#pragma once

#include "forward/model.h"

namespace quadrille {

inline constexpr uint32_t kIndicesPerQuad = 6;
// WebGL 2 always reads index 0xFFFF as "restart", so a draw stops one quad short of 2^16 vertices.
inline constexpr uint32_t kQuadsPerDraw = 0xFFFF / 4;

class EntryDrawer {
public:
    EntryDrawer(gfx::Device& device, RecordTables& tables, uint32_t quadsPerDraw);

    void beginFrame() { copies_.reset(); }

    bool isLong(uint32_t entryCount) const { return entryCount > quadsPerDraw_; }
    // Gives `call` all of the geometry, and returns the address of the directory.
    uint32_t asInstances(std::span<const EntryRange> ranges, gfx::DrawCall& call);

    void start(std::span<const EntryRange> ranges);
    // Gives `call` its geometry for the next draw, or returns false after the last.
    bool next(gfx::DrawCall& call);
    // Of that draw.
    std::span<const glm::vec3> directory() const { return {directory_.data(), pieceCount_}; }
    // The offsets count from here, so that the draws of one long range all have the same directory.
    uint32_t base() const { return base_; }
    uint32_t firstEntry() const { return tables_.entries[base_]; }

private:
    static constexpr uint32_t kPiece = 256;

    // Takes up to `most` entries, all from one range.
    EntryRange take(uint32_t most);
    // Returns how many quads it has.
    uint32_t addPiece(uint32_t firstQuad, uint32_t most);
    void uploadQuads();

    RecordTables& tables_;
    const uint32_t quadsPerDraw_;
    gfx::VertexBuffer unread_;
    gfx::IndexBuffer indices_;
    gfx::VertexArray vertices_;

    std::span<const EntryRange> ranges_;  // that are left
    uint32_t taken_ = 0;                  // of the first of them
    std::array<glm::vec3, kQuadsPerDraw / kPiece + 1> directory_{};
    uint32_t pieceCount_ = 0;
    uint32_t base_ = 0;
    RecyclePool<Lease> copies_;
    std::vector<uint32_t> pieces_;
};

}  // namespace quadrille
