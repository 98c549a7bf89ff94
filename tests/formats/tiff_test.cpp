// TIFF, and how georeferenced cells become square metres.
#include <tiff.h>

#include "height_files.hpp"

namespace esker::test {
namespace {

const std::vector<std::uint16_t> wgs84{1024, 2, 2048, 4326};
const std::vector<std::uint16_t> web_mercator{1024, 1, 3072, 3857};

TEST(Tiff, ReadsEveryLayout) {
    const Values values = rounded(hills(37, 21), 0.25F);
    const Host host{.jobs = thread_pool(3)};
    for (const char* mode : {"wl", "wb", "wl8", "wb8"}) {
        for (const auto& [bits, format] : {std::pair{8, 1}, {16, 1}, {16, 2}, {32, 2}, {32, 3}, {64, 3}}) {
            // libtiff 4.5 writes the float predictor wrongly in the other byte order than the machine's.
            const bool native = (mode[1] == 'l') == (std::endian::native == std::endian::little);
            const int best = format == SAMPLEFORMAT_IEEEFP && native ? 3 : 2;
            for (const auto& [compression, predictor] :
                 {std::pair{COMPRESSION_NONE, 1}, {COMPRESSION_LZW, 2}, {COMPRESSION_ADOBE_DEFLATE, best}}) {
                for (const int tile : {0, 16, 64}) {
                    const TiffSpec spec{37, mode, bits, format, compression, predictor, tile};
                    EXPECT_EQ(import_bytes("a.tif", tiff_bytes(spec, values), {}, host).heights, values)
                        << mode << ", " << bits << " bits of format " << format << ", compression "
                        << compression << ", tiles of " << tile;
                }
            }
        }
    }
}

TEST(Tiff, ReadsAFileOfSeveralBands) {
    const Values values = tabulate(1100, 1000, [](int x, int z) { return x + 3 * z; });
    const std::string tiff = tiff_bytes({.columns = 1100, .tile_side = 256}, values);
    EXPECT_TRUE(import_bytes("a.tif", tiff, {}, {.jobs = thread_pool(3)}).heights == values);
}

TEST(GeoTiff, AppliesScaleOffsetAndFeet) {
    const TiffSpec scaled{.columns = 2,
                          .cell = {5, 5},
                          .metadata = R"(<GDALMetadata><Item sample="0" role="offset">-10</Item>)"
                                      R"(<Item sample="0" role="scale">0.5</Item></GDALMetadata>)"};
    EXPECT_THAT(import_bytes("a.tif", tiff_bytes(scaled, {0, 100})).heights, ElementsAre(-10, 40));
    const TiffSpec in_feet{.columns = 2, .cell = {10, 10}, .keys = {1024, 1, 3076, 9002, 4099, 9002}};
    const Imported feet = import_bytes("a.tif", tiff_bytes(in_feet, {0, 1000}));
    EXPECT_THAT(feet.heights, ElementsAre(0, 304.8F));
    EXPECT_DOUBLE_EQ(feet.shape.spacing, 3.048);
}

TEST(GeoTiff, IgnoresTheScaleOfAnotherBand) {
    const TiffSpec spec{
        .columns = 2,
        .cell = {5, 5},
        .metadata = R"(<GDALMetadata><Item sample="1" role="scale">0.5</Item></GDALMetadata>)"};
    EXPECT_THAT(import_bytes("a.tif", tiff_bytes(spec, {0, 100})).heights, ElementsAre(0, 100));
}

TEST(GeoTiff, ConvertsRareUnitsOrWarns) {
    const TiffSpec spec{.columns = 2, .cell = {10, 10}, .keys = {1024, 1, 3076, 9098, 4099, 1033}};
    const Imported imported = import_bytes("a.tif", tiff_bytes(spec, {0, 1000}));
    EXPECT_THAT(imported.heights, ElementsAre(0, 10));
    EXPECT_THAT(imported.log, HasSubstr("warning: "));
    EXPECT_THAT(imported.log, HasSubstr("its map has the unknown code 9098"));
}

TEST(GeoTiff, RowsThatRunNorthwardAreTurned) {
    const std::string tiff = tiff_bytes({.columns = 2, .cell = {5, -5}, .corner = {0, 0}}, {1, 2, 3, 4});
    EXPECT_THAT(import_bytes("a.tif", tiff).heights, ElementsAre(3, 4, 1, 2));
}

TEST(SquareCells, DegreesBecomeGroundMetres) {
    // The length of 0.1 degrees eastward and northward on WGS 84, from PROJ.
    const double cases[][3] = {
        {0, 11131.9, 11057.4}, {45, 7884.7, 11113.2}, {-60, 5580.0, 11141.2}, {75, 2890.2, 11161.8}};
    const Values plane = tabulate(101, 101, [](int x, int z) { return 3 * x + 7 * z; });
    for (const auto& [latitude, width, height] : cases) {
        SCOPED_TRACE(latitude);
        const TiffSpec spec{
            .columns = 101, .cell = {0.001, 0.001}, .corner = {10, latitude + 0.0505}, .keys = wgs84};
        const Imported file = import_bytes("a.tif", tiff_bytes(spec, plane));
        const Grid::Shape& shape = file.shape;
        EXPECT_NEAR(shape.spacing, std::min(width, height) / 100, 0.001);
        EXPECT_NEAR((shape.columns - 1) * shape.spacing, width, shape.spacing / 2);
        EXPECT_NEAR((shape.rows - 1) * shape.spacing, height, shape.spacing / 2);
        const Values same_plane = tabulate(shape.columns, shape.rows, [&](int x, int z) {
            return 300.0 * x / (shape.columns - 1) + 700.0 * z / (shape.rows - 1);
        });
        EXPECT_LT(largest_difference(file.heights, same_plane), 0.001);
        EXPECT_THAT(file.log, HasSubstr("in degrees"));
    }
}

TEST(SquareCells, WebMercatorShrinksWithLatitudeAndKeepsItsSamples) {
    const Values ground = hills(11, 11);
    const TiffSpec spec{.columns = 11, .cell = {10, 10}, .corner = {0, 8399738 + 55}, .keys = web_mercator};
    const Imported file = import_bytes("a.tif", tiff_bytes(spec, ground));
    EXPECT_NEAR(file.shape.spacing, 5.008, 0.01);  // At 60 degrees, PROJ gives 5.013 east and 5.004 north.
    EXPECT_EQ(file.heights, ground);
}

TEST(SquareCells, MakeNoNewPeaksAndKeepHolesInPlace) {
    const Values step = tabulate(6, 6, [](int x, int z) {
        return x == 4 && z == 1 ? -32768 : x < 2 ? 0 : 100;
    });
    const std::string tiff = tiff_bytes({.columns = 6, .cell = {30, 10}}, step);
    const Imported file = import_bytes("a.tif", tiff, {.voids = ImportSettings::Voids::holes});
    EXPECT_EQ(file.range, (Range{0, 100}));
    EXPECT_EQ(file.holes, tabulate(16, 6, [](int x, int z) { return z == 1 && x >= 11 && x <= 13; }));
}

TEST(SquareCells, WarnOfManyLatitudesAndYieldToASpacing) {
    TiffSpec spec{.columns = 30, .cell = {0.5, 0.5}, .corner = {0, 65}, .keys = wgs84};
    const Values ground = hills(30, 30);
    EXPECT_THAT(import_bytes("a.tif", tiff_bytes(spec, ground)).log, HasSubstr("spans so much latitude"));
    spec.corner = {0, 4000};
    EXPECT_THAT(refusal("a.tif", tiff_bytes(spec, ground)), HasSubstr("not on the globe"));
    const Imported given = import_bytes("a.tif", tiff_bytes(spec, ground), {.spacing = 2});
    EXPECT_EQ(given.shape.spacing, 2);
    EXPECT_EQ(given.heights, ground);
}

}  // namespace
}  // namespace esker::test
