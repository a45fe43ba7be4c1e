// The dialects behind readAtlas, and the checks that they share.
#pragma once

#include "formats/atlas.h"
#include "formats/field.h"

namespace quadrille {

void readJsonAtlas(const Field& root, Atlas& atlas);

bool isPlistAtlas(const Field& root);
void readPlistAtlas(const Field& root, Atlas& atlas);

// Adds `verticesUV` and `triangles` from `source`, checks the frame, and appends it to the page
// that was added last.
void addFrame(const Field& source, AtlasFrame frame, Atlas& atlas);

}  // namespace quadrille
