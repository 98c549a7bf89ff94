// SRTM tiles: one degree square, big-endian 16-bit metres, placed by a name such as N44W072.
#include <cmath>

#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr std::int64_t seconds_per_degree = 3600;

struct Corner {
    double south = 0;
    double west = 0;
};

std::optional<Corner> corner_in(std::string_view name) {
    for (; name.size() >= 7; name.remove_prefix(1)) {
        const std::string digits = concat(name.substr(1, 2), name.substr(4, 3));
        if ((name[0] != 'n' && name[0] != 's') || (name[3] != 'e' && name[3] != 'w') ||
            digits.find_first_not_of("0123456789") != std::string::npos) {
            continue;
        }
        const int number = std::stoi(digits);
        const int latitude = (name[0] == 'n' ? 1 : -1) * (number / 1000);
        const int longitude = (name[3] == 'e' ? 1 : -1) * (number % 1000);
        if (latitude >= -90 && latitude < 90 && std::abs(longitude) <= 180)
            return Corner{1.0 * latitude, 1.0 * longitude};
    }
    return std::nullopt;
}

}  // namespace

Result<Raster> open_hgt(const Input& input) {
    const auto bytes = static_cast<std::int64_t>(input.file.size());
    std::int64_t rows = std::llround(std::sqrt(static_cast<double>(bytes) / 2));
    std::int64_t columns = rows;
    if (bytes ==
        2 * 1801 * 3601) {  // Beyond 50 degrees of latitude, some tiles leave out every other column.
        columns = 1801;
        rows = 3601;
    }
    const bool whole_seconds =
        rows > 1 && (seconds_per_degree % (rows - 1) == 0 || (rows - 1) % seconds_per_degree == 0);
    if (2 * columns * rows != bytes || !whole_seconds) {
        return bad_input("its ", bytes,
                         " bytes are not an SRTM tile, such as 1201 x 1201 or 3601 x 3601 samples of "
                         "2 bytes: the file is cut short, or is of another kind");
    }
    const bool little = input.settings.byte_order == ImportSettings::ByteOrder::little;
    const PixelLayout layout{.kind = PixelLayout::Kind::signed_integer,
                             .order = little ? std::endian::little : std::endian::big};
    Result<Raster> raster = make_raster("SRTM HGT", input.file, columns, rows, layout);
    ESKER_TRY(raster);

    const std::optional<Corner> named = corner_in(lower_case(path_text(input.file.path().filename())));
    if (!named && !input.settings.spacing) {
        input.log(
            LogLevel::warning,
            "its name gives no place, as N44W072.hgt does, so it is taken to lie at the equator; far from "
            "there it will be too wide");
    }
    const Corner corner = named.value_or(Corner{});
    const double width = 1 / static_cast<double>(columns - 1);
    const double height = 1 / static_cast<double>(rows - 1);
    raster->placement = Placement{Placement::Unit::degrees,      width, height, corner.west - width / 2,
                                  corner.south + 1 + height / 2, 4326};
    raster->byte_order = little ? "little" : "big";
    raster->scale = Scale{};
    raster->read_row = plain_rows(input.file, 0, layout);
    return raster;
}

}  // namespace esker
