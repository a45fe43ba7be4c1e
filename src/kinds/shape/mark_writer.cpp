#include "kinds/shape/mark_writer.h"

#include "forward/record_tables.h"

namespace quadrille {
namespace {

using namespace mark_style;
using Texel = Marks::Texel;

// In place of a cell's number of edges.
constexpr uint32_t kGrid = 255;

// An ellipse is a circle that is stretched down.
std::array<Texel, 2> texelsOf(const Outline& outline) {
    const glm::dvec2 half = outline.halfSize;
    const glm::uvec4 radii = glm::ivec4(outline.radii * 65535.0 + 0.5);
    const glm::vec2 size(half.x, outline.isEllipse ? half.x : half.y);
    const auto stretch = static_cast<float>(outline.isEllipse ? half.y / half.x : 1);
    return {
        {{std::bit_cast<glm::uvec2>(size), radii[0] | radii[1] << 16U, radii[2] | radii[3] << 16U},
         {0, std::bit_cast<uint32_t>(stretch), 0, 0}}};
}

uint32_t placeOfCell(glm::ivec2 place, uint32_t count) {
    return static_cast<uint32_t>(place.x) | static_cast<uint32_t>(place.y) << 12U | count << 24U;
}

// The shader adds a gradient's to its style, above the bits that are in use.
uint32_t wrapOf(const MarkPaint& paint) {
    if (paint.type == PaintType::Pattern)
        return std::bit_cast<uint32_t>(-1.0F - static_cast<float>(paint.wrap));
    const auto focus = static_cast<uint32_t>(std::min(std::round(paint.focus * 16384), 16383.0));
    return static_cast<uint32_t>(paint.spread) << 16U | focus << 18U;
}

}  // namespace

void MarkWriter::begin(const FrameStore& frames, const Box& box) {
    frames_ = &frames;
    marks_.heads.clear();
    marks_.rest.clear();
    MarkSummary& summary = marks_.summary;
    summary.runs.clear();
    summary.features = summary.lastSkips = 0;
    summary.hasSkips = summary.hasPictures = false;
    summary.reach = 0;
    marks_.box = marks_.bounds = box;
    lastStyles_ = {};
    showAt({});
}

uint32_t MarkWriter::addStyle(const MarkPaint& paint, uint32_t bits, glm::vec2 sizes,
                              std::span<const Texel> more) {
    std::vector<Texel>& rest = marks_.rest;
    const Texel first(
        paint.color,
        levels_ | bits | (paint.isHard ? kHard : 0) | kPaint * static_cast<uint32_t>(paint.type),
        std::bit_cast<glm::uvec2>(sizes));
    std::optional<uint32_t>& last = lastStyles_[bits % lastStyles_.size()];
    if (paint.type != PaintType::Color) {
        addPaint(paint);
    } else if (last && rest[*last] == first &&
               std::ranges::equal(more, std::span(rest).subspan(*last + 1, more.size()))) {
        return *last;
    } else {
        last = rest.size();
    }
    const auto style = static_cast<uint32_t>(rest.size());
    rest.push_back(first);
    for (const Texel& texel : more) rest.push_back(texel);
    return style;
}

void MarkWriter::addPaint(const MarkPaint& paint) {
    const SpriteFrame& frame = (*frames_)[paint.frame];
    std::vector<MarkSummary::Run>& runs = marks_.summary.runs;
    if (runs.empty() || runs.back().frame != paint.frame)
        runs.push_back({static_cast<uint32_t>(marks_.heads.size()), paint.frame});

    marks_.summary.hasPictures |= paint.type == PaintType::Pattern;
    glm::dvec2 offset = apply(paint.fromNode, marks_.box.low);
    if (paint.wrap != Outside::Clear) offset = glm::mod(offset, 2.0);
    glm::vec4 source = frame.untrimmed;
    // A gradient runs from the middle of its ramp's first texel to that of its last.
    if (paint.type != PaintType::Pattern) source += glm::vec4(0.5, 0, -1, 0);
    marks_.rest.insert(marks_.rest.end(), {texelOf({paint.fromNode[0], paint.fromNode[1]}),
                                           {std::bit_cast<glm::uvec2>(glm::vec2(offset)),
                                            frame.image.slot(), wrapOf(paint)},
                                           texelOf(frame.picture().corners),
                                           texelOf(source)});
}

void MarkWriter::box(const Outline& outline, const MarkPaint& paint, const Band& band,
                     uint32_t strokeColor, uint32_t chords, uint32_t bits) {
    marks_.summary.features |= mark_feature::kBoxes;
    std::array more = texelsOf(outline);
    more[1].x = strokeColor;
    more[1].z = chords;
    bits |= kBox | kJoin * static_cast<uint32_t>(band.join) | (band.isOnScreen ? kOnScreen : 0);
    const uint32_t style = addStyle(paint, bits, {band.outset, band.inset}, more);
    if (chords == 0) return marks_.heads.push_back(headAt(outline.centre, style));
    for (uint32_t piece = 0; piece < 4 * (chords + 1); ++piece) {
        const bool isSide = piece % (chords + 1) == chords;
        if (!isSide || !outline.isCircle())
            marks_.heads.push_back(headAt(outline.centre, style + piece * Marks::kFirstFlag));
    }
}

void MarkWriter::shadow(const Outline& outline, const MarkPaint& paint, double deviation) {
    marks_.summary.features |= mark_feature::kShadows;
    marks_.heads.push_back(
        headAt(outline.centre, addStyle(paint, kShadow, {deviation, 0}, texelsOf(outline))));
}

uint32_t MarkWriter::lineStyle(const Pen& pen, const MarkPaint& paint) {
    marks_.summary.features |= mark_feature::kLines;
    marks_.summary.hasSkips = true;
    const uint32_t bits = kLine | kCap * static_cast<uint32_t>(pen.cap) |
                          kJoin * static_cast<uint32_t>(pen.join) |
                          (pen.isOnScreen ? kOnScreen : 0);
    return addStyle(paint, bits, {pen.width, std::min(pen.miterLimit, 1000.0)}, {});
}

void MarkWriter::segment(uint32_t style, glm::dvec2 from, glm::dvec2 to) {
    marks_.heads.push_back(headAt(from, style | line_point::kFirst));
    marks_.heads.push_back(headAt(to, line_point::kLast | Marks::kSkip));
}

void MarkWriter::lines(std::array<uint32_t, 2> styles, const Contours& contours, double step) {
    std::vector<Texel>& heads = marks_.heads;
    for (const Contours::Contour& contour : contours.list) {
        const std::span points = contours.pointsOf(contour);
        if (points.size() == 1) {
            segment(styles[0] | line_point::kDot, points[0].at,
                    points[0].at + glm::dvec2(contour.direction) * step);
            continue;
        }
        const size_t first = heads.size();
        for (const auto& [at, isOnCurve, isCrowded] : points)
            heads.push_back(
                headAt(at, styles[isCrowded ? 1 : 0] | (isOnCurve ? line_point::kOnCurve : 0)));
        if (contour.isClosed) {
            for (const size_t i : {first, first + 1})
                heads.push_back(heads[i] | Texel(0, 0, Marks::kSkip, 0));
        } else {
            heads[first].z |= line_point::kFirst;
            heads.back().z |= line_point::kLast | Marks::kSkip;
        }
    }
}

uint32_t MarkWriter::cellStyle(const MarkPaint& paint, glm::dvec2 origin, glm::dvec2 units,
                               glm::ivec2 size) {
    marks_.summary.features |= mark_feature::kCells;
    return addStyle(paint, kCell, size, std::array{texelOf({origin - marks_.box.low, units})});
}

void MarkWriter::cell(uint32_t style, glm::ivec2 place, std::span<const glm::vec4> pieces) {
    marks_.heads.emplace_back(placeOfCell(place, pieces.size()), marks_.rest.size() - style, style,
                              0);
    for (const glm::vec4 piece : pieces) marks_.rest.push_back(texelOf(piece));
}

void MarkWriter::cell(uint32_t style, glm::ivec2 place, const Samples& samples) {
    std::vector<Texel>& rest = marks_.rest;
    const size_t first = rest.size();
    rest.resize(first + (samples.values.size() + sizeof(Texel) - 1) / sizeof(Texel));
    const std::span bytes(reinterpret_cast<uint8_t*>(&rest[first]), samples.values.size());
    std::ranges::transform(samples.values, bytes.begin(), [](float value) {
        return static_cast<uint8_t>(std::lrint(value * 255));
    });

    const bool isEven = std::ranges::count(bytes, bytes[0]) == std::ssize(bytes);
    if (!isEven || (bytes[0] != 0 && bytes[0] != 255)) {
        marks_.heads.emplace_back(placeOfCell(place, kGrid), first - style, style, 0);
        return;
    }
    const bool isFull = bytes[0] != 0;
    rest.resize(first);
    if (isFull) cell(style, place, std::span<const glm::vec4>());
}

void MarkWriter::placeholder() {
    showAt({0, 0});
    fill({marks_.box.low, {1, 1}}, {});
}

}  // namespace quadrille
