// Saved scenes. docs/scene.schema.json is compiled in, and is the one statement of the format.
#pragma once

#include "formats/field.h"

namespace quadrille {

inline constexpr int kSceneVersion = 1;

// The same scene without the fields that the format lacks. Every value has its right type, and
// every index names a node or a resource of the right kind. Any nodes after the root that have no
// parent, and that nothing refers to, are listed as "strays".
Json readScene(const Field& root);

}  // namespace quadrille
