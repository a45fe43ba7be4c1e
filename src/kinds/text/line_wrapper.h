// Cuts shaped text into the lines that fit its frame. It leaves them at the origin, not yet shrunk.
#pragma once

#include "kinds/text/shaper.h"

namespace quadrille {

class LineWrapper {
public:
    // It uses up `shaped`.
    LineWrapper(Shaper& shaper, const RichText& rich, std::vector<TextItem>& shaped,
                TextLayout& layout)
        : shaper_(shaper), rich_(rich), frame_(rich.frame), shaped_(shaped), layout_(layout) {}

    void fit();

private:
    enum class Outcome : uint8_t { Whole, HasMore, WordTooWide };

    struct LineEnd {
        size_t item;
        bool splitsWord;
    };

    uint8_t flagsOf(const TextItem& item) const { return layout_.segments.flags[item.start]; }
    double widthOf(uint32_t first, uint32_t end) const;
    double bottom() const { return layout_.lines.empty() ? 0 : layout_.lines.back().bottom; }
    bool followsSoftHyphen(size_t item) const;
    LineEnd findEnd(size_t first, double width);
    uint32_t lastCutWithin(const TextItem& item, double room);
    size_t takeSplitWord(size_t first, size_t last, double width);
    bool finishLine(TextLine& line, double width);
    Outcome wrap(glm::dvec2 limit, bool splitsWords);
    void endInEllipsis(TextLine& line);
    void fitWithEllipsis(double width);
    void shrink(double width);

    Shaper& shaper_;
    const RichText& rich_;
    const TextFrame& frame_;
    std::vector<TextItem>& shaped_;
    TextLayout& layout_;
    size_t next_ = 0;  // the first of `shaped_` that no line has
};

}  // namespace quadrille
