#include "batch/cell_writer.h"

#include "batch/value_writer.h"
#include "core/byte_scan.h"

namespace quadrille {
namespace {

constexpr uint32_t kLongestRun = gfx::VertexUploader::kBatchBytes / (4 * sizeof(VertexStyle));
// One more upload costs about as much as writing this many clean cells again.
constexpr uint32_t kLongestGap = 16;

// A source places its own cells, so they are left with only the flags that concern effects.
void spreadOverSource(CellTable& cells, Segment& segment, uint8_t headTables) {
    const uint32_t count = segment.end - segment.first;
    const uint8_t flags = cells.staleTables[segment.first] | headTables;
    segment.isStale = flags != 0;
    std::fill_n(&cells.staleTables[segment.first], count, flags & ~stale::kPlacement);
    if (cells.staleVertices[segment.head])
        std::fill_n(&cells.staleVertices[segment.first], count, 1);
}

void spreadFlags(CellTable& cells) {
    uint8_t headTables = 0;
    for (Segment& segment : cells.segments) {
        if (segment.source) {
            if (segment.first == segment.head) headTables = cells.staleTables[segment.head];
            spreadOverSource(cells, segment, headTables);
        }
        if (segment.hasQuads()) continue;
        cells.staleVertices[segment.first] |= cells.staleVertices[segment.head];
        const uint8_t flags = cells.staleTables[segment.first] | cells.staleTables[segment.head];
        if (flags != 0)
            std::fill_n(&cells.staleTables[segment.first], segment.end - segment.first, flags);
    }
}

void writeTables(CellTable& cells, const Stores& stores, uint32_t pageIndex) {
    MeshBuffer& page = *cells.pages[pageIndex];
    uint8_t* flags = cells.staleTables.data() + size_t{pageIndex} * kQuadsPerPage;
    const Slot* occupants = cells.occupants.data() + size_t{pageIndex} * kQuadsPerPage;
    const std::optional<uint32_t> values = page.valueCount();
    uint8_t written = 0;
    forEachRun(flags, 0, page.usedCells(), [&](uint32_t first, uint32_t end, uint8_t parts) {
        const std::span slots(occupants + first, end - first);
        written |= parts;
        if (parts & stale::kPlacement) {
            float* axes = parts & stale::kAxes ? page.table.editAxes(first, end) : nullptr;
            fillPlacements(stores.nodes, slots, page.table.editOrigins(first, end), axes);
        }
        // The cell may have been a particle's.
        if ((parts & stale::kValues) && page.table.hasTints()) {
            std::fill_n(page.table.editTints(first, end), 2 * slots.size(), 0.0F);
        }
        if (!values) return;
        if (parts & stale::kValues) writeValues(page.table, *values, stores.nodes, slots, first);
        if (parts & stale::kFacts) writeFacts(page.table, stores, slots, first);
    });
    if (written & stale::kPlacement) page.touch();
    if (written != 0) std::fill_n(flags, page.usedCells(), 0);
}

void writeSources(CellTable& cells, const Stores& stores) {
    for (const Segment& segment : cells.segments) {
        if (!segment.source) continue;
        if (segment.first == segment.head) {
            for (const uint32_t quad : segment.source->repainted()) {
                cells.staleVertices[segment.head + quad] = 1;
            }
        }
        if (!segment.isStale) continue;
        MeshBuffer& page = *cells.pages[segment.first / kQuadsPerPage];
        const uint32_t first = segment.first % kQuadsPerPage;
        const uint32_t end = first + segment.end - segment.first;
        segment.source->place({stores.nodes, stores.frames, cells.occupants[segment.head]},
                              segment.mesh, end - first,
                              {page.table.editOrigins(first, end), page.table.editAxes(first, end),
                               segment.hasTints ? page.table.editTints(first, end) : nullptr});
        page.touch();
    }
}

// Whatever its node's transform, it keeps the unit square, which each view then stretches.
void pinViewFills(CellTable& cells) {
    for (const Segment& segment : cells.segments) {
        if (!segment.fillsView) continue;
        MeshBuffer& page = *cells.pages[segment.first / kQuadsPerPage];
        for (uint32_t cell = segment.first; cell < segment.end; ++cell) {
            const uint32_t at = cell % kQuadsPerPage;
            const simd::F32x4 unit{1, 0, 0, 1};
            const auto axes = simd::load<simd::F32x4>(page.table.axes() + size_t{4} * at);
            if (simd::allLanes(axes == unit) &&
                simd::load<uint64_t>(page.table.origins() + size_t{2} * at) == 0)
                continue;
            simd::store(page.table.editAxes(at, at + 1), unit);
            simd::store(page.table.editOrigins(at, at + 1), uint64_t{0});
        }
    }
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
        if (segment->hasQuads() && first >= segment->first) {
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
void writeVertices(const CellTable& cells, const Stores& stores, gfx::VertexUploader& uploader) {
    const NodeStore& nodes = stores.nodes;
    forEachStaleRange(cells, [&](const Segment& segment, uint32_t first, uint32_t end) {
        MeshBuffer& page = *cells.pages[first / kQuadsPerPage];
        const size_t at = first % kQuadsPerPage;
        const size_t count = end - first;
        const CellRun run{segment.geometry,
                          {&cells.occupants[first], segment.hasQuads() ? count : 1},
                          &cells.units[first],
                          segment.source ? first - segment.head : segment.mesh};
        if constexpr (std::is_same_v<Vertex, VertexStyle>) {
            fillCells(stores, run, uploader.write<Vertex>(page.styles, 4 * at, 4 * count));
        } else if (page.hasOwnPoints()) {
            const std::span squares(&page.holdsSquare[at], count);
            if (segment.hasQuads() && std::ranges::find(squares, 0) == squares.end()) return;
            std::ranges::fill(squares, segment.hasQuads());
            const std::span held(&page.holdsMesh[at], count);
            // A later mesh of a node could come to lie where an earlier one did.
            const bool isKnown = !segment.hasQuads() && !segment.format && segment.mesh == 0;
            const glm::uvec2 mark(isKnown ? nodes.renderData(run.slots[0]).pointsSerial : 0, first);
            if (isKnown && std::ranges::count(held, mark) == std::ssize(held)) return;
            std::ranges::fill(held, mark);
            if (segment.format) {
                const Mesh& mesh = nodes.renderData(run.slots[0]).meshes.items()[segment.mesh];
                gfx::VertexBuffer& buffer = page.verticesIn(segment.format);
                std::ranges::copy(mesh.ownVertices,
                                  uploader.writeBytes(buffer, 4 * at, 4 * count).begin());
                return;
            }
            fillCells(stores, run, uploader.write<Vertex>(page.points, 4 * at, 4 * count));
        }
    });
}

}  // namespace

void writeStaleCells(CellTable& cells, const Stores& stores, gfx::VertexUploader& uploader) {
    if (cells.cellCount == 0) return;
    for (uint32_t i = 0; i < cells.pageCount; ++i) {
        MeshBuffer& page = *cells.pages[i];
        if (page.reserve(i > 0)) {
            cells.stale().markRun(i * kQuadsPerPage, page.usedCells(), stale::kAll);
        }
    }
    spreadFlags(cells);
    for (uint32_t i = 0; i < cells.pageCount; ++i) writeTables(cells, stores, i);
    writeSources(cells, stores);
    pinViewFills(cells);
    writeVertices<MeshPoint>(cells, stores, uploader);
    writeVertices<VertexStyle>(cells, stores, uploader);
    uploader.flush();
    std::fill_n(cells.staleVertices.begin(), cells.cellCount, 0);
}

}  // namespace quadrille
