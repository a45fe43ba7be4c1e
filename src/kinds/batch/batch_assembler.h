// Batch nodes: groups that keep their descendants in a layer of their own.
#pragma once

#include "scene/assembler_of.h"

namespace quadrille {

class BatchAssembler final : public Assembler {
public:
    BatchAssembler() : Assembler({.container = Container::Batch}) {}
};

}  // namespace quadrille
