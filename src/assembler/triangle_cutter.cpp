#include "assembler/triangle_cutter.h"

#include "core/color.h"

namespace quadrille {
namespace {

constexpr double kUvSlack = 1e-6;

float kindOf(const VertexData& source, const Box& uvs, const FrameLayout& frame, gfx::Wrap wrap) {
    using namespace point_kind;
    if (frame.storedUvs().grown(glm::dvec2(kUvSlack)).contains(uvs)) return kInside;
    if (Box{{0, 0}, {1, 1}}.grown(glm::dvec2(kUvSlack)).contains(uvs)) return kClear;
    if (wrap == gfx::Wrap::Mirror) return kMirror;
    return source.repeats || wrap == gfx::Wrap::Repeat ? kRepeat : kClear;
}

}  // namespace

bool TriangleCutter::cut(const VertexData& source, const SpriteFrame& frame, gfx::Wrap wrap,
                         RenderData& data) {
    const uint32_t count = source.vertexCount();
    const auto isPast = [count](uint32_t index) { return index >= count; };
    data.clear();
    if (source.indices.size() % 3 != 0 || std::ranges::any_of(source.indices, isPast)) return false;
    if (source.indices.empty()) return true;

    convert(source, data, frame, wrap);
    if (count > TriangleList::kMaxVertices) {
        fillSeveral(source, data, frame.image);
        return true;
    }
    TriangleList& list = data.addList(frame.image);
    list.indices.assign(source.indices.begin(), source.indices.end());
    list.points = whole_.points;
    list.ownVertices = whole_.ownVertices;
    list.styles = whole_.styles;
    return true;
}

void TriangleCutter::convert(const VertexData& source, RenderData& data, const SpriteFrame& frame,
                             gfx::Wrap wrap) {
    whole_.points.clear();
    whole_.ownVertices.clear();
    whole_.styles.clear();
    data.format = source.format;
    data.isRich = false;
    if (!data.format) {
        convertStandard(source, data, frame, wrap);
        return;
    }
    whole_.styles.resize(source.vertexCount());
    whole_.ownVertices = source.bytes;
}

void TriangleCutter::convertStandard(const VertexData& source, RenderData& data,
                                     const SpriteFrame& frame, gfx::Wrap wrap) {
    const FrameLayout& layout = frame.layout;
    const std::span vertices = source.vertices<TexturedVertex>();
    Box uvs;
    for (const TexturedVertex& vertex : vertices) {
        uvs.add(vertex.uv);
        data.bounds.add(vertex.position);
        data.isRich |= vertex.color != vertices[0].color;
    }
    const float kind = kindOf(source, uvs, layout, wrap);
    data.isRich |= kind != point_kind::kInside;

    auto part = source.parts.begin();
    for (uint32_t i = 0; i < vertices.size(); ++i) {
        const auto [position, uv, color] = vertices[i];
        while (part != source.parts.end() && part->end <= i) ++part;
        Box sampled =
            part == source.parts.end() ? layout.storedUvs() : part->uvs & layout.storedUvs();
        // A part that was trimmed away is clear wherever it samples.
        if (sampled.containsNothing()) sampled = layout.storedUvs();
        Box texels;
        texels.add(layout.uvToImage(sampled.low));
        texels.add(layout.uvToImage(sampled.high));
        whole_.points.push_back({position, uv, kind});
        whole_.styles.push_back(frame.styleAt(layout.uvToImage(uv), texels));
        whole_.styles.back().color = packColor(premultiply(unpackBytes(color)));
    }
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
