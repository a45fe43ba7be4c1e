#include "assembler/mesh_cutter.h"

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

MeshCutter::Result MeshCutter::cut(const VertexData& source, const SpriteFrame& frame,
                                   gfx::Wrap wrap, RenderData& data) {
    const uint32_t count = source.vertexCount();
    const auto isPast = [count](uint32_t index) { return index >= count; };
    if (source.indices.size() % 3 != 0 || std::ranges::any_of(source.indices, isPast)) {
        data.clear();
        return Result::IndexOutOfRange;
    }
    if (source.indices.empty()) {
        const bool wasEmpty = data.meshes.items().empty();
        data.clear();
        return wasEmpty ? Result::SameLayout : Result::NewLayout;
    }

    const std::pair before(data.format, data.isRich);
    convert(source, data, frame, wrap);
    if (count > Mesh::kMaxVertices) {
        fillSeveral(source, data, frame.image);
        return Result::NewLayout;
    }
    const bool same =
        fillOne(source, data, frame.image) && before == std::pair(data.format, data.isRich);
    return same ? Result::SameLayout : Result::NewLayout;
}

void MeshCutter::convert(const VertexData& source, RenderData& data, const SpriteFrame& frame,
                         gfx::Wrap wrap) {
    whole_.points.clear();
    whole_.ownVertices.clear();
    whole_.styles.clear();
    data.format = source.format;
    data.isRich = false;
    data.bounds = {};
    if (!data.format) {
        convertStandard(source, data, frame, wrap);
        return;
    }
    VertexStyle style = frame.corners[0];
    style.color = UINT32_MAX;
    whole_.styles.assign(source.vertexCount(), style);
    whole_.ownVertices = source.bytes;
}

void MeshCutter::convertStandard(const VertexData& source, RenderData& data,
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

    const glm::vec4 inImage = frame.untrimmedInImage();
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
        whole_.points.push_back({
            .point = position,
            .kind = kind,
            .arriving = {inImage.x, inImage.y},
            .leaving = {inImage.z, inImage.w},
            .paint = uv,
        });
        whole_.styles.push_back(frame.styleAt(layout.uvToImage(uv), texels));
        whole_.styles.back().color = packColor(premultiply(unpackBytes(color)));
    }
}

// A mesh whose size varies keeps spare vertices, or each change would move every later node's
// cells. Returns whether its layout is as it was.
bool MeshCutter::fillOne(const VertexData& source, RenderData& data, gfx::ImageId image) {
    const std::span meshes = data.meshes.items();
    const std::span indices = std::span(source.indices);
    const size_t had = meshes.size() == 1 ? meshes[0].styles.size() : 0;
    const size_t needed = whole_.styles.size();
    size_t room = needed <= had && had <= 4 * needed + 16 ? had : needed;
    if (had > 0 && needed > had) room = std::min<size_t>(needed * 3 / 2, Mesh::kMaxVertices);
    const bool same =
        room == had && meshes[0].image == image && std::ranges::equal(meshes[0].indices, indices);

    data.meshes.reset();
    Mesh& mesh = data.addMesh(image);
    mesh.indices.assign(indices.begin(), indices.end());
    const auto copy = [&](auto& to, const auto& from) {
        to.resize(from.size() / needed * room);
        std::ranges::copy(from, to.begin());
    };
    copy(mesh.points, whole_.points);
    copy(mesh.ownVertices, whole_.ownVertices);
    copy(mesh.styles, whole_.styles);
    return same;
}

void MeshCutter::fillSeveral(const VertexData& source, RenderData& data, gfx::ImageId image) {
    data.meshes.reset();
    const size_t stride = source.stride();
    splitTriangles(data, image, source.indices, whole_.styles.size(), placed_,
                   [&](Mesh& mesh, uint32_t index) {
                       mesh.styles.push_back(whole_.styles[index]);
                       if (!data.format) {
                           mesh.points.push_back(whole_.points[index]);
                           return;
                       }
                       const std::byte* vertex = &whole_.ownVertices[index * stride];
                       mesh.ownVertices.insert(mesh.ownVertices.end(), vertex, vertex + stride);
                   });
}

}  // namespace quadrille
