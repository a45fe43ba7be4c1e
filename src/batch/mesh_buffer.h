// One page of vertices, handed out in cells of four. It draws with the shared points and indices of
// quads until something else asks for room, and then keeps points and indices of its own. Each of
// the user's vertex formats has a buffer here too, so a change of format does not end the page.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "batch/cell_finder.h"
#include "batch/page_table.h"
#include "batch/quad_buffer.h"

namespace quadrille {

class MeshBuffer {
public:
    MeshBuffer(gfx::Device& device, QuadBuffer& quads, const ClipSource& clips);

    // Packing: reset, then request in draw order. The vertices are left as they were.
    void reset();
    void requestQuads(uint32_t count);
    // `indices` count from the first vertex of the request.
    void request(uint32_t cells, std::span<const uint16_t> indices);
    // The cells that are requested from now on have this entry of the layer's ClipTable.
    void useClip(uint32_t clip);
    // For each model: what its state needs of the page.
    void provideFor(const DrawState& state);
    // The vertex array and indices that draw it. They are known only once it is wholly packed.
    void connect(Model& model);

    // Makes room for the cells in use. True if all of them must now be written. The tables of pages
    // that follow one another are all whole, so that their draws need no change of uniform.
    bool reserve(bool followsAnother);
    // After a change to the placements.
    void touch() { source_.revision = ++quads_.lastRevision; }

    uint32_t usedCells() const { return usedCells_; }
    uint32_t freeCells() const { return kQuadsPerPage - usedCells_; }
    uint32_t indexCount() const { return indexCount_; }
    bool hasOwnPoints() const { return mixed_; }
    // How many values its cells have. Nothing if no effect draws any of them.
    std::optional<uint32_t> valueCount() const { return valueCount_; }
    gfx::VertexBuffer& verticesIn(const gfx::NamedFormat* format) {
        return streamOf(format).buffer;
    }
    // Up to date after reserve().
    const CellSource& source() const { return source_; }

    PageTable table;
    CellFinder finder;
    gfx::VertexBuffer points;
    gfx::VertexBuffer styles;
    // By cell: whether `points` holds the unit square there, so that any quad can move in for free.
    std::vector<uint8_t> holdsSquare;
    // By cell: which mesh's points are there, as its serial and its own first cell. Zero for none.
    std::vector<glm::uvec2> holdsMesh;

private:
    struct Stream {
        Stream(gfx::Device& device, const gfx::NamedFormat& own, gfx::VertexBuffer& styles)
            : format(&own), buffer(device, own.layout), vertices(device, {&styles, &buffer}) {}

        const gfx::NamedFormat* format;
        gfx::VertexBuffer buffer;
        gfx::VertexArray vertices;
        bool used = false;
    };

    struct ClipRun {
        uint32_t first;
        uint32_t clip;
    };

    void writeClips();
    void listQuads(uint32_t first, uint32_t count);
    Stream& streamOf(const gfx::NamedFormat* format);

    gfx::Device& device_;
    QuadBuffer& quads_;
    std::vector<uint16_t> indices_;
    std::vector<uint32_t> starts_;
    gfx::IndexBuffer indexBuffer_;
    gfx::VertexArray quadVertices_;
    gfx::VertexArray mixedVertices_;
    std::vector<std::unique_ptr<Stream>> streams_;
    std::vector<ClipRun> clipRuns_;  // none if no cell is clipped
    std::optional<uint32_t> valueCount_;
    CellSource source_;
    uint32_t usedCells_ = 0;
    uint32_t indexCount_ = 0;
    bool needsTints_ = false;
    bool mixed_ = false;
    bool wasMixed_ = false;
    bool repacked_ = false;
};

}  // namespace quadrille
