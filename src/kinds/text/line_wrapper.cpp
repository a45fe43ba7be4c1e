#include "kinds/text/line_wrapper.h"

#include <ranges>

#include "kinds/text/unicode.h"

namespace quadrille {
namespace {

using Ending = TextLine::Ending;

// Widths are sums of fractions, so text given its own width must not miss by a rounding.
constexpr double kSlack = 1e-3;
constexpr double kSmallestZoom = 0.01;
constexpr int kZoomSteps = 400;

}  // namespace

// Of some of the layout's items.
double LineWrapper::widthOf(uint32_t first, uint32_t end) const {
    double width = 0;
    for (uint32_t i = first; i < end; ++i)
        width += layout_.items[i].advance + (i > first ? layout_.items[i].kerning : 0.0);
    return width;
}

bool LineWrapper::followsSoftHyphen(size_t item) const {
    return rich_.text[shaped_[item].start - 1] == unicode::kSoftHyphen;
}

// The start of the next line, or the item that passes the edge if there is no break before that.
LineWrapper::LineEnd LineWrapper::findEnd(size_t first, double width) {
    double x = first < shaped_.size() ? -shaped_[first].kerning : 0;
    size_t lastBreak = first;
    size_t i = first;
    for (; i < shaped_.size() && shaped_[i].role != ItemRole::Newline; ++i) {
        const TextItem& item = shaped_[i];
        if (i > first && flagsOf(item) & unit_flag::kBreak &&
            (lastBreak == first || !followsSoftHyphen(i) ||
             x + shaper_.added('-', shaped_[i - 1]).advance <= width + kSlack)) {
            lastBreak = i;
        }
        x += double{item.kerning} + item.advance;
        if (x <= width + kSlack || item.role == ItemRole::Space) continue;
        if (item.advance == 0 && lastBreak != i) continue;
        return lastBreak > first ? LineEnd{lastBreak, false} : LineEnd{i, true};
    }
    return {i, false};
}

// The unit at which to cut an item so that what lies before fits. It may be the item's start.
uint32_t LineWrapper::lastCutWithin(const TextItem& item, double room) {
    uint32_t cut = item.start;
    for (uint32_t end = layout_.segments.after(cut); end < item.end();
         end = layout_.segments.after(end)) {
        if (shaper_.partOf(item, item.start, end).advance > room + kSlack) break;
        cut = end;
    }
    return cut;
}

// Gives the line as many characters as fit, and at least one. The item `last` passes the edge.
// Returns the first item that is left.
size_t LineWrapper::takeSplitWord(size_t first, size_t last, double width) {
    std::vector<TextItem>& items = layout_.items;
    const auto startsCharacter = [&](size_t i) {
        return flagsOf(shaped_[i]) & unit_flag::kCharacter;
    };
    while (last > first && !startsCharacter(last)) --last;
    items.insert(items.end(), &shaped_[first], &shaped_[last]);

    TextItem& item = shaped_[last];
    uint32_t cut =
        lastCutWithin(item, width - widthOf(items.size() - (last - first), items.size()));
    if (last == first) cut = std::max(cut, layout_.segments.after(item.start));
    if (cut > item.start && cut < item.end()) {
        items.push_back(shaper_.partOf(item, item.start, cut));
        item = shaper_.partOf(item, cut, item.end());
    }
    while (last < shaped_.size() &&
           (shaped_[last].end() <= cut || shaped_[last].role == ItemRole::Space))
        items.push_back(shaped_[last++]);
    return last;
}

// Its items end the layout's. Returns whether the text goes on after it.
bool LineWrapper::finishLine(TextLine& line, double width) {
    std::vector<TextItem>& items = layout_.items;
    const bool endsText = next_ == shaped_.size();
    const bool hasNewline = !endsText && shaped_[next_].role == ItemRole::Newline;
    if (endsText || hasNewline) {
        line.ending = Ending::Paragraph;
    } else if (followsSoftHyphen(next_)) {
        line.ending = Ending::Hyphen;
        items.push_back(shaper_.added('-', items.back()));
    }
    line.shownEnd = items.size();
    line.width = widthOf(line.first, line.shownEnd);
    // As in CSS, spaces hang outside a line unless they end its paragraph and fit.
    if (line.ending != Ending::Paragraph || line.width > width + kSlack) {
        while (line.shownEnd > line.first && items[line.shownEnd - 1].role == ItemRole::Space)
            --line.shownEnd;
        line.width = widthOf(line.first, line.shownEnd);
    }
    if (hasNewline) items.push_back(shaped_[next_++]);
    line.end = items.size();

    double above = layout_.spans[0].above;
    double below = layout_.spans[0].below;
    for (const TextItem& item : layout_.itemsOf(line)) {
        above = std::max(above, layout_.spans[item.span].above);
        below = std::max(below, layout_.spans[item.span].below);
    }
    line.baseline = line.top + above;
    line.bottom = line.top + (above + below);
    return !endsText;
}

// It starts no line at or below the limit, but for the first.
LineWrapper::Outcome LineWrapper::wrap(glm::dvec2 limit, bool splitsWords) {
    std::vector<TextItem>& items = layout_.items;
    std::vector<TextLine>& lines = layout_.lines;
    const Text text = rich_.text;
    items.clear();
    lines.clear();
    next_ = 0;
    uint32_t paragraphEnd = 0;
    for (bool goesOn = true; goesOn;) {
        if (lines.size() == frame_.maxLines || (!lines.empty() && bottom() > limit.y - kSlack))
            return Outcome::HasMore;
        const uint32_t start = next_ < shaped_.size() ? shaped_[next_].start
                               : shaped_.empty()      ? 0
                                                      : shaped_.back().end();
        if (start == 0 || start > paragraphEnd) {
            paragraphEnd =
                std::ranges::find_if(text.substr(start), unicode::isNewline) - text.begin();
        }
        TextLine line{.first = static_cast<uint32_t>(items.size()),
                      .start = start,
                      .level = layout_.segments.levelAt(paragraphEnd),
                      .top = bottom()};
        const auto [end, splitsWord] = findEnd(next_, limit.x);
        if (splitsWord && !splitsWords) return Outcome::WordTooWide;
        if (!splitsWord) items.insert(items.end(), shaped_.data() + next_, shaped_.data() + end);
        next_ = splitsWord ? takeSplitWord(next_, end, limit.x) : end;
        goesOn = finishLine(line, limit.x);
        if (frame_.overflow == Overflow::Ellipsis && line.width > frame_.limit.x + kSlack)
            endInEllipsis(line);
        lines.push_back(line);
    }
    return Outcome::Whole;
}

// It is the last line so far.
void LineWrapper::endInEllipsis(TextLine& line) {
    std::vector<TextItem>& items = layout_.items;
    items.resize(line.shownEnd);
    TextItem before = items.size() > line.first ? items[line.first] : TextItem{};
    const auto dotsAfter = [&](const TextItem& item) {
        return shaper_.canShow(u'…', item.span) ? 1 : 3;
    };
    const auto markAfter = [&](const TextItem& item) {
        return shaper_.added(dotsAfter(item) == 1 ? u'…' : u'.', item);
    };
    before.start = line.start;
    before.length = 0;
    for (double width = line.width; items.size() > line.first; items.pop_back()) {
        TextItem& last = items.back();
        const double room = frame_.limit.x - dotsAfter(last) * double{markAfter(last).advance};
        const bool endsCharacter = layout_.segments.flags[last.end()] & unit_flag::kCharacter;
        const bool mayEnd =
            last.role != ItemRole::Space && last.role != ItemRole::Added && endsCharacter;
        const bool fits = width <= room + kSlack;
        width -= last.advance;
        const uint32_t cut = !mayEnd        ? last.start
                             : fits         ? last.end()
                             : width < room ? lastCutWithin(last, room - width)
                                            : last.start;
        if (cut > last.start) {
            if (!fits) last = shaper_.partOf(last, last.start, cut);
            before = last;
            break;
        }
        width -= last.kerning;
    }
    if (layout_.isOrdered) before.level = line.level;
    items.insert(items.end(), dotsAfter(before), markAfter(before));
    line.ending = dotsAfter(before) == 1 ? Ending::Ellipsis : Ending::Dots;
    line.shownEnd = line.end = items.size();
    line.width = widthOf(line.first, line.end);
}

void LineWrapper::fitWithEllipsis(double width) {
    std::vector<TextLine>& lines = layout_.lines;
    bool hasMore = wrap({width, frame_.limit.y}, true) == Outcome::HasMore;
    if (lines.size() > 1 && bottom() > frame_.limit.y + kSlack) {
        lines.pop_back();
        hasMore = true;
    }
    if (hasMore) endInEllipsis(lines.back());
}

void LineWrapper::shrink(double width) {
    // No size gets rid of a line break.
    uint32_t paragraphs = 0;
    shaped_.erase(std::ranges::find_if(shaped_,
                                       [&](const TextItem& item) {
                                           return item.role == ItemRole::Newline &&
                                                  ++paragraphs == frame_.maxLines;
                                       }),
                  shaped_.end());

    const auto zoomAt = [](int step) { return std::pow(kSmallestZoom, step / double{kZoomSteps}); };
    const auto isTooLarge = [&](int step) {
        const glm::dvec2 limit = frame_.limit / zoomAt(step);
        const auto isTooWide = [&](const TextLine& line) { return line.width > limit.x + kSlack; };
        return wrap({width / zoomAt(step), limit.y}, false) != Outcome::Whole ||
               bottom() > limit.y + kSlack || std::ranges::any_of(layout_.lines, isTooWide);
    };
    if (!isTooLarge(0)) return;
    const auto steps = std::views::iota(0, kZoomSteps);
    layout_.zoom =
        zoomAt(static_cast<int>(std::ranges::partition_point(steps, isTooLarge) - steps.begin()));
    wrap({width / layout_.zoom, Box::kFar}, true);
}

void LineWrapper::fit() {
    layout_.zoom = 1;
    reserveAtLeast(layout_.items, shaped_.size() + kSpareUnits);
    // With only a width to go by, text that may not grow keeps to its own lines.
    const bool wraps = frame_.limit.y < Box::kFar || frame_.maxLines < UINT32_MAX;
    const double width = wraps ? frame_.limit.x : Box::kFar;
    switch (frame_.overflow) {
        case Overflow::Grow:
            wrap({frame_.limit.x, Box::kFar}, true);
            break;
        case Overflow::Clamp:
            wrap({width, frame_.limit.y}, true);
            break;
        case Overflow::Ellipsis:
            fitWithEllipsis(width);
            break;
        case Overflow::Shrink:
            shrink(width);
            break;
    }
}

}  // namespace quadrille
