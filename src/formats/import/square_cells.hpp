// From cells in degrees, Mercator units or oblong metres to squares on the ground.
#pragma once

#include "formats/height_formats.hpp"

namespace esker {

/// A grid of square cells over the same ground as a file, with the same four corners.
struct SquareCells {
    int columns = 0;
    int rows = 0;
    double spacing = 1;  ///< Metres.
};

/// Keeps the finer of the file's two spacings, measured at its middle. The settings' spacing overrides the
/// file's.
Result<SquareCells> plan_square_cells(const Raster& raster, const ImportSettings& settings);

/// Tells the host how the cells were changed, and warns if one scale does not fit the whole file.
void log_square_cells(const Raster& raster, const SquareCells& cells, const Input& input);

enum class Resampling {
    smooth,   ///< Cubic, held between the two nearest samples so that it makes no new peaks or pits.
    nearest,  ///< For voids.
};

Rows resampled(Rows source, const Raster& raster, const SquareCells& cells, Resampling resampling);

}  // namespace esker
