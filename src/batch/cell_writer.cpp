#include "batch/cell_writer.h"

#include "core/byte_scan.h"

namespace quadrille {
namespace {

constexpr uint32_t kLongestRun = gfx::VertexUploader::kBatchBytes / (4 * sizeof(VertexStyle));
// One more upload costs about as much as writing this many clean cells again.
constexpr uint32_t kLongestGap = 16;

// A node's flags are on its first cell.
void spreadFlags(CellTable& cells) {
    for (const Segment& segment : cells.segments) {
        const uint8_t flags = cells.stalePlacements[segment.first];
        if (segment.quads || flags == 0) continue;
        std::fill_n(&cells.stalePlacements[segment.first], segment.end - segment.first, flags);
    }
}

void writePlacements(CellTable& cells, const NodeStore& nodes, uint32_t pageIndex) {
    MeshBuffer& page = *cells.pages[pageIndex];
    uint8_t* flags = &cells.stalePlacements[size_t{pageIndex} * kQuadsPerPage];
    const Slot* occupants = &cells.occupants[size_t{pageIndex} * kQuadsPerPage];
    forEachRun(flags, 0, page.usedCells(), [&](uint32_t first, uint32_t end, uint8_t parts) {
        float* axes = parts & stale::kAxes ? page.axes.edit(first, end) : nullptr;
        fillPlacements(nodes, {occupants + first, end - first}, page.origins.edit(first, end),
                       axes);
    });
    std::fill_n(flags, page.usedCells(), 0);
}

// Calls write(segment, first, end) for the cells whose vertices are stale, and for short gaps.
template <class Write>
void forEachStaleRange(const CellTable& cells, Write write) {
    const uint8_t* flags = cells.staleVertices.data();
    auto segment = cells.segments.begin();
    for (uint32_t end = 0;;) {
        const uint32_t first = skipBytes(flags, end, cells.cellCount, 0);
        if (first == cells.cellCount) return;
        while (segment->end <= first) ++segment;
        end = first + 1;
        if (segment->quads && first >= segment->first) {
            const uint32_t limit = std::min(segment->end, first + kLongestRun);
            for (uint32_t next = first; next < limit && next < end + kLongestGap;) {
                end = skipBytes(flags, next, limit, 1);
                next = skipBytes(flags, end, std::min(limit, end + kLongestGap), 0);
            }
            write(*segment, first, end);
        } else if (first == segment->first) {
            end = segment->end;
            write(*segment, first, end);
        }
    }
}

template <class Vertex>
void writeVertices(const CellTable& cells, gfx::VertexUploader& uploader) {
    forEachStaleRange(cells, [&](const Segment& segment, uint32_t first, uint32_t end) {
        MeshBuffer& page = *cells.pages[first / kQuadsPerPage];
        const std::span slots(&cells.occupants[first], segment.quads ? end - first : 1);
        const auto room = [&](gfx::VertexBuffer& buffer) {
            return uploader.write<Vertex>(buffer, size_t{4} * (first % kQuadsPerPage),
                                          size_t{4} * (end - first));
        };
        if constexpr (std::is_same_v<Vertex, VertexStyle>) {
            segment.assembler->fillBuffers(slots, &cells.units[first], room(page.styles));
        } else if (page.hasOwnPoints()) {
            segment.assembler->fillBuffers(slots, room(page.points));
        }
    });
}

}  // namespace

void writeStaleCells(CellTable& cells, const NodeStore& nodes, gfx::VertexUploader& uploader) {
    spreadFlags(cells);
    for (uint32_t i = 0; i < cells.pageCount; ++i) {
        MeshBuffer& page = *cells.pages[i];
        if (page.reserve())
            cells.stale().markRun(i * kQuadsPerPage, page.usedCells(), stale::kVertices);
        writePlacements(cells, nodes, i);
    }
    writeVertices<VertexPoint>(cells, uploader);
    writeVertices<VertexStyle>(cells, uploader);
    uploader.flush();
    std::fill_n(cells.staleVertices.begin(), cells.cellCount, 0);
}

}  // namespace quadrille
