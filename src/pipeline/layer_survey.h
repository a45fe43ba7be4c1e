// Looks through a layer's commands for what the later steps must know of them.
#pragma once

#include "pipeline/layer.h"

namespace quadrille {

// Brings `layer.contents`, and that of each changed chunk, up to date with the order.
void survey(const Stores& stores, Layer& layer);

}  // namespace quadrille
