// Writes the stale parts of a table's cells into its pages, and clears their flags.
#pragma once

#include "batch/cell_table.h"
#include "scene/stores.h"

namespace quadrille {

void writeStaleCells(CellTable& cells, const Stores& stores, gfx::VertexUploader& uploader);

}  // namespace quadrille
