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

Grid SlicedMode::slice(const AssembledNode& node) const {
    const FrameLayout& frame = node.frame;
    const Rect rect = node.rect();
    glm::dvec4 borders =
        std::isnan(settings.borders.x) ? frame.borders / frame.scale : settings.borders;
    const glm::dvec2 inFrame = fitOf(borders, frame.worldSize());
    borders *= glm::dvec4(inFrame, inFrame);
    const glm::dvec2 start(borders.x, borders.y);
    const glm::dvec2 end(borders.z, borders.w);
    const glm::dvec2 fit = fitOf(borders, glm::abs(rect.size));
    const glm::dvec2 shrink = std::min(fit.x, fit.y) * glm::sign(rect.size);

    const std::array<glm::dvec2, 4> texels{
        {{0, 0}, start * frame.scale, frame.sourceSize - end * frame.scale, frame.sourceSize}};
    const std::array<glm::dvec2, 4> places{
        {{0, 0}, start * shrink, rect.size - end * shrink, rect.size}};
    Grid grid;
    for (size_t i = 0; i < grid.bands.size(); ++i) {
        // Borders that meet in the frame leave the line between them to be stretched.
        const Box from{texels[i], texels[i + 1]};
        grid.bands[i] = {{rect.position + places[i], rect.position + places[i + 1]},
                         from.grown(glm::max(1e-2 - from.size(), 0.0) / 2.0)};
    }
    return grid;
}

std::optional<Grid> SlicedMode::gridOf(const AssembledNode& node) const {
    const FrameLayout& frame = node.frame;
    if (frame.isPolygon()) return std::nullopt;
    Grid grid = slice(node);
    // An effect may draw where the picture is clear, so trimming must not show.
    if (frame.size == frame.sourceSize || node.nodes.block(node.slot).material(node.slot))
        return grid;
    const Box stored{frame.trimOffset, frame.trimOffset + frame.size};
    for (auto& [place, texels] : grid.bands) {
        const glm::dvec2 low = glm::clamp(stored.low, texels.low, texels.high);
        const glm::dvec2 high = glm::clamp(stored.high, texels.low, texels.high);
        place = {glm::mix(place.low, place.high, (low - texels.low) / texels.size()),
                 glm::mix(place.low, place.high, (high - texels.low) / texels.size())};
        texels = {low, high};
    }
    return grid;
}

void SlicedMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    const Grid grid = slice(node);
    for (const Grid::Band& row : grid.bands) {
        for (const Grid::Band& column : grid.bands) {
            const auto cellOf = [](const Box& across, const Box& down) {
                return Box{{across.low.x, down.low.y}, {across.high.x, down.high.y}};
            };
            const Box to = cellOf(column.place, row.place);
            if (std::min(std::abs(to.size().x), std::abs(to.size().y)) < 1e-9) continue;
            const Box texels = cellOf(column.texels, row.texels);
            const Box from{texels.low / node.frame.sourceSize, texels.high / node.frame.sourceSize};
            const glm::dvec2 stretch = to.size() / from.size();
            addFramePart(data, node, from, scaleAndMove(stretch, to.low - from.low * stretch));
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
    addFramePart(data, node, kept, unitToRect(node.rect()));
}

void MeshMode::updateRenderData(const AssembledNode& node, VertexData& data) {
    const Affine place = unitToRect(node.rect());
    if (!geometry) {
        addFramePart(data, node, std::span<const HalfPlane>{}, place);
        return;
    }
    data = *geometry;
    const glm::dvec2 scale = glm::dvec2(place[0].x, place[1].y) / node.frame.worldSize();
    for (TexturedVertex& vertex : data.vertices<TexturedVertex>())
        vertex.position = place[2] + glm::dvec2(vertex.position) * scale;
}

}  // namespace quadrille
