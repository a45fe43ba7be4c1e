// Where a label's characters are, in its own space. A character's box is as tall as its line.
#pragma once

#include "kinds/text/typesetter.h"

namespace quadrille {

class TextQueries {
public:
    TextQueries(Typesetter& typesetter, Label& label)
        : typesetter_(typesetter),
          label_(label),
          layout_(label.layout),
          characters_(typesetter.charactersOf(label)) {}

    uint32_t characterCount() const { return characters_.size() - 1; }
    uint32_t unitOf(uint32_t character) const { return characters_[character]; }
    // The one that holds a unit.
    uint32_t characterOf(uint32_t unit) const;

    // Around the part of some units that is on the line of the first. It contains nothing if they
    // did not fit.
    Box boundsOf(uint32_t start, uint32_t end) const;
    // It has no width. Past what fits, it is at the end of that.
    Box caretBefore(uint32_t unit) const;
    // The unit that starts the line after this unit's, or the end of the text.
    uint32_t endOfLine(uint32_t unit) const;
    // Only one that is shown.
    std::optional<uint32_t> characterAt(glm::dvec2 point) const;
    // The character that a caret nearest to the point would stand before.
    uint32_t caretAt(glm::dvec2 point) const;

private:
    struct Nearest {
        uint32_t unit;
        double distance;
        bool isPastMiddle;  // in the direction of its text
    };

    const TextLine& lineOf(uint32_t unit) const;
    const TextLine& lineNear(double y) const;
    Nearest nearestIn(const TextLine& line, double x) const;
    uint32_t nearestTurn(const TextLine& line, double x, uint32_t unit) const;

    Typesetter& typesetter_;
    Label& label_;
    const TextLayout& layout_;
    std::span<const uint32_t> characters_;
};

}  // namespace quadrille
