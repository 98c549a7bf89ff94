// What a world is generated from: its recipe and its grids.
#pragma once

#include "esker/world.hpp"
#include "store/store.hpp"

namespace esker {

/// Goes through each grid a block at a time.
Status write_recipe(const World& world, Transaction& transaction);

/// Verified against its hash. A grid too large for the host's memory budget goes to a temporary file.
Result<Grid> read_grid(Store& store, const GridRow& row, const Host& host, const Progress& progress = {});

}  // namespace esker
