// RenderNodes: triangles in any format, which a program writes from outside a frame.
#pragma once

#include "assembler/vertex_assembler.h"

namespace quadrille {

class RenderNodeAssembler final : public VertexAssembler {};

}  // namespace quadrille
