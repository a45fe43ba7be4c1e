#include "batch/cell_filler.h"

namespace quadrille {
namespace {

using namespace simd;

void storeQuad(VertexStyle* to, const QuadCorners& corners, uint8_t unit, uint32_t color) {
    const U32x4 bits = styleBits(unit, color);
    for (size_t i = 0; i < 4; ++i) store(to + i, load<U32x4>(&corners[i]) | bits);
}

void styleQuads(const Stores& stores, const CellRun& run, VertexStyle* to) {
    const NodeStore::Blocks blocks = stores.nodes.blocks();
    const uint8_t* unit = run.units;
    for (const Slot slot : run.slots) {
        if (slot == kHole) {
            std::fill_n(to, 4, VertexStyle{});
        } else {
            const NodeBlock& b = blocks[slot];
            storeQuad(to, stores.frames[b.frame[slot]].corners, *unit, b.color[slot]);
        }
        to += 4;
        ++unit;
    }
}

void styleSource(const Stores& stores, const CellRun& run, VertexStyle* to) {
    const SourceNode node{stores.nodes, stores.frames, run.slots[0]};
    const QuadSource& source = *stores.nodes.renderData(node.slot).quads;
    const uint32_t color = stores.nodes.block(node.slot).color[node.slot];
    for (uint32_t quad = 0; quad < run.slots.size(); ++quad, to += 4)
        storeQuad(to, source.cornersOf(node, run.first + quad), run.units[quad], color);
}

void styleMesh(const Stores& stores, const CellRun& run, VertexStyle* to) {
    const Slot slot = run.slots.front();
    const uint32_t color = stores.nodes.block(slot).color[slot];
    const U32x4 unit = styleBits(run.units[0], 0);
    for (VertexStyle style : stores.nodes.renderData(slot).meshes.items()[run.first].styles) {
        if (color != UINT32_MAX)
            style.color = packColor(unpackBytes(style.color) * unpackBytes(color));
        style.color = colorFor(run.units[0], style.color);
        store(to++, load<U32x4>(&style) | unit);
    }
}

}  // namespace

// Points go into the unit square, so that a cell's placement is also its bounds, as a quad's is.
void fillCells(const Stores& stores, const CellRun& run, std::span<MeshPoint> out) {
    if (run.geometry != Geometry::Triangles) {
        for (uint32_t i = 0; i < out.size(); ++i) out[i] = {unitCorner(i)};
        return;
    }
    const RenderData& data = stores.nodes.renderData(run.slots.front());
    const Box square = data.unitSquare();
    const glm::dvec2 size = square.size();
    auto to = out.begin();
    for (MeshPoint point : data.meshes.items()[run.first].points) {
        point.point = (glm::dvec2(point.point) - square.low) / size;
        point.thickness /= size;
        point.paintSlope *= size;
        for (glm::vec2* heading : {&point.arriving, &point.leaving}) {
            if (!data.hasEdges) break;
            *heading = glm::normalize(glm::dvec2(*heading) / size) * double{glm::length(*heading)};
        }
        *to++ = point;
    }
}

void fillCells(const Stores& stores, const CellRun& run, std::span<VertexStyle> out) {
    if (run.geometry == Geometry::Quad) {
        styleQuads(stores, run, out.data());
    } else if (run.geometry == Geometry::Source) {
        styleSource(stores, run, out.data());
    } else {
        styleMesh(stores, run, out.data());
    }
}

}  // namespace quadrille
