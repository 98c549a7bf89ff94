#include "formats/import/colour_encoding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/errors.hpp"

namespace esker {
namespace {

using Encoding = ImportSettings::Encoding;

constexpr int grey_tolerance = 8;
constexpr double highest_summit = 9000;
constexpr double deepest_trench = -11500;
/// Terrain-RGB tiles show no sea bed, and a picture without any red would decode to less than this.
constexpr double lowest_land = -1000;

double terrarium_metres(double packed) {
    return packed / 256 - 32768;
}

double terrain_rgb_metres(double packed) {
    return (packed - 100000) / 10;
}

int red_of(float packed) {
    return static_cast<int>(packed) >> 16;
}

bool is_coloured(float packed) {
    if (std::isnan(packed)) return false;
    const int colour = static_cast<int>(packed);
    const auto [least, most] = std::minmax({colour >> 16, (colour >> 8) & 255, colour & 255});
    return most - least > grey_tolerance;
}

}  // namespace

Result<Encoding> detect_encoding(const Raster& raster) {
    bool terrarium = true;
    bool terrain_rgb = true;
    std::int64_t coloured_lead = 0;
    // Where Terrarium's red steps up, its green wraps round, so the height hardly moves. In a tinted picture,
    // it would jump by 256 m.
    std::int64_t carries_lead = 0;
    std::vector<float> row(raster.columns);
    for (int z = 0; z < raster.rows; ++z) {
        ESKER_TRY(raster.read_row(z, row));
        float before = 0;
        for (const float packed : row) {
            if (packed == 0 || std::isnan(packed)) continue;
            const double fine = terrarium_metres(packed);
            const double coarse = terrain_rgb_metres(packed);
            terrarium = terrarium && fine >= deepest_trench && fine <= highest_summit;
            terrain_rgb = terrain_rgb && coarse >= lowest_land && coarse <= highest_summit;
            coloured_lead += is_coloured(packed) ? 1 : -1;
            if (before != 0 && red_of(before) != red_of(packed)) {
                carries_lead += std::abs(fine - terrarium_metres(before)) < 192 ? 1 : -1;
            }
            before = packed;
        }
        if (!terrarium && !terrain_rgb) return Encoding::grey;
    }
    if (coloured_lead <= 0) return Encoding::grey;
    if (terrain_rgb) return Encoding::terrain_rgb;
    return carries_lead >= 0 ? Encoding::terrarium : Encoding::grey;
}

void unpack_colours(Encoding encoding, std::span<float> values) {
    if (encoding == Encoding::grey) {
        for (float& value : values) value = std::isnan(value) ? value : static_cast<float>(red_of(value));
        return;
    }
    for (float& value : values) {
        const double metres =
            encoding == Encoding::terrarium ? terrarium_metres(value) : terrain_rgb_metres(value);
        value = value == 0 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(metres);
    }
}

bool has_colour(std::span<const float> packed) {
    return std::any_of(packed.begin(), packed.end(), is_coloured);
}

}  // namespace esker
