#pragma once

#include "formats/raster.hpp"

namespace esker {

/// The rows with the terraces rounded off that rounding to multiples of `step` has left. No value moves by
/// more than half a step, so cliffs stay cliffs, and none leaves the range of the values around it.
Rows without_terraces(Rows source, int columns, int rows, float step);

}  // namespace esker
