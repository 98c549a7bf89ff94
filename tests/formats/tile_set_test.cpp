// Folders of tiles, against the same ground as one file.
#include <sys/resource.h>

#include <cmath>

#include "base/area.hpp"
#include "base/text.hpp"
#include "formats/tiles/tile_name.hpp"
#include "height_files.hpp"
#include "support/dice.hpp"

namespace esker::test {
namespace {

class TileSets : public testing::Test {
protected:
    static constexpr int width = 200;

    Values cut(const Area& area) const {
        return tabulate(int(area.columns), int(area.rows),
                        [&](int x, int z) { return ground[(area.z + z) * width + area.x + x]; });
    }

    std::string grey_png(const Area& area) const { return png_bytes({int(area.columns), 16}, cut(area)); }

    /// In UTM zone 18 unless told otherwise, with cells of 10 m.
    static TiffSpec utm(const Area& area, std::uint16_t epsg = 32618) {
        return {.columns = int(area.columns),
                .cell = {10, 10},
                .corner = {5e5 + 10.0 * double(area.x), 4e6 - 10.0 * double(area.z)},
                .keys = {1024, 1, 3072, epsg}};
    }

    std::string why_refused() const { return error_of(import_height_file(folder.path())); }

    TempFolder folder;
    Values ground = rounded(hills(width, width), 50);
    ImportSettings holes{.voids = ImportSettings::Voids::holes};
};

TEST(TileNames, GiveTheColumnAndTheRow) {
    const std::tuple<const char*, int, int, const char*> names[] = {
        {"land_x3_y12.png", 3, 12, "land_x*_y*.png"},
        {"Land2_X-3_Y-1_16bit.R16", -3, -1, "Land2_X*_Y*_16bit.R16"},
        {"land_y2_x5.exr", 5, 2, "land_y*_x*.exr"},
        {"map_r1c4.tif", 4, 1, "map_r*c*.tif"},
        {"v2_007_010.raw", 7, 10, "v2_*_*.raw"},
        {"Tile_-1_-2_Source.png", -1, -2, "Tile_*_*_Source.png"},
        {"index-0-1.png", 0, 1, "index-*-*.png"},
        {"13/4095/2724@2x.png", 4095, 2724, "13/*/*@2x.png"},
        {"land_0_1_16bit.png", 0, 1, "land_*_*_16bit.png"}};
    for (const auto& [name, x, y, series] : names) {
        const TileName parsed = parse_tile_name(name).value_or(TileName{});
        EXPECT_THAT(parsed.index, ElementsAre(x, y)) << name;
        EXPECT_EQ(parsed.series, series);
    }
    for (const char* name : {"preview.png", "splat_0.png", "a1b2.png", "a_99999999999_1.png"})
        EXPECT_FALSE(parse_tile_name(name)) << name;
}

TEST_F(TileSets, NamedTilesOfAnyConventionEqualTheWhole) {
    Dice dice;
    for (int round = 0; round < 48; ++round) {
        const TempFolder set;
        const int shared = round % 2;
        const bool northward = round / 2 % 2 == 1;
        const int style = round / 4 % 3;
        const int across = dice.whole(1, 4);
        const int down = dice.whole(2, 4);
        const int cells = dice.whole(16, 40);
        const int first = dice.whole(-2, 9);
        const Area whole{0, 0, across * cells + shared - dice.whole(0, 5),
                         down * cells + shared - dice.whole(0, 5)};
        for (int i = 0; i < across * down; ++i) {
            const int x = first + i % across;
            const int y = first + (northward ? down - 1 - i / across : i / across);
            const Area area =
                overlap(whole, {i % across * cells, i / across * cells, cells + shared, cells + shared});
            set.write(style == 0   ? concat("a_x", x, "_y", y, ".png")
                      : style == 1 ? concat("a_", x, "_", y, ".png")
                                   : concat("a_", y, "_", x, ".png"),
                      grey_png(area));
        }
        const Imported read = import_path(set.path());
        ASSERT_EQ(read.shape.columns, whole.columns) << round << read.log;
        ASSERT_TRUE(read.heights == cut(whole)) << round << read.log;
        EXPECT_THAT(read.log, Not(HasSubstr("disagree")));
    }
}

TEST_F(TileSets, LevelTilesOfAnOddSizeShareTheirEdges) {
    for (int i = 0; i < 8; ++i)
        folder.write(concat("sea_x", i % 4, "_y", i / 4, ".r16"),
                     raw_bytes<std::uint16_t>(Values(129 * 129, 7)));
    const Imported read = import_path(folder.path());
    EXPECT_EQ(read.shape.columns, 513);
    EXPECT_EQ(read.shape.rows, 257);
}

TEST_F(TileSets, UnitysTilesStartInTheSouth) {
    for (int i = 0; i < 4; ++i) {
        const Values tile = cut({i % 2 * 64, 64 - i / 2 * 64, 65, 65});
        folder.write(concat("t_0", i % 2, "_0", i / 2, ".raw"),
                     raw_bytes<std::uint16_t>(
                         tabulate(65, 65, [&](int x, int z) { return tile[(64 - z) * 65 + x]; })));
    }
    EXPECT_TRUE(import_path(folder.path(), {.flip = true}).heights == cut({0, 0, 129, 129}));
}

TEST_F(TileSets, ALevelTileTakesTheByteOrderOfTheOthers) {
    for (int z = 0; z < width; ++z) std::fill_n(&ground[z * width], 65, 300);
    for (int x = 0; x < 3; ++x)
        folder.write(concat("t_", x, "_0.r16"),
                     raw_bytes<std::uint16_t>(cut({x * 64, 0, 65, 65}), std::endian::big));
    EXPECT_TRUE(import_path(folder.path()).heights == cut({0, 0, 193, 65}));
}

TEST_F(TileSets, GeoTiffsOfMixedSizesAndTypesEqualTheWhole) {
    const Area areas[] = {{0, 0, 70, 200}, {64, 0, 136, 31}, {70, 31, 50, 169}, {119, 30, 81, 170}};
    for (const Area& area : areas) {
        TiffSpec spec = utm(area);
        if (area.z == 31) std::tie(spec.bits, spec.sample_format) = std::pair{16, 1};
        folder.write(concat(area.rows, ".tif"), tiff_bytes(spec, cut(area)));
    }
    TiffSpec shade = utm(areas[0]);
    std::tie(shade.bits, shade.sample_format) = std::pair{8, 1};
    folder.write("0shade.tif", tiff_bytes(shade, Values(70 * 200, 9)));
    for (const char* stray : {"notes.txt", "._31.tif", "31.tif.aux.xml", "thumbnail.jpg"})
        folder.write(stray, "stray");
    const TempFolder other;
    const auto one = other.write("one.tif", tiff_bytes(utm({0, 0, width, width}), ground));
    for (const std::size_t bytes : {std::size_t{1} << 28, std::size_t{1} << 16}) {
        EXPECT_EQ(must(import_height_file(folder.path(), {}, {.memory_bytes = bytes})).grid.hash(),
                  must(import_height_file(one)).grid.hash());
    }
    must(convert_height_file(folder.path(), other / "a.tif"));
    must(convert_height_file(one, other / "b.tif"));
    EXPECT_TRUE(read_file(other / "a.tif") == read_file(other / "b.tif"));
    EXPECT_EQ(must(import_height_file(folder / "31*.tif")).source.width, 136);
}

TEST_F(TileSets, SrtmTilesMeetAcrossTheDateLine) {
    ground = rounded(hills(width, width));
    folder.write("S17E179.hgt", raw_bytes<std::int16_t>(cut({0, 0, 61, 61}), std::endian::big));
    folder.write("S17W180.hgt", raw_bytes<std::int16_t>(cut({60, 0, 61, 61}), std::endian::big));
    folder.write("S18E179.hgt", raw_bytes<std::int16_t>(cut({0, 60, 61, 61}), std::endian::big));
    holes.spacing = 30;
    const Imported read = import_path(folder.path(), holes);
    ASSERT_EQ(read.heights.size(), 121U * 121);
    EXPECT_EQ(read.source.voids, 60 * 60);
    for (int i = 0; i < 121 * 121; ++i) {
        const bool missing = i % 121 > 60 && i / 121 > 60;
        ASSERT_EQ(read.holes[i], missing ? 1 : 0);
        ASSERT_TRUE(missing || read.heights[i] == ground[i / 121 * width + i % 121]);
    }
}

TEST_F(TileSets, WebMapTilesKnowTheirSpacing) {
    for (const int i : {0, 1, 2}) {
        Values colours;
        for (const float height : cut({i % 2 * 64, i / 2 * 64, 64, 64})) {
            const int packed = 100000 + int(height);
            colours.insert(colours.end(),
                           {float(packed >> 16), float(packed >> 8 & 255), float(packed & 255)});
        }
        folder.write(concat("10/", 7 + i % 2, "/", 511 + i / 2, ".png"), png_bytes({64, 8, 2}, colours));
        if (i == 0) folder.write("9/3/255.png", png_bytes({64, 8, 2}, colours));
    }
    for (const auto& path : {folder.path(), folder / "10"}) {
        const Imported read = import_path(path, holes);
        EXPECT_NEAR(read.shape.spacing, 40075016.686 / 1024 / 64, 1e-3);  // At the equator.
        EXPECT_EQ(read.source.voids, 64 * 64);
        EXPECT_FLOAT_EQ(read.at(100, 3), ground[3 * width + 100] / 10);
        EXPECT_FLOAT_EQ(read.at(3, 100), ground[100 * width + 3] / 10);
    }
}

TEST_F(TileSets, RealTerrariumTilesJoin) {
    const std::filesystem::path real = data_folder() / "terrain-rgb";
    if (!std::filesystem::exists(real)) GTEST_SKIP() << "no real tiles in " << real;
    const Imported both = import_path(real);
    ASSERT_EQ(both.shape.columns, 512);
    EXPECT_NEAR(both.shape.spacing, 40075016.686 / 8192 / 256 * std::cos(51.495 * std::acos(-1) / 180), 0.01);
    const Imported west = import_path(real / "13-4095-2724_terrarium.png");
    const Imported east = import_path(real / "13-4096-2724_terrarium.png");
    EXPECT_TRUE(both.heights ==
                tabulate(512, 256, [&](int x, int z) { return (x < 256 ? west : east).at(x % 256, z); }));
}

TEST_F(TileSets, HeightsAreToldFromTheMapsBesideThem) {
    for (const int x : {0, 1}) {
        folder.write(concat("land_x", x, "_y0.png"), grey_png({x * 32, 0, 32, 32}));
        folder.write(concat("grass_x", x, "_y0.png"), png_bytes({32}, Values(1024, 3)));
    }
    folder.write("photo_1_2.jpg", "broken");
    EXPECT_TRUE(import_path(folder.path()).heights == cut({0, 0, 64, 32}));
    for (const int x : {0, 1}) folder.write(concat("moon_x", x, "_y0.png"), grey_png({x * 32, 99, 32, 32}));
    EXPECT_THAT(why_refused(), HasSubstr("land_x*_y*.png and moon_x*_y*.png"));
    EXPECT_TRUE(import_path(folder / "moon_x*_y*.png").heights == cut({0, 99, 64, 32}));
}

TEST_F(TileSets, OverlapsThatDisagreeAreNamed) {
    folder.write("a.tif", tiff_bytes(utm({0, 0, 4, 4}), Values(16, 5)));
    folder.write("b.tif", tiff_bytes(utm({3, 0, 4, 4}), Values(16, 7.5)));
    const Imported read = import_path(folder.path());
    EXPECT_THAT(read.log, HasSubstr("a.tif and b.tif, by 2.5 m"));
    EXPECT_EQ(read.at(3, 0), 5);
    EXPECT_EQ(read.at(4, 0), 7.5);
}

TEST_F(TileSets, WhatDoesNotFitIsRefusedByName) {
    EXPECT_THAT(why_refused(), HasSubstr("no height files"));
    folder.write("a.tif", tiff_bytes(utm({0, 0, 4, 4}), Values(16)));
    const auto beside = [&](const TiffSpec& spec) {
        folder.write("b.tif", tiff_bytes(spec, Values(16)));
        return why_refused();
    };
    EXPECT_THAT(beside(utm({4, 0, 4, 4}, 32619)),
                HasSubstr("a.tif is in EPSG:32618 and b.tif in EPSG:32619"));
    EXPECT_THAT(beside(utm({40000, 40000, 4, 4})), HasSubstr("far apart"));
    TiffSpec spec = utm({4, 0, 4, 4});
    spec.corner[0] += 5;
    EXPECT_THAT(beside(spec), HasSubstr("b.tif lie 0.5 of a cell off"));
    spec.cell = {5, 5};
    EXPECT_THAT(beside(spec), HasSubstr("b.tif of 5 x 5"));
    folder.write("b.tif", "II*");
    EXPECT_THAT(why_refused(), HasSubstr("b.tif: "));

    folder.write("t_x0_y0.png", grey_png({0, 0, 8, 8}));
    const std::pair<std::string, const char*> neighbours[] = {
        {grey_png({8, 0, 8, 9}), "do not fit in one row"},
        {png_bytes({8}, Values(64)), "cannot be compared"},
        {grey_png({8, 0, 8, 8}).substr(0, 70), "t_x1_y0.png: "}};
    for (const auto& [bytes, why] : neighbours) {
        folder.write("t_x1_y0.png", bytes);
        EXPECT_THAT(error_of(import_height_file(folder / "*.png")), HasSubstr(why));
    }
}

TEST_F(TileSets, ManyTilesNeedFewOpenFiles) {
    for (int x = 0; x < 100; ++x) folder.write(concat("t_x", x, "_y0.png"), grey_png({2 * x, 0, 2, 8}));
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit few{32, limit.rlim_max};
    setrlimit(RLIMIT_NOFILE, &few);
    const Result<ImportedFile> read = import_height_file(folder.path());
    setrlimit(RLIMIT_NOFILE, &limit);
    EXPECT_EQ(must(read).source.width, 200);
}

}  // namespace
}  // namespace esker::test
