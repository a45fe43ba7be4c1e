#include "support/naive_look.h"

#include <algorithm>
#include <numbers>

#include "support/naive_renderer.h"

namespace quadrille::test {
namespace {

using Mode = Look::Mode;

// Where a point is in the untrimmed frame, from 0 to 1.
struct Place {
    glm::dvec2 uv;
    int region = 0;
    glm::dvec4 color{1};
};

struct Layout {
    glm::dvec2 frame;
    glm::dvec2 size;
    glm::dvec2 corner;

    Layout(const Properties& p, const Picture& picture)
        : frame(picture.sourceSize / picture.scale),
          size(glm::mix(p.size, frame, glm::isnan(p.size))),
          corner(-size * glm::mix(p.anchor, picture.pivot, glm::isnan(p.anchor))) {}
};

std::optional<glm::dvec3> weightsIn(const std::array<glm::dvec2, 3>& corners, glm::dvec2 point) {
    const glm::dmat3 matrix(glm::dvec3(corners[0], 1), glm::dvec3(corners[1], 1),
                            glm::dvec3(corners[2], 1));
    if (std::abs(glm::determinant(matrix)) < 1e-12) return std::nullopt;
    const glm::dvec3 weights = glm::inverse(matrix) * glm::dvec3(point, 1);
    return weights == glm::max(weights, 0.0) ? std::optional(weights) : std::nullopt;
}

std::vector<Place> inTriangles(const VertexData& data, glm::dvec2 point) {
    std::vector<Place> places;
    const std::span vertices = data.vertices<TexturedVertex>();
    for (size_t i = 0; i < data.indices.size(); i += 3) {
        const auto vertex = [&](int k) { return vertices[data.indices[i + k]]; };
        const auto weights =
            weightsIn({vertex(0).position, vertex(1).position, vertex(2).position}, point);
        if (!weights) continue;
        Place place{{0, 0}, static_cast<int>(i), glm::dvec4(0)};
        for (int k = 0; k < 3; ++k) {
            const glm::dvec4 color =
                glm::dvec4(std::bit_cast<glm::u8vec4>(vertex(k).color)) / 255.0;
            place.uv += glm::dvec2(vertex(k).uv) * (*weights)[k];
            place.color += glm::dvec4(glm::dvec3(color) * color.a, color.a) * (*weights)[k];
        }
        places.push_back(place);
    }
    return places;
}

// The borders are never so wide that they meet in the frame.
Place inSlices(glm::dvec4 borders, const Layout& layout, glm::dvec2 share) {
    const glm::dvec2 size = glm::abs(layout.size);
    const double shrink =
        std::min({1.0, size.x / (borders[0] + borders[2]), size.y / (borders[1] + borders[3])});
    Place place{};
    for (int axis = 0; axis < 2; ++axis) {
        const double at = share[axis] * size[axis] / shrink;
        const double whole = size[axis] / shrink;
        const double start = borders[axis];
        const double end = borders[axis + 2];
        const int part = at < start ? 0 : at < whole - end ? 1 : 2;
        const double stretch = (layout.frame[axis] - start - end) / (whole - start - end);
        const std::array from{at, start + (at - start) * stretch,
                              layout.frame[axis] - (whole - at)};
        place.uv[axis] = from[part] / layout.frame[axis];
        place.region = 3 * place.region + part;
    }
    return place;
}

bool isFilled(const SpriteSettings& settings, glm::dvec2 share, glm::dvec2 size) {
    const glm::dvec2 ray = (share - 0.5) * glm::abs(size);
    const double turn = std::atan2(ray.x, -ray.y) / (2 * std::numbers::pi);
    const std::array ways{share.x, 1 - share.x, share.y, 1 - share.y, turn, -turn};
    const auto direction = static_cast<size_t>(settings.fillDirection);
    double along = ways[direction] - settings.fillStart;
    if (direction >= 4) along -= std::floor(along);
    return along >= 0 && along < settings.fillAmount;
}

std::vector<Place> placesAt(const Look& look, const Layout& layout, glm::dvec2 point) {
    const glm::dvec2 share = (point - layout.corner) / layout.size;
    if (look.mode == Mode::Streak) return inTriangles(look.triangles, point);
    if (look.mode == Mode::Mesh) return inTriangles(look.triangles, share * layout.frame);
    if (share != glm::clamp(share, 0.0, 1.0)) return {};
    if (look.mode == Mode::Sliced) return {inSlices(look.settings.borders, layout, share)};
    if (look.mode == Mode::Filled && !isFilled(look.settings, share, layout.size)) return {};
    // The very centre of a sector is on its edge, even if all around it is filled.
    const bool isCentre = glm::distance(share, glm::dvec2(0.5)) < 1e-6;
    if (look.mode != Mode::Tiled) return {{share, look.mode == Mode::Filled && isCentre ? 1 : 0}};
    const glm::dvec2 tiles = (share * glm::abs(layout.size) - look.settings.tileOffset) /
                             (layout.frame * look.settings.tileScale);
    return {{glm::fract(tiles), static_cast<int>(std::floor(tiles.x) + 64 * std::floor(tiles.y))}};
}

}  // namespace

Box boxOf(const Look& look, const Properties& properties, const Picture& picture) {
    const Layout layout(properties, picture);
    if (look.mode == Mode::Streak) return look.triangles.bounds();
    const Box inFrame =
        look.mode == Mode::Mesh ? look.triangles.bounds() : Box{{0, 0}, layout.frame};
    return inFrame.transformed(scaleAndMove(layout.size / layout.frame, layout.corner));
}

std::vector<Hit> hitsAt(const Look& look, const Properties& properties, const Picture& picture,
                        glm::dvec2 point) {
    const glm::dvec2 stored(picture.pixels.width, picture.pixels.height);
    const bool shades = look.material && look.material->kind == NaiveMaterial::Kind::Shade;
    std::vector<Hit> hits;
    for (const Place& place : placesAt(look, {properties, picture}, point)) {
        const glm::dvec2 texel = place.uv * picture.sourceSize - picture.trimOffset;
        const auto holds = [&](const auto& triangle) {
            return weightsIn(triangle, texel).has_value();
        };
        const bool cut = !picture.triangles.empty() && look.mode != Mode::Mesh;
        const bool isClear = texel != glm::clamp(texel, glm::dvec2(-1e-9), stored + 1e-9);
        if (cut && std::ranges::none_of(picture.triangles, holds)) continue;
        const bool swaps = shades && place.uv.y > NaiveMaterial::kSwapsBelow;
        hits.push_back({4 * place.region + (swaps ? 1 : 0) + (isClear ? 2 : 0), texel, place.color,
                        swaps, isClear});
    }
    return hits;
}

}  // namespace quadrille::test
