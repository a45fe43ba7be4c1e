// RenderTextures: groups that are drawn into an image.
#pragma once

#include "scene/assembler_of.h"

namespace quadrille {

class TargetAssembler final : public AssemblerOf<Target> {
public:
    TargetAssembler() : AssemblerOf({.container = Container::Target}) {}
};

}  // namespace quadrille
