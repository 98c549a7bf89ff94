#pragma once

#include <string_view>

#include "formats/height_formats.hpp"

struct tiff;

namespace esker {

/// Adds what a TIFF's GeoTIFF and GDAL tags say: its placement, void value and height unit.
Status read_geo_tags(tiff* file, const Input& input, Raster& raster);

/// Whether the description of a coordinate system, in lower case, names Web or World Mercator.
bool names_web_mercator(std::string_view description);

inline constexpr double foot = 0.3048;
inline constexpr double survey_foot = 1200.0 / 3937;

}  // namespace esker
