// What all formats share on the way in: voids, the memory budget and progress.
#include <algorithm>
#include <cmath>

#include "height_files.hpp"

namespace esker::test {
namespace {

Values flat_around(float centre) {
    return {100, 100, 100, 100, centre, 100, 100, 100, 100};
}

TEST(Voids, AreFilledOrBecomeHoles) {
    const std::pair<std::string, std::string> files[] = {
        {"tagged.tif",
         tiff_bytes({.columns = 3, .bits = 16, .sample_format = 2, .nodata = "-32768"}, flat_around(-32768))},
        {"other-tag.tif", tiff_bytes({.columns = 3, .nodata = "-9999.9"}, flat_around(-9999.9F))},
        {"untagged.tif", tiff_bytes({3}, flat_around(-32768))},
        {"nan.tif", tiff_bytes({3}, flat_around(NAN))},
        {"nan.r32", raw_bytes<float>(flat_around(NAN))},
        {"infinite.r32", raw_bytes<float>(flat_around(-INFINITY))},
        {"untagged.r32", raw_bytes<float>(flat_around(-32768))},
        {"untagged.asc", "ncols 3\nnrows 3\ncellsize 1\n100 100 100\n100 -32768 100\n100 100 100\n"}};
    for (const auto& [name, bytes] : files) {
        SCOPED_TRACE(name);
        const Imported filled = import_bytes(name, bytes);
        EXPECT_EQ(filled.source.range, (Range{100, 100}));
        EXPECT_EQ(filled.source.voids, 1);
        EXPECT_EQ(filled.heights, flat_around(100));
        EXPECT_FALSE(filled.shape.has_voids);
        EXPECT_THAT(filled.log, HasSubstr("1 void: filled"));
        const Imported holed = import_bytes(name, bytes, {.voids = ImportSettings::Voids::holes});
        EXPECT_THAT(holed.holes, ElementsAre(0, 0, 0, 0, 1, 0, 0, 0, 0));
        EXPECT_EQ(holed.range, (Range{100, 100}));
    }
}

TEST(Voids, OtherMarkersAreSuspectedAndCanBeNamed) {
    const std::string tiff = tiff_bytes({3}, flat_around(-9999));
    EXPECT_THAT(import_bytes("a.tif", tiff).log, HasSubstr("give --nodata -9999"));
    EXPECT_THAT(import_bytes("a.tif", tiff, {.nodata = -9999}).heights, Each(100));
    EXPECT_THAT(refusal("a.tif", tiff_bytes({3}, flat_around(-1e20F))), HasSubstr("give --nodata -1e+20"));
    EXPECT_THAT(refusal("a.tif", tiff_bytes({2}, {NAN, NAN})), HasSubstr("all 2 samples are voids"));
}

TEST(Voids, AWideOneInASlopeIsFilledWithThatSlope) {
    const auto slope = [](int x, int z) { return 0.5 * x + 0.25 * z; };
    const Values holed = tabulate(201, 401, [&](int x, int z) {
        return std::hypot(x - 100, (z - 200) / 2.0) < 80 ? NAN : slope(x, z);
    });
    const Imported file = import_bytes("a.tif", tiff_bytes({201}, holed));
    EXPECT_LT(largest_difference(file.heights, tabulate(201, 401, slope)), 1.1);  // 1% of the rise across it.
}

TEST(Voids, OneKnownSampleFillsEverything) {
    for (const auto& [columns, rows] : {std::pair{1, 300}, {300, 1}, {37, 131}}) {
        Values values(columns * rows, NAN);
        values.back() = 42;
        EXPECT_THAT(import_bytes("a.tif", tiff_bytes({columns}, values)).heights, Each(42));
    }
}

TEST(Import, TheMemoryBudgetChangesNothing) {
    Values ground = rounded(hills(70, 300));
    for (const bool with_voids : {false, true}) {
        if (with_voids) std::fill_n(ground.begin() + 8000, 2000, NAN);
        const std::string tiff = tiff_bytes({.columns = 70, .cell = {10, 13}}, ground);
        const ImportSettings settings{.voids = ImportSettings::Voids::holes, .smooth = with_voids};
        const Imported in_memory = import_bytes("a.tif", tiff, settings);
        const Imported on_disk = import_bytes("a.tif", tiff, settings, {.memory_bytes = 1000});
        EXPECT_TRUE(in_memory.heights == on_disk.heights);
        EXPECT_TRUE(in_memory.holes == on_disk.holes);
    }
}

TEST(Import, ProgressRisesToOneAndCanCancelAtEveryStep) {
    Values ground = hills(20, 300);
    std::fill_n(ground.begin() + 3000, 400, NAN);
    const TempFolder folder;
    const auto path = folder.write("a.tif", tiff_bytes({20}, ground));
    std::vector<double> heard;
    must(import_height_file(path, {}, {}, [&](double fraction) {
        heard.push_back(fraction);
        return true;
    }));
    EXPECT_TRUE(std::is_sorted(heard.begin(), heard.end()));
    EXPECT_EQ(heard.back(), 1);
    for (std::size_t allowed = 0; allowed < heard.size(); ++allowed) {
        std::size_t calls = 0;
        const auto result = import_height_file(path, {}, {}, [&](double) { return calls++ < allowed; });
        ASSERT_FALSE(result.ok());
        EXPECT_EQ(result.error().kind, Error::Kind::cancelled);
    }
}

}  // namespace
}  // namespace esker::test
