#include "assembler/triangle_cutter.h"

#include "core/color.h"

namespace quadrille {
namespace {

using namespace simd;

// A part that was trimmed away is clear wherever it samples.
glm::u16vec4 texelsOf(const SpriteFrame& frame, const Box& uvs) {
    const Box sampled = uvs & frame.stored;
    if (sampled.containsNothing()) return frame.wholeTexels;
    return wholeTexelsOf(frame.layout.uvToImage(sampled.low) + frame.offset,
                         frame.layout.uvToImage(sampled.high) + frame.offset);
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

void findPatches(TriangleList& list) {
    appendPatches(list.indices, list.patches);
}

// With no early exit, the compiler does several at a time.
bool haveSameIndices(const VertexData& source, const TriangleList& list) {
    if (source.indices.size() != list.indices.size()) return false;
    uint32_t differences = 0;
    for (size_t i = 0; i < list.indices.size(); ++i)
        differences |= source.indices[i] ^ list.indices[i];
    return differences == 0;
}

// Of all of a node's vertices. A position and a uv are the four lanes.
struct Extent {
    F32x4 low = F32x4{} + std::numeric_limits<float>::infinity();
    F32x4 high = -low;
    bool colorsVary = false;
};

void setVertices(std::span<const std::byte> bytes, const VertexData& source, TriangleList& list,
                 Extent& extent) {
    if (source.format) {
        reserveAtLeast(list.ownVertices, bytes.size());
        list.ownVertices.assign(bytes.begin(), bytes.end());
        return;
    }
    const std::span vertices(reinterpret_cast<const TexturedVertex*>(bytes.data()),
                             list.vertexCount);
    list.points.resize(vertices.size());
    auto [low, high, colorsVary] = extent;
    const F32x4 scale{source.scale.x, source.scale.y, 1, 1};
    const F32x4 offset{source.offset.x, source.offset.y, 0, 0};
    uint32_t inAll = UINT32_MAX;
    uint32_t inAny = 0;
    for (glm::vec4* out = list.points.data(); const TexturedVertex& vertex : vertices) {
        const F32x4 point = load<F32x4>(&vertex) * scale + offset;
        store(out++, point);
        low = minimum(low, point);
        high = maximum(high, point);
        inAll &= vertex.color;
        inAny |= vertex.color;
    }
    extent = {low, high, colorsVary || inAll != inAny};

    list.colors.resize(inAll == UINT32_MAX ? 0 : vertices.size());
    for (size_t i = 0; i < list.colors.size(); ++i)
        list.colors[i] = packColor(premultiply(unpackBytes(vertices[i].color)));
}

void describe(const VertexData& source, const SpriteFrame& frame, const Extent& extent,
              RenderData& data) {
    const auto& [low, high, colorsVary] = extent;
    const Box uvs{{low[2], low[3]}, {high[2], high[3]}};
    const Outside outside = source.format ? Outside::Never : frame.outsideFor(uvs, false);
    data.format = source.format;
    data.bounds = {{low[0], low[1]}, {high[0], high[1]}};
    data.isRich = colorsVary || outside != Outside::Never;
    for (TriangleList& list : data.lists.items()) list.outside = outside;
}

bool hasValidIndices(const VertexData& source) {
    uint32_t highest = 0;
    for (const uint32_t index : source.indices) highest = std::max(highest, index);
    return source.indices.size() % 3 == 0 && highest < source.vertexCount();
}

}  // namespace

void appendPatches(std::span<const uint16_t> indices, std::vector<glm::u16vec4>& patches) {
    for (size_t i = 0; i < indices.size();) {
        const uint16_t* first = &indices[i];
        const auto pair = i + 3 < indices.size() ? patchOf(first, first + 3) : std::nullopt;
        patches.push_back(pair.value_or(glm::u16vec4(first[0], first[1], first[2], first[2])));
        i += pair ? 6 : 3;
    }
}

TriangleCutter::Result TriangleCutter::cut(const VertexData& source, const SpriteFrame& frame,
                                           RenderData& data) {
    const uint32_t count = source.vertexCount();
    const bool isOneList = count <= TriangleList::kMaxVertices && source.parts.empty();
    const std::span old = data.lists.items();
    const bool isSame = isOneList && old.size() == 1 && old[0].vertexCount == count &&
                        old[0].image == frame.image && !data.format && !source.format &&
                        haveSameIndices(source, old[0]);
    if (!isSame) {
        data.clear();
        if (source.indices.empty()) return Result::OtherEntries;
        if (!hasValidIndices(source)) return Result::BadIndex;
    }

    Extent extent;
    if (isOneList) {
        TriangleList& list = isSame ? old[0] : data.addList(frame.image);
        if (!isSame) {
            list.vertexCount = count;
            list.indices.resize(source.indices.size());
            std::ranges::copy(source.indices, list.indices.begin());
        }
        list.frame = frame.wholeTexels;
        setVertices(source.bytes, source, list, extent);
    }
    for (size_t next = 0; !isOneList && next < source.indices.size();) {
        TriangleList& list = data.addList(frame.image);
        next = takeTriangles(source, frame, next, list);
        setVertices(bytes_, source, list, extent);
    }
    if (!isSame && !source.format) std::ranges::for_each(data.lists.items(), findPatches);

    const bool wasRich = data.isRich;
    describe(source, frame, extent, data);
    return isSame && wasRich == data.isRich ? Result::SameEntries : Result::OtherEntries;
}

size_t TriangleCutter::takeTriangles(const VertexData& source, const SpriteFrame& frame,
                                     size_t next, TriangleList& list) {
    constexpr uint16_t kAbsent = UINT16_MAX;
    const auto part = std::ranges::upper_bound(source.parts, next, {}, &VertexData::Part::end);
    const bool isInPart = part != source.parts.end();
    const size_t end = isInPart ? part->end : source.indices.size();
    list.frame = isInPart ? texelsOf(frame, part->uvs) : frame.wholeTexels;

    const size_t stride = source.stride();
    placed_.assign(source.vertexCount(), kAbsent);
    bytes_.clear();
    for (; next < end; ++next) {
        if (next % 3 == 0 && list.vertexCount + 3 > TriangleList::kMaxVertices) break;
        uint16_t& index = placed_[source.indices[next]];
        if (index == kAbsent) {
            index = static_cast<uint16_t>(list.vertexCount++);
            const std::byte* vertex = &source.bytes[source.indices[next] * stride];
            bytes_.insert(bytes_.end(), vertex, vertex + stride);
        }
        list.indices.push_back(index);
    }
    return next;
}

}  // namespace quadrille
