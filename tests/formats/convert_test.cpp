#include <cmath>

#include "height_files.hpp"

namespace esker::test {
namespace {

constexpr ImportSettings keep_voids{.voids = ImportSettings::Voids::holes};

TEST(Convert, FloatFormatsRoundTripExactly) {
    Values heights = hills(50, 50);
    const float awkward[] = {-0.0F, 1e-42F, -999999.94F, 1.0000001F, NAN};
    std::copy(std::begin(awkward), std::end(awkward), heights.begin() + 99);
    const TempFolder folder;
    const auto input = folder.write("in.r32", raw_bytes<float>(heights));
    for (const char* name : {"a.r32", "a.exr", "a.tif", "a.TIFF"}) {
        EXPECT_FALSE(must(convert_height_file(input, folder / name, keep_voids)).range);
        must(convert_height_file(folder / name, folder / "out.r32", keep_voids));
        EXPECT_TRUE(read_file(folder / "out.r32") == read_file(input)) << name;
    }
}

TEST(Convert, SixteenBitFormatsSpanTheHeights) {
    const TempFolder folder;
    const auto input = folder.write("in.r32", raw_bytes<float>({-10, 0, 20, 40}));
    for (const char* name : {"a.r16", "a.raw"}) {
        EXPECT_EQ(must(convert_height_file(input, folder / name)).range, (Range{-10, 40}));
        EXPECT_EQ(read_file(folder / name), raw_bytes<std::uint16_t>({0, 13107, 39321, 65535}));
    }
    must(convert_height_file(input, folder / "a.r16", {.range = Range{0, 100}}));
    EXPECT_EQ(read_file(folder / "a.r16"), raw_bytes<std::uint16_t>({0, 0, 13107, 26214}));
}

TEST(Convert, RangeScalesUnitFloatsAsImportDoes) {
    const TempFolder folder;
    const auto input = folder.write("in.r32", raw_bytes<float>({0, 0.2, 0.6, 1}));
    must(convert_height_file(input, folder / "a.png", {.range = Range{100, 600}}));
    EXPECT_LT(largest_difference(import_path(folder / "a.png").heights, {100, 200, 400, 600}), 0.004);
}

TEST(Convert, FilesRememberTheirMetresAndSpacing) {
    const Values ground = hills(30, 20);
    const TempFolder folder;
    const auto input = folder.write("in.tif", tiff_bytes({.columns = 30, .cell = {2.5, 2.5}}, ground));
    for (const char* name : {"a.png", "a.exr", "a.tif"}) {
        must(convert_height_file(input, folder / name));
        const Imported file = import_path(folder / name);
        EXPECT_EQ(file.shape.spacing, 2.5) << name;
        EXPECT_LT(largest_difference(file.heights, ground), 400.0 / 65535) << name;
        EXPECT_EQ(file.log, "") << name;
    }
}

TEST(Convert, IsSampleForSampleAndKeepsThePlace) {
    const Values ground = hills(30, 20);
    const TiffSpec spec{
        .columns = 30, .cell = {0.001, 0.001}, .corner = {7, 61}, .keys = {1024, 2, 2048, 4326}};
    const TempFolder folder;
    const auto input = folder.write("in.tif", tiff_bytes(spec, ground));
    must(convert_height_file(input, folder / "a.r32"));
    EXPECT_EQ(read_file(folder / "a.r32"), raw_bytes<float>(ground));
    must(convert_height_file(input, folder / "a.tif"));
    EXPECT_EQ(import_path(folder / "a.tif").heights, import_path(input).heights);
}

TEST(Convert, MayReplaceItsInput) {
    const TempFolder folder;
    const auto path = folder.write("a.r32", raw_bytes<float>({1, 2, 3, 4}));
    must(convert_height_file(path, path, {.flip = true}));
    EXPECT_EQ(read_file(path), raw_bytes<float>({3, 4, 1, 2}));
}

TEST(Convert, LeavesNothingAfterAFailure) {
    const TempFolder inputs;
    const TempFolder outputs;
    const auto good = inputs.write("good.r32", raw_bytes<float>(hills(200, 200)));
    const auto cut = inputs.write("cut.asc", "ncols 2\nnrows 2\ncellsize 1\n1 2 3");
    for (const char* name : {"a.r32", "a.r16", "a.png", "a.exr", "a.tif"}) {
        EXPECT_THAT(error_of(convert_height_file(cut, outputs / name)),
                    HasSubstr("cut.asc: the file is cut short"));
        const Progress until_nearly_done = [](double fraction) { return fraction < 0.7; };
        EXPECT_EQ(error_of(convert_height_file(good, outputs / name, {}, {}, until_nearly_done)),
                  "cancelled");
    }
    const auto holed = inputs.write("holed.r32", raw_bytes<float>({1, 2, 3, NAN}));
    EXPECT_THAT(error_of(convert_height_file(holed, outputs / "a.png", keep_voids)),
                HasSubstr("cannot mark holes"));
    EXPECT_THAT(error_of(convert_height_file(good, outputs / "a.jpg")), HasSubstr("those end in .r32"));
    EXPECT_THAT(error_of(convert_height_file(good, outputs / "absent/a.png")), HasSubstr("No such file"));
    EXPECT_TRUE(std::filesystem::is_empty(outputs.path()));
}

}  // namespace
}  // namespace esker::test
