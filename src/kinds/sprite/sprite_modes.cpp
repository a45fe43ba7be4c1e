#include "kinds/sprite/sprite_modes.h"

#include <numbers>

#include "kinds/sprite/frame_parts.h"

namespace quadrille {
namespace {

Affine unitToRect(const Rect& rect) {
    return scaleAndMove(rect.size, rect.position);
}

// The factor, at most 1, by which two borders fit into a size.
glm::dvec2 fitOf(glm::dvec4 borders, glm::dvec2 size) {
    const glm::dvec2 both(borders.x + borders.z, borders.y + borders.w);
    return glm::min(size / glm::max(both, 1e-12), 1.0);
}

// In two steps for each half turn, so that every wedge is convex.
void addSector(VertexData& data, const AssembledNode& node, double start, double sweep) {
    constexpr int kWedges = 4;
    const Rect rect = node.rect();
    const auto after = [&](int step, double sign) {
        const double angle = 2 * std::numbers::pi * (start + sweep * step / kWedges);
        // Angles are true ones, even on a sprite that is not square.
        const glm::dvec2 normal = unitVector(angle) * glm::abs(rect.size) * sign;
        return HalfPlane{normal, glm::dot(normal, glm::dvec2(0.5))};
    };
    for (int step = 0; step < kWedges; ++step) {
        addFramePart(data, node, std::array{after(step, -1), after(step + 1, 1)}, unitToRect(rect));
    }
}

}  // namespace

void SlicedMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    const FrameLayout& frame = node.frame;
    const Rect rect = node.rect();
    const glm::dvec2 source = frame.worldSize();
    glm::dvec4 borders =
        std::isnan(settings.borders.x) ? frame.borders / frame.scale : settings.borders;
    borders *= glm::dvec4(fitOf(borders, source), fitOf(borders, source));
    const glm::dvec2 start(borders.x, borders.y);
    const glm::dvec2 end(borders.z, borders.w);
    const glm::dvec2 fit = fitOf(borders, glm::abs(rect.size));
    const glm::dvec2 shrink = std::min(fit.x, fit.y) * glm::sign(rect.size);

    const std::array<glm::dvec2, 4> uvs{{{0, 0}, start / source, 1.0 - end / source, {1, 1}}};
    const std::array<glm::dvec2, 4> places{
        {{0, 0}, start * shrink, rect.size - end * shrink, rect.size}};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const auto part = [&](const auto& lines) {
                return Box{{lines[column].x, lines[row].y},
                           {lines[column + 1].x, lines[row + 1].y}};
            };
            const Box to = part(places);
            if (std::min(std::abs(to.size().x), std::abs(to.size().y)) < 1e-9) continue;
            // Borders that meet in the frame leave the line between them to be stretched.
            Box from = part(uvs);
            from = from.grown(glm::max(1e-2 / frame.sourceSize - from.size(), 0.0) / 2.0);
            const glm::dvec2 stretch = to.size() / from.size();
            addFramePart(data, node, sidesOf(from),
                         scaleAndMove(stretch, rect.position + to.low - from.low * stretch));
            // Or a narrow middle would smear the borders' colours far across the sprite.
            data.parts.push_back({data.vertexCount(), from});
        }
    }
}

void TiledMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    data.repeats = true;
    const Rect rect = node.rect();
    const glm::dvec2 tile = node.frame.worldSize() * settings.tileScale;
    if (tile.x * tile.y == 0) return;
    // Whole pairs of tiles go while still in doubles, so that it scrolls smoothly for ever.
    const glm::dvec2 first = glm::mod(-settings.tileOffset / tile, 2.0);
    for (uint32_t i = 0; i < 4; ++i) {
        const glm::dvec2 along = glm::dvec2(unitCorner(i)) * rect.size;
        data.add(TexturedVertex{rect.position + along, first + glm::abs(along) / tile});
    }
    data.joinQuad();
}

void FilledMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    using enum FillDirection;
    const auto direction = static_cast<FillDirection>(settings.fillDirection);
    const double start = settings.fillStart;
    const double amount = std::min(settings.fillAmount, 1.0);
    if (amount <= 0) return;

    if (direction >= Clockwise && amount < 1) {
        addSector(data, node, direction == Clockwise ? start : -start - amount, amount);
        return;
    }
    Box kept{{0, 0}, {1, 1}};
    if (direction < Clockwise) {
        const int axis = direction >= Down ? 1 : 0;
        kept.low[axis] = direction == Left || direction == Up ? 1 - start - amount : start;
        kept.high[axis] = kept.low[axis] + amount;
    }
    addFramePart(data, node, sidesOf(kept), unitToRect(node.rect()));
}

void MeshMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    const Affine place = unitToRect(node.rect());
    if (!geometry) {
        addFramePart(data, node, {}, place);
        return;
    }
    for (TexturedVertex vertex : geometry->vertices<TexturedVertex>()) {
        vertex.position = apply(place, glm::dvec2(vertex.position) / node.frame.worldSize());
        data.add(vertex);
    }
    data.indices = geometry->indices;
}

}  // namespace quadrille
