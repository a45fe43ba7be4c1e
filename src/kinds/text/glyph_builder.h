// Makes the glyphs of a label that has been laid out, for one scale and one area.
#pragma once

#include "kinds/text/bitmap_glyphs.h"
#include "kinds/text/compositor.h"
#include "kinds/text/piece_painter.h"
#include "kinds/text/typesetter.h"

namespace quadrille {

class GlyphBuilder {
public:
    struct Request {
        double scale = 1;      // texels to a unit
        Box area;              // in the label's space
        bool isRough = false;  // bars stand for all letters that the host would paint
    };

    GlyphBuilder(TextHost& host, Typesetter& typesetter, GlyphAtlas& atlas,
                 const FrameStore& frames)
        : painter(host, typesetter.fonts, atlas, work),
          typesetter_(typesetter),
          fonts_(typesetter.fonts),
          atlas_(atlas),
          frames_(frames),
          compositor_(atlas, glyphs_, work) {}

    // False if pieces have been queued. It is then to be called again, after they are painted.
    bool build(Label& label, const Request& request, RenderData& data);
    // Of the last label that was built.
    size_t quadCount() const { return glyphs_.size(); }

    double work = 0;  // see text_work
    PiecePainter painter;

private:
    // The part of an item that has been revealed, from the left of its line.
    std::optional<glm::dvec2> revealed(const TextItem& item);
    bool isReadable(const Span& span) const;
    BitmapPen penOf(uint16_t span);
    glm::dvec2 startOf(const TextLine& line) const;

    void addLine(const TextLine& line);
    void addLetters(const TextLine& line, const TextItem& item);
    void addPiece(const TextLine& line, const TextItem& item, bool isShown);
    void addPicture(const TextLine& line, const TextItem& item);
    void addRun(const TextLine& line, std::span<const TextItem> run);
    void addRule(const TextLine& line, uint16_t span, glm::dvec2 extent, double height);
    void addBar(const TextLine& line, const Span& span, glm::dvec2 extent, double inked);

    Typesetter& typesetter_;
    FontCache& fonts_;
    GlyphAtlas& atlas_;
    const FrameStore& frames_;
    GlyphList glyphs_;
    Compositor compositor_;
    std::vector<Stamp> stamps_;

    // Of the label in hand.
    Label* label_ = nullptr;
    Request request_;
    Box texels_;  // around what may draw in the area
    uint32_t revealedEnd_ = 0;
    bool isComplete_ = true;
};

}  // namespace quadrille
