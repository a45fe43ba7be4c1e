#include "assembler/triangle_cutter.h"

#include "core/color.h"

namespace quadrille {
namespace {

constexpr double kUvSlack = 1e-6;

float kindOf(const VertexData& source, const Box& uvs, const Box& stored, gfx::Wrap wrap) {
    using namespace point_kind;
    if (stored.grown(glm::dvec2(kUvSlack)).contains(uvs)) return kInside;
    if (Box{{0, 0}, {1, 1}}.grown(glm::dvec2(kUvSlack)).contains(uvs)) return kClear;
    if (wrap == gfx::Wrap::Mirror) return kMirror;
    return source.repeats || wrap == gfx::Wrap::Repeat ? kRepeat : kClear;
}

// The vertices that sample within the same UVs of a frame.
void convertPart(std::span<const TexturedVertex> vertices, const SpriteFrame& frame, const Box& uvs,
                 VertexStyle* out) {
    using namespace simd;
    const FrameLayout& layout = frame.layout;
    // Without the slack, an edge at 30.000000000000004 would let in the neighbour's first texel.
    constexpr double kSlack = 1e-6;
    const glm::dvec2 origin = layout.uvToImage({0, 0}) + frame.offset;
    const glm::dmat2 axes = layout.rotated
                                ? glm::dmat2(0, layout.sourceSize.x, -layout.sourceSize.y, 0)
                                : glm::dmat2(layout.sourceSize.x, 0, 0, layout.sourceSize.y);
    const glm::dvec2 from = origin + axes * uvs.low;
    const glm::dvec2 to = origin + axes * uvs.high;
    const glm::dvec2 low = glm::floor(glm::min(from, to) + kSlack);
    const glm::dvec2 high = glm::ceil(glm::max(from, to) - kSlack);
    const glm::dvec2 scale = 65535.0 / glm::max(high - low, 1.0);
    const auto lanes = [&](glm::dvec2 texels) { return std::bit_cast<F64x2>(texels * scale); };
    const F64x2 start = lanes(origin - low) + 0.5;
    const F64x2 across = lanes(axes[0]);
    const F64x2 down = lanes(axes[1]);

    VertexStyle style{.frame = {low, high}, .color = UINT32_MAX};
    for (uint32_t given = UINT32_MAX; const TexturedVertex& vertex : vertices) {
        const F32x4 at = narrow(start + across * double{vertex.uv.x} + down * double{vertex.uv.y});
        const I32x4 whole =
            __builtin_convertvector(minimum(maximum(at, F32x4{}), F32x4{} + 65535), I32x4);
        style.uv = {whole[0], whole[1]};
        if (std::exchange(given, vertex.color) != vertex.color)
            style.color = packColor(premultiply(unpackBytes(given)));
        *out++ = style;
    }
}

// `list` is empty.
void convert(const VertexData& source, const SpriteFrame& frame, gfx::Wrap wrap, RenderData& data,
             TriangleList& list) {
    using namespace simd;
    data.format = source.format;
    data.isRich = false;
    list.styles.resize(source.vertexCount());
    if (data.format) {
        reserveAtLeast(list.ownVertices, source.bytes.size());
        list.ownVertices = source.bytes;
        return;
    }
    // A position and a uv are the four lanes.
    const std::span vertices = source.vertices<TexturedVertex>();
    auto low = load<F32x4>(vertices.data());
    F32x4 high = low;
    uint32_t colorChanges = 0;
    for (const TexturedVertex& vertex : vertices) {
        low = minimum(low, load<F32x4>(&vertex));
        high = maximum(high, load<F32x4>(&vertex));
        colorChanges |= vertex.color ^ vertices[0].color;
    }
    data.bounds = {{low[0], low[1]}, {high[0], high[1]}};
    const float kind = kindOf(source, {{low[2], low[3]}, {high[2], high[3]}}, frame.stored, wrap);
    data.isRich = colorChanges != 0 || kind != point_kind::kInside;
    list.points.resize(vertices.size());
    std::ranges::transform(vertices, list.points.begin(), [&](const TexturedVertex& vertex) {
        return TrianglePoint{vertex.position, vertex.uv, kind};
    });

    uint32_t first = 0;
    for (const auto& [end, uvs] : source.parts) {
        // A part that was trimmed away is clear wherever it samples.
        const Box sampled = uvs & frame.stored;
        convertPart(vertices.subspan(first, end - first), frame,
                    sampled.containsNothing() ? frame.stored : sampled, list.styles.data() + first);
        first = end;
    }
    convertPart(vertices.subspan(first), frame, frame.stored, list.styles.data() + first);
}

}  // namespace

bool TriangleCutter::cut(const VertexData& source, const SpriteFrame& frame, gfx::Wrap wrap,
                         RenderData& data) {
    const uint32_t count = source.vertexCount();
    uint32_t highest = 0;
    for (const uint32_t index : source.indices) highest = std::max(highest, index);
    data.clear();
    if (source.indices.empty()) return true;
    if (source.indices.size() % 3 != 0 || highest >= count) return false;

    if (count > TriangleList::kMaxVertices) {
        whole_.clear();
        convert(source, frame, wrap, data, whole_);
        fillSeveral(source, data, frame.image);
        return true;
    }
    TriangleList& list = data.addList(frame.image);
    list.indices.resize(source.indices.size());
    std::ranges::copy(source.indices, list.indices.begin());
    convert(source, frame, wrap, data, list);
    return true;
}

void TriangleCutter::fillSeveral(const VertexData& source, RenderData& data, gfx::ImageId image) {
    const size_t stride = source.stride();
    splitTriangles(data, image, source.indices, whole_.styles.size(), placed_,
                   [&](TriangleList& list, uint32_t index) {
                       list.styles.push_back(whole_.styles[index]);
                       if (!data.format) {
                           list.points.push_back(whole_.points[index]);
                           return;
                       }
                       const std::byte* vertex = &whole_.ownVertices[index * stride];
                       list.ownVertices.insert(list.ownVertices.end(), vertex, vertex + stride);
                   });
}

}  // namespace quadrille
