#include "kinds/text/text_queries.h"

namespace quadrille {
namespace {

Box boxOf(const TextLine& line, glm::dvec2 extent) {
    return {{line.left + extent.x, line.top}, {line.left + extent.y, line.bottom}};
}

}  // namespace

uint32_t TextQueries::characterOf(uint32_t unit) const {
    return std::ranges::upper_bound(characters_, unit) - characters_.begin() - 1;
}

const TextLine& TextQueries::lineOf(uint32_t unit) const {
    return *(std::ranges::upper_bound(layout_.lines, unit, {}, &TextLine::start) - 1);
}

uint32_t TextQueries::endOfLine(uint32_t unit) const {
    const TextLine& line = lineOf(unit);
    return &line == &layout_.lines.back() ? characters_.back() : (&line)[1].start;
}

Box TextQueries::boundsOf(uint32_t start, uint32_t end) const {
    const TextLine& line = lineOf(start);
    const std::span items = layout_.itemsOf(line);
    Box bounds;
    for (auto item = std::ranges::upper_bound(items, start, {}, &TextItem::end);
         item != items.end() && item->start < end; ++item) {
        if (item->role != ItemRole::Added)
            bounds |= boxOf(line, typesetter_.extentOf(label_, *item, start, end));
    }
    return bounds;
}

Box TextQueries::caretBefore(uint32_t unit) const {
    const TextLine& line = lineOf(unit);
    const TextItem* last = nullptr;
    for (const TextItem& item : layout_.itemsOf(line)) {
        if (item.role != ItemRole::Added && item.start <= unit) last = &item;
    }
    return boxOf(line, last ? typesetter_.extentOf(label_, *last, unit, unit) : glm::dvec2(0));
}

const TextLine& TextQueries::lineNear(double y) const {
    const auto line = std::ranges::upper_bound(layout_.lines, y, {}, &TextLine::bottom);
    return line == layout_.lines.end() ? layout_.lines.back() : *line;
}

TextQueries::Nearest TextQueries::nearestIn(const TextLine& line, double x) const {
    x -= line.left;
    const auto distanceTo = [&](glm::dvec2 extent) {
        return std::max({extent.x - x, x - extent.y, 0.0});
    };
    Nearest nearest{line.start, Box::kFar, false};
    for (const TextItem& item : layout_.itemsOf(line)) {
        // Kerning that opens a gap leaves no hole between two letters.
        const double gap = std::max(item.kerning, 0.0F);
        if (item.advance == 0 ||
            distanceTo({item.x - gap, item.x + item.advance}) > nearest.distance)
            continue;
        for (uint32_t unit = item.start; unit < item.end(); unit = layout_.segments.after(unit)) {
            glm::dvec2 extent =
                typesetter_.extentOf(label_, item, unit, layout_.segments.after(unit));
            if (unit == item.start) extent.x -= gap;
            if (distanceTo(extent) > nearest.distance) continue;
            nearest = {unit, distanceTo(extent),
                       (2 * x > extent.x + extent.y) != item.isRightToLeft()};
        }
    }
    return nearest;
}

std::optional<uint32_t> TextQueries::characterAt(glm::dvec2 point) const {
    if (!layout_.box.contains({point, point})) return std::nullopt;
    const Nearest nearest = nearestIn(lineNear(point.y), point.x);
    const uint32_t character = characterOf(nearest.unit);
    // Places are floats, so neighbours may be a rounding apart.
    if (nearest.distance > 1e-3 || character >= label_.visibleCharacters) return std::nullopt;
    return character;
}

uint32_t TextQueries::caretAt(glm::dvec2 point) const {
    const TextLine& line = lineNear(point.y);
    const Nearest nearest = nearestIn(line, point.x);
    const uint32_t character = characterOf(nearest.unit);
    // After the space at which a line wraps, it would be shown on the next.
    const bool wrapsHere = &line != &layout_.lines.back() && line.shownEnd < line.end &&
                           nearest.distance < Box::kFar &&
                           endOfLine(nearest.unit) == unitOf(character + 1);
    const uint32_t caret = character + (nearest.isPastMiddle && !wrapsHere ? 1 : 0);
    if (layout_.segments.levels.empty()) return caret;
    const auto distanceOf = [&](uint32_t each) {
        return std::abs(caretBefore(unitOf(each)).low.x - point.x);
    };
    const uint32_t nearer = distanceOf(character) < distanceOf(caret) - 1e-3 ? character : caret;
    return characterOf(nearestTurn(line, point.x, unitOf(nearer)));
}

// Where the direction turns, a caret is shown on only one of the two sides that its unit lies on.
// So that of another turn, or of the text's end, may be nearer than `unit`'s.
uint32_t TextQueries::nearestTurn(const TextLine& line, double x, uint32_t unit) const {
    double least = std::abs(caretBefore(unit).low.x - x);
    const auto consider = [&](const TextItem& item, uint32_t other) {
        const double distance =
            std::abs(line.left + typesetter_.extentOf(label_, item, other, other).x - x);
        if (distance >= least - 1e-3) return;
        least = distance;
        unit = other;
    };
    const TextItem* last = nullptr;
    for (const TextItem& item : layout_.itemsOf(line)) {
        if (item.role == ItemRole::Added) continue;
        if (last && last->level != item.level) {
            consider(*last, unitOf(characterOf(last->end() - 1)));
            consider(item, item.start);
        }
        last = &item;
    }
    if (last && last->end() == characters_.back() && last->role != ItemRole::Newline)
        consider(*last, last->end());
    return unit;
}

}  // namespace quadrille
