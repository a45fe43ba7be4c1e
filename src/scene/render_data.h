// The triangles of one node, in its own space, as its assembler last made them. Plain quads have
// none: four edges in a column describe them.
#pragma once

#include <vector>

#include "core/handle.h"
#include "material/sprite_vertex.h"

namespace quadrille {

struct RenderData {
    std::vector<glm::vec2> points;
    std::vector<VertexStyle> styles;  // less colour and texture unit
    std::vector<uint16_t> indices;
};

using RenderDataId = Handle<RenderData>;

}  // namespace quadrille
