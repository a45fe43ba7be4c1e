#include "batch/data_writer.h"

namespace quadrille {
namespace {

using Texel = RecordTables::Texel;

// Data up to this size moves when it is rewritten. That keeps a frame's changes together, where a
// few scattered ones would have to be uploaded with all that lies between them.
constexpr uint32_t kMostMovedTexels = 1024;
// What goes on changing at least this often already lies among its like. It stays, so that its
// entries can too.
constexpr uint32_t kRestlessFrames = 8;
// A frame's first few changes stay as well. Each costs an upload, where a move repacks a chunk.
constexpr uint32_t kMostLeftInPlace = 4;

void putFrame(Texel* to, const SpriteFrame& frame, float padding) {
    to[0] = texelOf(frame.corners);
    to[1] = texelOf({0, frame.worldSize, padding});
    to[1].x = frame.image.slot();
    to[2] = texelOf(frame.untrimmed);
}

// For a node with no frame: its unit square, and the bounds that an effect's uv runs across.
void putBox(Texel* head, const Box& square, const Box& bounds) {
    const glm::dvec2 toUv = 1.0 / glm::max(bounds.size(), 1e-9);
    head[1] = texelOf({0, square.size(), 0});
    head[2] = texelOf({(square.low - bounds.low) * toUv, square.size() * toUv});
    head[3] = texelOf({square.low, square.high});
}

size_t vertexTexelsOf(const TriangleList& list) {
    return list.points.empty() ? 0 : 1 + list.points.size() + (list.colors.size() + 3) / 4;
}

// Points go into the unit square, so that a record's placement is also its bounds, as a quad's is.
void putVertices(Texel* to, uint32_t address, const TriangleList& list, const Box& square) {
    using namespace simd;
    const auto count = static_cast<uint32_t>(list.points.size());
    *to++ = {std::bit_cast<glm::uvec2>(list.frame),
             list.image.slot() << 2U | static_cast<uint32_t>(list.outside),
             list.colors.empty() ? 0 : address + 1 + count};
    const auto low = std::bit_cast<F32x4>(glm::vec4(square.low, 0, 0));
    const auto size = std::bit_cast<F32x4>(glm::vec4(square.size(), 1, 1));
    for (const glm::vec4& point : list.points) store(to++, (load<F32x4>(&point) - low) / size);
    if (!list.colors.empty()) std::memcpy(&to->x, list.colors.data(), size_t{4} * count);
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
    Holdings& holdings = records_.holdingsOf(slot);
    Lease& lease = holdings.data;
    if (lease) {
        const uint32_t now = records_.frame();
        const uint32_t until = std::exchange(holdings.restlessUntil, now + kRestlessFrames);
        if (std::exchange(countedFrame_, now) != now) scatteredCount_ = 0;
        if (more <= kMostMovedTexels && until < now && ++scatteredCount_ > kMostLeftInPlace)
            lease.reset();
    }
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

void DataWriter::writeWindow(Slot slot, const Box& uvs, Outside outside) {
    Texel* to = tables_.data.edit(writeHead(slot, 2), 2);
    to[0] = texelOf({uvs.low, uvs.high});
    to[1].x = static_cast<uint32_t>(outside);
}

uint32_t DataWriter::addressOf(Slot slot) {
    const Lease& lease = records_.holdingsOf(slot).data;
    return lease ? lease.first() : 0;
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
    size_t listed = 0;
    size_t texels = 0;
    for (const TriangleList& list : lists) {
        listed += list.patches.size() + kGlyphTexels * list.glyphs.size();
        texels += vertexTexelsOf(list);
    }
    texels += listed;
    data.isTooLarge = !makeRoom(slot, texels);
    if (data.isTooLarge) return;

    const uint32_t first = writeHead(slot, texels);
    const uint32_t record = block_->recordOf(slot);
    const Box square = data.unitSquare();
    Texel* const head = tables_.data.edit(first - kHeadTexels, kHeadTexels + texels);
    if (data.glyphs != Glyphs::None) putBox(head, square, data.hitBounds.value_or(data.bounds));
    Texel* const start = head + kHeadTexels;
    Texel* to = start;
    uint32_t vertices = listed;
    for (const TriangleList& list : lists) {
        for (const glm::u16vec4 patch : list.patches)
            *to++ = {std::bit_cast<glm::uvec2>(patch), first + vertices, record};
        if (!list.glyphs.empty()) to = putGlyphs(to, list, square, record);
        if (!list.points.empty()) putVertices(start + vertices, first + vertices, list, square);
        vertices += vertexTexelsOf(list);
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
