// Puts wrapped lines in their places: it orders their directions, justifies, aligns and anchors.
#pragma once

#include "kinds/text/text_layout.h"

namespace quadrille {

// `order` is only room to work in.
void placeLines(const RichText& rich, TextLayout& layout, std::vector<TextItem*>& order);

}  // namespace quadrille
