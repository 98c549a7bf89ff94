// Height files made in memory, and what comes of importing them.
#pragma once

#include <bit>
#include <map>
#include <vector>

#include "esker/formats.hpp"
#include "formats/bytes.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Values = std::vector<float>;

struct Imported {
    SourceInfo source;
    Grid::Shape shape;
    Range range;
    Values heights;
    Values holes;     ///< 1 for a hole; empty if there are none.
    std::string log;  ///< A line for each message, starting with "note: " or "warning: ".

    float at(int x, int z) const { return heights.at(z * shape.columns + x); }
};

/// An error fails the test.
Imported import_path(const std::filesystem::path& path, const ImportSettings& settings = {}, Host host = {});
Imported import_bytes(const std::string& name, const std::string& bytes, const ImportSettings& settings = {},
                      const Host& host = {});
/// Why the file is refused. Fails the test if a library prints anything.
std::string refusal(const std::string& name, const std::string& bytes, const ImportSettings& settings = {});

Values tabulate(int columns, int rows, const std::function<double(int x, int z)>& value);
/// Rolling ground from 100 to 900 m, with no symmetry.
Values hills(int columns, int rows);
Values rounded(Values values, float factor = 1);
float largest_difference(const Values& a, const Values& b);

template <class T>
std::string raw_bytes(const Values& values, std::endian order = std::endian::little) {
    std::string bytes;
    for (const float value : values) append_number(bytes, static_cast<T>(value), order);
    return bytes;
}

struct PngSpec {
    int columns = 0;
    int bits = 8;
    int colour_type =
        0;  ///< 0 grey, 2 RGB, 3 palette, 4 grey and alpha, 6 RGBA. Entry i has a red of 255 - i.
    bool interlaced = false;
};

/// Written by libpng, with a gamma that readers must ignore. `samples` holds every channel.
std::string png_bytes(const PngSpec& spec, const Values& samples);

struct TiffSpec {
    int columns = 0;
    const char* mode = "wl";  ///< libtiff's: l or b for the byte order, and 8 for BigTIFF.
    int bits = 32;
    int sample_format = 3;  ///< 1 unsigned, 2 signed, 3 float.
    int compression = 1;
    int predictor = 1;
    int tile_side = 0;                ///< 0 for strips.
    std::vector<double> cell;         ///< Width and height.
    std::vector<double> corner;       ///< West and north.
    std::vector<std::uint16_t> keys;  ///< Each GeoTIFF key, then its value.
    std::string nodata;
    std::string metadata;
};

/// Written by libtiff.
std::string tiff_bytes(const TiffSpec& spec, const Values& samples);

/// A grey JPEG, BMP, TGA or HDR from stb_image_write, by extension.
std::string picture_bytes(const std::string& extension, int columns, const Values& samples);

/// Files of a few pixels, by name, in formats that no library here writes.
std::map<std::string, std::string> tiny_pictures();

/// What Esker writes for these heights, by extension.
std::string converted_bytes(const std::string& extension, int columns, const Values& heights);

}  // namespace esker::test
