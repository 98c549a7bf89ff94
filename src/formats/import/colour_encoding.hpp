// Heights in the three bytes of a colour, as web map tiles hold them.
#pragma once

#include "esker/grid.hpp"
#include "formats/raster.hpp"

namespace esker {

/// Reads a raster of packed RGB for as long as an encoding is still possible. Answers `grey` unless every
/// pixel is a height on Earth, and the colours behave as that encoding makes them.
Result<ImportSettings::Encoding> detect_encoding(const Raster& raster);

/// Turns packed RGB into metres, with NaN for black, or for `grey` into the red channel.
void unpack_colours(ImportSettings::Encoding encoding, std::span<float> values);

/// Whether some pixel of packed RGB is further from grey than dithering or a colour profile would take it.
bool has_colour(std::span<const float> packed);

}  // namespace esker
