// ClippingNodes: groups that are cut to a rectangle or to a stencil.
#pragma once

#include "scene/assembler_of.h"

namespace quadrille {

class ClipAssembler final : public AssemblerOf<Clip> {
public:
    ClipAssembler() : AssemblerOf({.container = Container::Clip}) {}
};

}  // namespace quadrille
