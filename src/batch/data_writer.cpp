#include "batch/data_writer.h"

namespace quadrille {
namespace {

using Texel = RecordTables::Texel;

constexpr uint32_t kVertexTexels = 3;
// Data up to this size moves whenever it is rewritten. That keeps a frame's changes together, where
// a few scattered ones would have to be uploaded with all that lies between them.
constexpr uint32_t kMostMovedTexels = 1024;

void putFrame(Texel* to, const SpriteFrame& frame, float padding) {
    to[0] = texelOf(frame.picture().corners);
    to[1] = texelOf({0, frame.worldSize, padding});
    to[1].x = frame.image.slot();
    to[2] = texelOf(frame.untrimmedInImage());
}

// For a node with no frame: its unit square, and the bounds that an effect's uv runs across.
void putBox(Texel* head, const Box& square, const Box& bounds) {
    const glm::dvec2 toUv = 1.0 / glm::max(bounds.size(), 1e-9);
    head[1] = texelOf({0, square.size(), 0});
    head[2] = texelOf({(square.low - bounds.low) * toUv, square.size() * toUv});
    head[3] = texelOf({square.low, square.high});
}

// A quad's indices are 0, 1, 2 and 2, 1, 3. So two triangles make a patch if, turned about, they
// share an edge in that way.
std::optional<glm::u16vec4> patchOf(const uint16_t* first, const uint16_t* second) {
    for (int i = 0; i < 3; ++i) {
        const uint16_t from = first[(i + 1) % 3];
        const uint16_t to = first[(i + 2) % 3];
        for (int k = 0; k < 3; ++k) {
            if (second[k] == to && second[(k + 1) % 3] == from)
                return glm::u16vec4(first[i], from, to, second[(k + 2) % 3]);
        }
    }
    return std::nullopt;
}

void appendPatches(std::span<const uint16_t> indices, std::vector<glm::u16vec4>& out) {
    for (size_t i = 0; i < indices.size();) {
        const uint16_t* first = &indices[i];
        const auto pair = i + 3 < indices.size() ? patchOf(first, first + 3) : std::nullopt;
        out.push_back(pair.value_or(glm::u16vec4(first[0], first[1], first[2], first[2])));
        i += pair ? 6 : 3;
    }
}

// Points go into the unit square, so that a record's placement is also its bounds, as a quad's is.
void putVertices(Texel* to, const TriangleList& list, const RenderData& data) {
    const Box square = data.unitSquare();
    const glm::dvec2 size = square.size();
    const uint32_t image = list.image.slot();
    for (size_t i = 0; i < list.points.size(); ++i, to += kVertexTexels) {
        const TrianglePoint& point = list.points[i];
        to[0] = texelOf({(glm::dvec2(point.point) - square.low) / size, point.uv});
        to[1] = std::bit_cast<Texel>(list.styles[i]);
        to[2] = {std::bit_cast<uint32_t>(point.kind), image, 0, 0};
    }
}

Texel* putGlyphs(Texel* to, const TriangleList& list, const Box& square, uint32_t record) {
    const glm::dvec4 low(square.low, square.low);
    const glm::dvec4 size(square.size(), square.size());
    for (const GlyphQuad& glyph : list.glyphs) {
        *to++ = {glyph.field, list.image.slot(), glyph.edge, record};
        *to++ = texelOf((glm::dvec4(glyph.place) - low) / size);
        *to++ = texelOf(glyph.texels);
        *to++ = glyph.colors;
    }
    return to;
}

}  // namespace

void DataWriter::share(FrameId id, const SpriteFrame& frame) {
    if (id.slot() >= shared_.size()) shared_.resize(id.slot() + 1);
    Shared& shared = shared_[id.slot()];
    std::array<Texel, 3> picture{};
    putFrame(picture.data(), frame, 0);
    tables_.data.update(tables_.leaseData(shared.data, picture.size()), picture);
    shared.frame = id;
    shared.revision = stores_.frames.revision();
}

bool DataWriter::makeRoom(Slot slot, size_t texels) {
    Lease& lease = records_.holdingsOf(slot).data;
    texels += kHeadTexels;
    // A lease that grows takes a quarter more than it is asked for.
    if (texels <= lease.size() || tables_.hasRoomFor(texels + texels / 4)) return true;
    lease.reset();
    return tables_.hasRoomFor(texels);
}

uint32_t DataWriter::writeHead(Slot slot, uint32_t more) {
    const NodeBlock& b = stores_.nodes.block(slot);
    Lease& lease = records_.holdingsOf(slot).data;
    if (more <= kMostMovedTexels) lease.reset();
    const uint32_t address = tables_.leaseData(lease, kHeadTexels + more);
    setPicture(slot, address);
    const Material* material = stores_.materials.find(b.material(slot));
    if (material) {
        records_.needValues(material->effect->valueCount);
        records_.markStale(slot, slot + 1, stale::kValues);
    }
    if (const SpriteFrame* frame = stores_.frames.find(b.frame[slot])) {
        Texel* head = tables_.data.edit(address, kHeadTexels);
        putFrame(head, *frame, material ? material->effect->padding : 0);
        head[3] = std::bit_cast<Texel>(b.edges[slot]);
    }
    return address + kHeadTexels;
}

void DataWriter::writeGrid(Slot slot, const Grid& grid, const Box& edges) {
    const uint32_t address = writeHead(slot, 6);
    Texel* columns = tables_.data.edit(address, 6);
    const glm::dvec2 size = edges.size();
    const glm::dvec2 scale(size.x != 0 ? 1 / size.x : 0, size.y != 0 ? 1 / size.y : 0);
    for (const auto& [place, texels] : grid.bands) {
        const glm::dvec2 low = (place.low - edges.low) * scale;
        const glm::dvec2 high = (place.high - edges.low) * scale;
        columns[0] = texelOf({low.x, high.x, texels.low.x, texels.high.x});
        columns[3] = texelOf({low.y, high.y, texels.low.y, texels.high.y});
        ++columns;
    }
}

void DataWriter::writeTriangles(Slot slot, RenderData& data) {
    const std::span lists = data.lists.items();
    data.isTooLarge = false;
    if (lists.empty()) return release(slot);
    // The vertices of a user's format go in a MeshBuffer.
    if (data.format) {
        writeHead(slot, 0);
        return;
    }
    patches_.clear();
    size_t listed = 0;
    size_t points = 0;
    for (TriangleList& list : lists) {
        const size_t before = patches_.size();
        appendPatches(list.indices, patches_);
        list.patchCount = patches_.size() - before;
        listed += list.patchCount + kGlyphTexels * list.glyphs.size();
        points += list.points.size();
    }
    const size_t texels = listed + kVertexTexels * points;
    data.isTooLarge = !makeRoom(slot, texels);
    if (data.isTooLarge) return;

    const uint32_t first = writeHead(slot, texels);
    const uint32_t record = records_.recordOf(slot);
    Texel* const head = tables_.data.edit(first - kHeadTexels, kHeadTexels + texels);
    if (data.glyphs != Glyphs::None)
        putBox(head, data.unitSquare(), data.hitBounds.value_or(data.bounds));
    Texel* const start = head + kHeadTexels;
    Texel* to = start;
    const glm::u16vec4* patch = patches_.data();
    uint32_t vertex = listed;
    for (const TriangleList& list : lists) {
        for (uint32_t i = 0; i < list.patchCount; ++i)
            *to++ = {std::bit_cast<glm::uvec2>(*patch++), first + vertex, record};
        to = putGlyphs(to, list, data.unitSquare(), record);
        putVertices(start + vertex, list, data);
        vertex += kVertexTexels * list.points.size();
    }
}

bool DataWriter::writeMarks(Slot slot, const Marks& marks) {
    const auto headCount = static_cast<uint32_t>(marks.heads.size());
    const size_t texels = headCount + marks.rest.size();
    if (!makeRoom(slot, texels)) return false;

    const uint32_t first = writeHead(slot, texels);
    Texel* to = tables_.data.edit(first - kHeadTexels, kHeadTexels + texels);
    putBox(to, marks.box, marks.bounds);
    to += kHeadTexels;
    const simd::U32x4 addresses{0, 0, first + headCount, records_.recordOf(slot)};
    for (const Texel& head : marks.heads)
        simd::store(to++, simd::load<simd::U32x4>(&head) + addresses);
    std::ranges::copy(marks.rest, to);
    return true;
}

}  // namespace quadrille
