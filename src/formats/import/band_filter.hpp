#pragma once

#include "base/plane.hpp"
#include "formats/raster.hpp"

namespace esker {

/// Changes a band of whole rows in place. A sample's result may depend on rows up to the filter's reach away.
using BandFilter = std::function<Status(Plane& band)>;

/// The rows of a grid after a filter, which sees them in overlapping bands, so the grid is never in memory.
Rows filter_in_bands(Rows source, int columns, int rows, int reach, BandFilter filter);

}  // namespace esker
