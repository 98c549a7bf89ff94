#include "formats/read/geo_tags.hpp"

#include <cmath>
#include <map>

#include "base/errors.hpp"
#include "formats/read/samples.hpp"
#include "formats/tiff_handle.hpp"

namespace esker {
namespace {

using namespace geotiff;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Empty if the tag is absent or of another type. How libtiff hands a tag over depends on whether some other
/// library in the process has registered it.
template <class T>
std::span<const T> tag_values(TIFF* file, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(file, tag, TIFF_ANY);
    if (field == nullptr || TIFFFieldDataType(field) != type) return {};
    const T* values = nullptr;
    std::uint32_t count = 0;
    if (TIFFFieldPassCount(field) == 0) {
        if (type != TIFF_ASCII || TIFFGetField(file, tag, &values) == 0 || values == nullptr) return {};
        while (values[count] != 0) ++count;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(file, tag, &count, &values);
    } else {
        std::uint16_t short_count = 0;
        TIFFGetField(file, tag, &short_count, &values);
        count = short_count;
    }
    return {values, values != nullptr ? count : 0};
}

/// In lower case.
std::string tag_text(TIFF* file, std::uint32_t tag) {
    const std::span<const char> letters = tag_values<char>(file, tag, TIFF_ASCII);
    const std::string_view text{letters.data(), letters.size()};
    return lower_case(text.substr(0, text.find('\0')));
}

/// The keys whose value is one code. Those that are absent read as 0.
using Keys = std::map<int, int>;

Keys read_keys(TIFF* file) {
    const std::span<const std::uint16_t> words = tag_values<std::uint16_t>(file, keys_tag, TIFF_SHORT);
    Keys keys;
    for (std::size_t i = 4; i + 3 < words.size(); i += 4) {
        if (words[i + 1] == 0) keys[words[i]] = words[i + 3];
    }
    return keys;
}

/// Metres in an EPSG unit of length; 0 for an unknown one.
double unit_metres(int code) {
    switch (code) {
        case 9001: return 1;
        case 9002: return foot;
        case 9003: return survey_foot;
        case 9005: return 0.3047972654;  // Clarke's foot.
        case 9014: return 6 * foot;
        case 9036: return 1000;
        case 9096: return 3 * foot;
        case 1025: return 0.001;
        case 1033: return 0.01;
        default: return 0;
    }
}

void warn_of_unknown_unit(const Input& input, std::string_view measured, int code) {
    if (code == 0 || unit_metres(code) != 0) return;
    input.log(LogLevel::warning, concat("the unit of its ", measured, " has the unknown code ", code,
                                        ", and is taken for a metre"));
}

/// Metres in the unit that the name of a coordinate system ends with; 0 if it ends with none.
double named_unit_metres(std::string_view name) {
    return contains(name, "(ftus)") ? survey_foot : contains(name, "(ft)") ? foot : 0;
}

/// The text of the item with this role or name in GDAL's metadata, unless it is of a later band:
/// <Item sample="0" role="scale">0.1</Item>.
std::string_view metadata_item(std::string_view metadata, std::string_view value,
                               std::string_view key = "role") {
    const std::string wanted = concat(key, "=\"", value, '"');
    for (std::size_t end = metadata.find('>'); end != std::string_view::npos; end = metadata.find('>')) {
        const std::string_view tag = metadata.substr(0, end);
        metadata.remove_prefix(end + 1);
        if (contains(tag, wanted) && (!contains(tag, "sample=") || contains(tag, "sample=\"0\"")))
            return metadata.substr(0, metadata.find('<'));
    }
    return {};
}

/// In the file's own units. `cell_height` is negative if the rows run from south to north.
std::optional<Placement> read_lattice(TIFF* file, const Input& input) {
    const auto size = tag_values<double>(file, pixel_scale_tag, TIFF_DOUBLE);
    const auto tie = tag_values<double>(file, tie_point_tag, TIFF_DOUBLE);
    const auto matrix = tag_values<double>(file, transformation_tag, TIFF_DOUBLE);
    if (size.size() >= 2) {
        Placement lattice{.cell_width = size[0], .cell_height = size[1]};
        if (tie.size() >= 6) {
            lattice.west = tie[3] - tie[0] * size[0];
            lattice.north = tie[4] + tie[1] * size[1];
        }
        return lattice;
    }
    if (matrix.size() < 16) return std::nullopt;
    if (matrix[1] != 0 || matrix[4] != 0) {
        input.log(LogLevel::warning, "is turned against north on the map, and is read as it is stored");
    }
    const bool mirrored = matrix[0] * matrix[5] - matrix[1] * matrix[4] > 0;
    const double width = std::hypot(matrix[0], matrix[4]);
    const double height = std::hypot(matrix[1], matrix[5]);
    return Placement{.cell_width = width,
                     .cell_height = mirrored ? -height : height,
                     .west = matrix[3],
                     .north = matrix[7]};
}

/// Names the unit and the coordinate system. Lengths in feet become metres, and then fit no code.
void interpret(Placement& placement, Keys& keys, std::string_view citations, double linear_unit) {
    const int projection = keys[projected_code_key];
    const bool geographic = keys[model_key] == geographic_model ||
                            (keys[model_key] == 0 && projection == 0 && keys[geographic_code_key] != 0);
    const int code = geographic ? keys[geographic_code_key] : projection;
    placement.epsg = code == user_defined_code ? 0 : code;
    if (geographic) {
        placement.unit = Placement::Unit::degrees;
    } else if (code == web_mercator_code || code == 3785 || code == 3395 || names_web_mercator(citations)) {
        placement.unit = Placement::Unit::mercator;
    } else if (linear_unit != 0 && linear_unit != 1) {
        for (double* length :
             {&placement.cell_width, &placement.cell_height, &placement.west, &placement.north}) {
            *length *= linear_unit;
        }
        placement.epsg = 0;
    }
}

/// Only a file that Esker marked has a place in the world. If it has been cropped since, its tie point tells
/// where.
std::optional<Point> world_centre(std::string_view metadata, const Placement& placement,
                                  const Raster& raster) {
    const std::optional<double> x = parse_number(metadata_item(metadata, "esker_centre_x", "name"));
    const std::optional<double> z = parse_number(metadata_item(metadata, "esker_centre_z", "name"));
    if (!x || !z || placement.unit != Placement::Unit::metres) return std::nullopt;
    const Point tied{placement.west + placement.cell_width * raster.columns / 2,
                     placement.cell_height * raster.rows / 2 - placement.north};
    return std::hypot(tied.x - *x, tied.z - *z) < 1e-6 * placement.cell_width ? Point{*x, *z} : tied;
}

}  // namespace

bool names_web_mercator(std::string_view description) {
    return contains(description, "pseudo-mercator") || contains(description, "pseudo_mercator") ||
           contains(description, "web_mercator") || contains(description, "popular visualisation") ||
           contains(description, "google maps global mercator") || contains(description, "world_mercator") ||
           contains(description, "mercator_auxiliary_sphere");
}

Status read_geo_tags(TIFF* file, const Input& input, Raster& raster) {
    raster.nodata = parse_number(tag_text(file, nodata_tag));
    Keys keys = read_keys(file);
    const std::string metadata = tag_text(file, metadata_tag);
    const std::string citations = tag_text(file, citations_tag);
    // A compound system is named "horizontal + vertical".
    const std::size_t plus = std::min(citations.find(" + "), citations.size());
    const std::string vertical_name = citations.substr(plus, citations.find('|', plus) - plus);
    double linear_unit = unit_metres(keys[linear_unit_key]);
    if (linear_unit == 0) linear_unit = named_unit_metres(citations.substr(0, plus));
    if (linear_unit == 0) warn_of_unknown_unit(input, "map", keys[linear_unit_key]);

    raster.placement = read_lattice(file, input);
    if (std::optional<Placement>& placement = raster.placement) {
        if (keys[raster_type_key] == pixel_is_point) {
            placement->west -= placement->cell_width / 2;
            placement->north += placement->cell_height / 2;
        }
        if (placement->cell_height < 0) {
            raster.south_first = true;
            placement->cell_height = -placement->cell_height;
            placement->north += raster.rows * placement->cell_height;
        }
        interpret(*placement, keys, citations, linear_unit);
        raster.centre = world_centre(metadata, *placement, raster);
        raster.format = "GeoTIFF";
    }

    double height_unit = unit_metres(keys[vertical_unit_key]);
    if (height_unit == 0) height_unit = named_unit_metres(vertical_name);
    const std::string_view unit_name = metadata_item(metadata, "unittype");
    if (unit_name == "m" || unit_name.starts_with("met")) height_unit = 1;
    if (unit_name == "ft" || unit_name == "feet" || unit_name == "foot") height_unit = foot;
    if (unit_name == "us survey foot" || unit_name == "ftus") height_unit = survey_foot;
    if (height_unit == 0) warn_of_unknown_unit(input, "heights", keys[vertical_unit_key]);
    if (height_unit == 0 && linear_unit != 0 && linear_unit < 1) {
        input.log(LogLevel::warning,
                  "its map is in feet, but it names no unit for heights; they are read as metres");
    } else if (height_unit != 0 && height_unit != 1) {
        const bool in_feet = std::abs(height_unit - foot) < 1e-3;
        input.log(LogLevel::note,
                  concat("its heights are in ", in_feet ? "feet" : concat("units of ", height_unit, " m"),
                         ", and become metres"));
    }
    if (height_unit == 0) height_unit = 1;

    const std::optional<double> factor = parse_number(metadata_item(metadata, "scale"));
    const double offset = parse_number(metadata_item(metadata, "offset")).value_or(0);
    if (!std::isfinite(offset + factor.value_or(1)))
        return bad_input("the scale or offset of its heights is not finite");
    if (raster.placement || factor) {
        raster.scale = Scale{{offset * height_unit, (offset + factor.value_or(1)) * height_unit}};
    }
    return {};
}

}  // namespace esker
