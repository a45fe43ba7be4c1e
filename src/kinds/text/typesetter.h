// Lays labels out, and says where their characters are:
//
//   text -> Segmenter -> Shaper -> LineWrapper -> placeLines -> TextLayout
//
// It owns what has been learnt from the host. When that grows large it is all forgotten, and each
// label is laid out again when its pieces are next needed.
#pragma once

#include "kinds/text/label.h"
#include "kinds/text/shaper.h"

namespace quadrille {

class Typesetter {
public:
    Typesetter(TextHost& host, const FrameStore& frames)
        : fonts(host), segmenter_(host), frames_(frames) {}

    void layOut(Label& label);
    // Before the pieces of a layout are used.
    void refresh(Label& label) {
        if (label.generation != generation_) layOut(label);
    }
    // Not while a label is being laid out, or its glyphs made.
    void forgetIfLarge();
    void forget(bool haveFontsChanged);

    // The first unit of each character, and then the length of the text.
    std::span<const uint32_t> charactersOf(Label& label);
    // From the left of its line, where the part of an item between two units lies.
    glm::dvec2 extentOf(Label& label, const TextItem& item, uint32_t start, uint32_t end);
    // An item's characters before a unit, as a piece of their own in their place.
    TextItem headOf(Label& label, const TextItem& item, uint32_t end);
    // Around its box, and its letters with their strokes and shadows.
    Box inkOf(Label& label);

    FontCache fonts;

private:
    Segmenter segmenter_;
    const FrameStore& frames_;
    uint32_t generation_ = 1;
    std::vector<TextItem> shaped_;
    std::vector<TextItem*> order_;
    std::u16string scratch_;
};

}  // namespace quadrille
