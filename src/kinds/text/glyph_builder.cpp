#include "kinds/text/glyph_builder.h"

#include "core/color.h"

namespace quadrille {
namespace {

constexpr size_t kMostQuads = Mesh::kMaxVertices / 4;

// Returns whether the mesh kept its size.
bool makeRoom(Mesh& mesh, size_t quads) {
    const size_t had = mesh.styles.size() / 4;
    const bool fits = quads <= had && had <= 2 * quads + 8;
    const size_t room =
        fits ? had : std::min((quads + (had > 0 ? quads / 4 : 0) + 3) / 4 * 4, kMostQuads);
    mesh.points.resize(4 * room);
    mesh.styles.assign(4 * room, {});
    if (fits) return true;
    mesh.indices.clear();
    appendQuadIndices(mesh.indices, 0, static_cast<uint32_t>(room));
    return false;
}

// Returns whether the points were as they are now.
bool putPoint(MeshPoint& to, const MeshPoint& point) {
    return std::exchange(to, point) == point;
}

bool writeQuad(Mesh& mesh, size_t quad, const Glyph& glyph, glm::dvec2 offset) {
    const glm::vec2 corner(glyph.place.x, glyph.place.y);
    const glm::vec2 size = glm::vec2(glyph.place.z, glyph.place.w) - corner;
    const Box area{offset + glm::dvec2(glyph.texels.x, glyph.texels.y),
                   offset + glm::dvec2(glyph.texels.z, glyph.texels.w)};
    const uint32_t color = packColor(premultiply(unpackColor(glyph.color)));
    bool same = true;
    for (uint32_t i = 0; i < 4; ++i) {
        same &= putPoint(mesh.points[4 * quad + i],
                         {
                             .point = {glyph.place[i & 1U ? 2 : 0], glyph.place[i & 2U ? 3 : 1]},
                             .kind = point_kind::kGlyph,
                             .arriving = glyph.field,
                             .paint = glyph.edge,
                             .paintSlope = glm::vec2(area.size()) / size,
                         });
        VertexStyle& style = mesh.styles[4 * quad + i];
        style = styleWithin(area.low + area.size() * glm::dvec2(unitCorner(i)), area);
        style.color = color;
    }
    return same;
}

}  // namespace

void setGlyphs(NodeStore& nodes, const gfx::ImageStore& images, Slot label,
               std::span<const Glyph> glyphs) {
    RenderData& data = nodes.editRenderData(label);
    bool& needsPacking = nodes.data<Label>(label).needsPacking;
    const auto boundImage = [&](const Glyph& glyph) {
        const gfx::ImageId sheet = images.find(glyph.image)->sheet;
        return sheet ? sheet : glyph.image;
    };
    const size_t had = data.meshes.items().size();
    Glyphs kind = Glyphs::Pictures;
    bool keptPoints = true;
    data.clear();
    for (size_t count = 0; !glyphs.empty(); glyphs = glyphs.subspan(count)) {
        const gfx::ImageId image = boundImage(glyphs[0]);
        const size_t limit = std::min(glyphs.size(), kMostQuads);
        for (count = 1; count < limit && boundImage(glyphs[count]) == image;) ++count;

        Mesh& mesh = data.meshes.add();
        needsPacking |= !makeRoom(mesh, count) || mesh.image != image;
        mesh.image = image;
        for (size_t i = 0; i < count; ++i) {
            const Glyph& glyph = glyphs[i];
            keptPoints &= writeQuad(mesh, i, glyph, images.find(glyph.image)->offset);
            data.bounds |= {{glyph.place.x, glyph.place.y}, {glyph.place.z, glyph.place.w}};
            if (glyph.field.x > 0) kind = Glyphs::Fields;
        }
        for (MeshPoint& spare : std::span(mesh.points).subspan(4 * count))
            keptPoints &= putPoint(spare, {});
    }
    needsPacking |= std::exchange(data.glyphs, kind) != kind || data.meshes.items().size() != had;
    if (!keptPoints || needsPacking) data.renewPoints();
    data.isBlank = false;
    nodes.markDirty(label, dirty::kContent);
}

void dropGlyphs(NodeStore& nodes, Slot label, bool keepsRoom) {
    RenderData& data = nodes.editRenderData(label);
    data.isBlank = true;
    if (!keepsRoom) {
        nodes.data<Label>(label).needsPacking |= !data.meshes.items().empty();
        data.meshes = {};
    }
    nodes.edit<Label>(label).scale = 0;
}

}  // namespace quadrille
