#include "kinds/sprite/sprite_modes.h"

#include <numbers>

#include "assembler/update_step.h"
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

void drawScratch(const ModeDrawing& sprite) {
    sprite.step.drawVertices(sprite.block, sprite.slot, sprite.shown, sprite.scratch);
}

// It keeps its place in the order.
void drawNothing(const ModeDrawing& sprite, bool repeats) {
    sprite.step.drawWindow(sprite.block, sprite.slot, sprite.shown,
                           {{{0, 0}, {0, 0}}, sprite.shown.stored, repeats});
}

void trim(Grid& grid, const FrameLayout& frame) {
    const Box stored{frame.trimOffset, frame.trimOffset + frame.size};
    for (auto& [place, texels] : grid.bands) {
        const glm::dvec2 low = glm::clamp(stored.low, texels.low, texels.high);
        const glm::dvec2 high = glm::clamp(stored.high, texels.low, texels.high);
        place = {glm::mix(place.low, place.high, (low - texels.low) / texels.size()),
                 glm::mix(place.low, place.high, (high - texels.low) / texels.size())};
        texels = {low, high};
    }
}

// For a polygon frame.
void addCells(VertexData& data, const AssembledNode& node, const Grid& grid) {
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
            data.parts.push_back({static_cast<uint32_t>(data.indices.size()), from});
        }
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

void SlicedMode::draw(const ModeDrawing& sprite) const {
    const FrameLayout& frame = sprite.frame;
    Grid grid = slice(sprite);
    if (frame.isPolygon()) {
        addCells(sprite.scratch.clear(), sprite, grid);
        return drawScratch(sprite);
    }
    // An effect may draw where the picture is clear, so trimming must not show.
    if (frame.size != frame.sourceSize && !sprite.block.material(sprite.slot)) trim(grid, frame);
    sprite.step.drawGrid(sprite.block, sprite.slot, sprite.shown, grid);
}

void TiledMode::draw(const ModeDrawing& sprite) const {
    const Rect rect = sprite.rect();
    const glm::dvec2 tile = sprite.shown.worldSize * settings.tileScale;
    if (tile.x * tile.y == 0) return drawNothing(sprite, true);
    // Whole pairs of tiles go while still in doubles, so that it scrolls smoothly for ever.
    const glm::dvec2 first = glm::mod(-settings.tileOffset / tile, 2.0);
    sprite.step.drawWindow(sprite.block, sprite.slot, sprite.shown,
                           {{rect.position, rect.position + rect.size},
                            {first, first + glm::abs(rect.size) / tile},
                            true});
}

void FilledMode::draw(const ModeDrawing& sprite) const {
    using enum FillDirection;
    const auto direction = static_cast<FillDirection>(settings.fillDirection);
    const double start = settings.fillStart;
    const double amount = std::min(settings.fillAmount, 1.0);
    if (amount <= 0) return drawNothing(sprite, false);

    if (direction >= Clockwise && amount < 1) {
        const double from = direction == Clockwise ? start : -start - amount;
        addSector(sprite.scratch.clear(), sprite, from, amount);
        return drawScratch(sprite);
    }
    Box kept{{0, 0}, {1, 1}};
    if (direction < Clockwise) {
        const double from = direction == Left || direction == Up ? 1 - start - amount : start;
        kept = direction >= Down ? Box{{0, from}, {1, from + amount}}
                                 : Box{{from, 0}, {from + amount, 1}};
    }
    const Rect rect = sprite.rect();
    if (sprite.frame.isPolygon()) {
        addFramePart(sprite.scratch.clear(), sprite, kept, unitToRect(rect));
        return drawScratch(sprite);
    }
    kept = kept & drawnUvs(sprite);
    if (!kept.hasArea()) return drawNothing(sprite, false);
    // With `roundPixels` the first corner goes to a whole unit, so that is the one that stays put.
    if (direction == Left || direction == Up) std::swap(kept.low, kept.high);
    const Box place{rect.position + kept.low * rect.size, rect.position + kept.high * rect.size};
    sprite.step.drawWindow(sprite.block, sprite.slot, sprite.shown, {place, kept});
}

void MeshMode::draw(const ModeDrawing& sprite) const {
    const Rect rect = sprite.rect();
    if (!sprite.geometry) {
        addFramePart(sprite.scratch.clear(), sprite, std::span<const HalfPlane>{},
                     unitToRect(rect));
        return drawScratch(sprite);
    }
    sprite.geometry->scale = rect.size / sprite.shown.worldSize;
    sprite.geometry->offset = rect.position;
    sprite.step.drawVertices(sprite.block, sprite.slot, sprite.shown, *sprite.geometry);
}

}  // namespace quadrille
