#include "kinds/text/line_placer.h"

#include "kinds/text/unicode.h"

namespace quadrille {
namespace {

// Rule L2 of UAX #9: from the highest level down, each run at that level or above is reversed.
void orderByLevels(std::vector<TextItem*>& order) {
    uint8_t highest = 0;
    for (const TextItem* item : order) highest = std::max(highest, item->level);
    for (uint8_t level = highest; level > 0; --level) {
        const auto isInRun = [&](const TextItem* item) { return item->level >= level; };
        for (auto end = order.begin(); end != order.end();) {
            const auto start = std::find_if(end, order.end(), isInRun);
            end = std::find_if_not(start, order.end(), isInRun);
            std::reverse(start, end);
        }
    }
}

void justify(Text text, std::span<TextItem* const> order, TextLine& line, double width) {
    const auto unitOf = [&](const TextItem* item) {
        return item->length ? text[item->start] : u'\0';
    };
    const auto opensAfter = [&](size_t i) {
        const char16_t unit = unitOf(order[i]);
        return unicode::separatesWords(unit) || unicode::isFullWidth(unit) ||
               unicode::isFullWidth(unitOf(order[i + 1]));
    };
    int gaps = 0;
    for (size_t i = 0; i + 1 < order.size(); ++i) gaps += opensAfter(i) ? 1 : 0;
    if (gaps == 0 || line.width >= width) return;
    const auto extra = static_cast<float>((width - line.width) / gaps);
    for (size_t i = 0; i + 1 < order.size(); ++i) order[i]->advance += opensAfter(i) ? extra : 0;
    line.width = width;
}

// Gives the items their places from the line's left side.
void placeItems(const RichText& rich, TextLayout& layout, TextLine& line, double width,
                std::vector<TextItem*>& order) {
    const std::span items = std::span(layout.items).subspan(line.first, line.end - line.first);
    const size_t shown = line.shownEnd - line.first;
    if (!items.empty()) items[0].kerning = 0;
    order.clear();
    for (TextItem& item : items.first(shown)) order.push_back(&item);
    if (!layout.segments.levels.empty()) orderByLevels(order);
    const bool wraps =
        line.ending == TextLine::Ending::Wrap || line.ending == TextLine::Ending::Hyphen;
    if (rich.frame.align == TextAlign::Justify && wraps) justify(rich.text, order, line, width);

    double x = 0;
    for (TextItem* item : order) {
        item->x = static_cast<float>(x += item->kerning);
        x += item->advance;
    }
    const bool hangsLeft = (line.level & 1U) != 0 && layout.isOrdered;
    if (hangsLeft) x = 0;
    for (TextItem& item : items.subspan(shown)) {
        item.level = hangsLeft ? 1 : 0;
        item.x = static_cast<float>(hangsLeft ? x - item.advance : x);
        x += hangsLeft ? -item.advance : item.advance;
    }
}

void applyZoom(TextLayout& layout) {
    const auto zoom = static_cast<float>(layout.zoom);
    for (TextItem& item : layout.items) {
        item.advance *= zoom;
        item.kerning *= zoom;
    }
    for (TextLine& line : layout.lines) {
        for (double* length : {&line.width, &line.top, &line.baseline, &line.bottom})
            *length *= layout.zoom;
    }
}

// The share of the spare width that goes before a line.
double shareBefore(TextAlign align, const TextLine& line) {
    if (align == TextAlign::Center) return 0.5;
    if (align == TextAlign::Left || align == TextAlign::Right)
        return align == TextAlign::Right ? 1 : 0;
    return (align == TextAlign::End) != ((line.level & 1U) != 0) ? 1 : 0;
}

}  // namespace

void placeLines(const RichText& rich, TextLayout& layout, std::vector<TextItem*>& order) {
    const TextFrame& frame = rich.frame;
    if (layout.zoom != 1) applyZoom(layout);
    const bool clamps = frame.overflow == Overflow::Clamp;
    const bool hasWidth = frame.limit.x < Box::kFar;
    glm::dvec2 size(hasWidth ? frame.limit.x : 0, layout.lines.back().bottom);
    if (clamps) size.y = std::min(size.y, frame.limit.y);
    for (const TextLine& line : layout.lines)
        size.x = hasWidth ? size.x : std::max(size.x, line.width);

    const glm::dvec2 corner = layout.corner = 0.0 - frame.anchor * size;
    layout.box = {};
    for (TextLine& line : layout.lines) {
        placeItems(rich, layout, line, size.x, order);
        line.left = corner.x + (size.x - line.width) * shareBefore(frame.align, line);
        for (double* y : {&line.top, &line.baseline, &line.bottom}) *y += corner.y;
        layout.box.add({line.left, corner.y});
        layout.box.add({line.left + line.width, corner.y + size.y});
    }
    layout.crop = {glm::dvec2(-Box::kFar), clamps ? corner + frame.limit : glm::dvec2(Box::kFar)};
    if (clamps && hasWidth) layout.crop.low.x = corner.x;
    layout.box = layout.box & layout.crop;
}

}  // namespace quadrille
