// Writes what effects know of a run of cells. Cells whose nodes have no material are left as they
// are.
#pragma once

#include "batch/page_table.h"
#include "scene/stores.h"

namespace quadrille {

// `slots` are the occupants of the page's cells from `first` on.
void writeValues(PageTable& table, uint32_t planes, const NodeStore& nodes,
                 std::span<const Slot> slots, uint32_t first);
void writeFacts(PageTable& table, const Stores& stores, std::span<const Slot> slots,
                uint32_t first);

}  // namespace quadrille
