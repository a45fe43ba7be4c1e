#include "kinds/text/piece_painter.h"

namespace quadrille {
namespace {

// Browsers place glyphs by quarters of a pixel.
constexpr double kPhases = 4;
constexpr uint32_t kOpaque = 0xFF000000;

// Browsers give dark letters thinner edges than light ones. Green is most of a colour's light.
uint32_t shadeOf(uint32_t argb) {
    return argb & 0x8000U ? UINT32_MAX : kOpaque;
}

// Whether a pixel that was painted in black or white has come out in another colour. Faint ones
// have lost theirs to rounding.
bool strays(uint32_t pixel, uint32_t shade) {
    return pixel >> 24U >= 128 && ((pixel ^ shade) & 0xE0E0E0U) != 0;
}

}  // namespace

bool PiecePainter::stamp(const Placement& placed, const Box& area, std::vector<Stamp>& out) {
    const Piece& piece = fonts_.piece(placed.piece);
    const Span& span = placed.span;
    const bool isStroke = placed.strokeWidth > 0;
    const bool keepsColors = piece.hasOwnColors && !isStroke;
    const uint32_t color = isStroke ? span.stroke.color : span.gradient ? UINT32_MAX : span.color;
    const uint32_t painted = keepsColors ? color | kOpaque : shadeOf(color);
    const TextJoin join = isStroke ? span.stroke.join : TextJoin::Round;

    const double x = std::floor(placed.start.x * kPhases + 0.5) / kPhases;
    const glm::dvec2 start(std::floor(x), placed.start.y);
    const double phase = x - start.x;
    // Hinting may move ink by up to a pixel of the size that it was measured at.
    const double margin = (1 + placed.strokeWidth * strokeReach(join)) * placed.density + 2;
    const glm::dvec4 ink = glm::dvec4(piece.glyph.place) * placed.density;
    const Box whole{start + glm::floor(glm::dvec2(ink.x, ink.y) - margin),
                    start + glm::ceil(glm::dvec2(ink.z, ink.w) + margin)};
    const uint64_t look = uint64_t{painted} << 32U | static_cast<uint32_t>(phase * kPhases) |
                          static_cast<uint32_t>(join) << 2U | (keepsColors ? 16U : 0U);
    const uint64_t pieceKey =
        hashOf(fonts_.hashOfPiece(placed.piece), look, placed.density, placed.strokeWidth);

    bool isComplete = true;
    forEachTile(whole, area, [&](const Box& tile) {
        const glm::dvec2 origin = start - tile.low;
        const uint64_t key =
            tile.low == whole.low ? pieceKey : hashOf(pieceKey, origin.x, origin.y);
        if (const GlyphPicture* picture = atlas_.find(key)) {
            const glm::dvec2 corner = tile.low + glm::dvec2(picture->trimmed);
            const Box place{corner, corner + glm::dvec2(picture->pixels.size)};
            const uint32_t tint = toPixel(keepsColors ? color | ~kOpaque : color);
            if (placed.isShown && place.hasArea())
                out.push_back({place, key, *picture, &span, tint, isStroke, keepsColors});
            return;
        }
        isComplete = false;
        if (isQueued_.find(key)) return;
        work_ +=
            text_work::kPaintedPiece + text_work::kPaintedTexel * tile.size().x * tile.size().y;
        queue_.push_back({key,
                          placed.piece,
                          keepsColors,
                          {.font = fonts_.face(piece.face).font,
                           .isRightToLeft = piece.isRightToLeft,
                           .color = painted,
                           .strokeWidth = placed.strokeWidth,
                           .join = join,
                           .density = placed.density,
                           .origin = origin + glm::dvec2(phase, 0),
                           .size = tile.size()}});
        isQueued_.add(key, true);
    });
    return isComplete;
}

void PiecePainter::keep(const Queued& queued, int stride) {
    const PaintJob& job = queued.job;
    uint32_t* const first = &canvas_[job.corner.y * stride + job.corner.x];
    bool hasStrays = false;
    for (ptrdiff_t y = 0; y < job.size.y; ++y) {
        for (uint32_t& pixel : std::span(first + y * stride, job.size.x)) {
            hasStrays |= strays(pixel, job.color);
            pixel = queued.keepsColors ? packColor(premultiply(unpackBytes(pixel)))
                                       : (pixel >> 24U) * 0x01010101U;
        }
    }
    // It is painted again, in its true colour, as some of it may take that.
    if (hasStrays && !queued.keepsColors && job.strokeWidth == 0) {
        fonts_.piece(queued.piece).hasOwnColors = true;
    } else {
        atlas_.add(queued.key, {first, job.size, stride});
    }
}

void PiecePainter::paintTogether(std::span<Queued> batch, glm::ivec2 size) {
    canvas_.resize(std::max(canvas_.size(), static_cast<size_t>(size.x) * size.y));
    for (Queued& queued : batch) {
        queued.job.text = fonts_.textOf(queued.piece);
        host_.paint(queued.job);
    }
    host_.takePixels(size, canvas_.data());
    for (const Queued& queued : batch) keep(queued, size.x);
}

void PiecePainter::paintQueued() {
    for (std::span rest = queue_; !rest.empty();) {
        glm::ivec2 corner(0);
        glm::ivec2 used(0);
        size_t count = 0;
        for (; count < rest.size(); ++count) {
            PaintJob& job = rest[count].job;
            if (corner.x + job.size.x > TextHost::kCanvasSize.x) corner = {0, used.y};
            if (corner.y + job.size.y > TextHost::kCanvasSize.y) break;
            job.corner = corner;
            used = glm::max(used, corner + job.size);
            corner.x += job.size.x;
        }
        paintTogether(rest.first(count), used);
        rest = rest.subspan(count);
    }
    clearQueue();
}

void PiecePainter::clearQueue() {
    queue_.clear();
    isQueued_.clear();
}

}  // namespace quadrille
