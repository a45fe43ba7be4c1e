// Tiled's XML, turned into the shape of its JSON so that one reader serves both.
#pragma once

#include "formats/json.h"

namespace quadrille {

// An element arrives as an object of its attributes, "$line", "$tag", "$text" and "$children".
// Numbers stay text. Anything that is not an element is returned as it is.
Json fromTmx(Json document);

}  // namespace quadrille
