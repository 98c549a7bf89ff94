// Files without a header.
#include "height_files.hpp"

namespace esker::test {
namespace {

using ByteOrder = ImportSettings::ByteOrder;

TEST(Raw, TakesTheByteOrderGiven) {
    const std::string bytes{"\x01\x00\x00\x01\xFF\x00\x00\xFF", 8};
    EXPECT_THAT(import_bytes("a.raw", bytes, {.byte_order = ByteOrder::little}).heights,
                ElementsAre(1, 256, 255, 65280));
    EXPECT_THAT(import_bytes("a.raw", bytes, {.byte_order = ByteOrder::big}).heights,
                ElementsAre(256, 1, 65280, 255));
    EXPECT_EQ(import_bytes("a.raw", bytes).source.byte_order, "little");
    EXPECT_THAT(refusal("a.raw", bytes.substr(0, 7)), HasSubstr("7 bytes"));
}

TEST(Raw, WorksOutAndReportsTheTypeAndByteOrder) {
    const Values ground = hills(64, 64);
    const Values levels = rounded(ground, 20);
    for (const auto& [order, name] : {std::pair{std::endian::little, "little"}, {std::endian::big, "big"}}) {
        const Imported words = import_bytes("a.raw", raw_bytes<std::uint16_t>(levels, order));
        EXPECT_EQ(words.heights, levels);
        EXPECT_EQ(words.source.byte_order, name);
        EXPECT_THAT(words.log, HasSubstr(std::string{"64 x 64 uint16 samples, "} + name + "-endian"));
        EXPECT_EQ(import_bytes("a.r32", raw_bytes<float>(ground, order)).heights, ground);
        EXPECT_EQ(import_bytes("a.raw", raw_bytes<float>(ground, order)).heights, ground);
    }
    const Values grey = rounded(ground, 0.25F);
    EXPECT_EQ(import_bytes("a.raw", raw_bytes<std::uint8_t>(grey)).heights, grey);
}

TEST(Raw, FindsAWidthAtWhichRowsLineUp) {
    for (const auto& [columns, rows] : {std::pair{90, 50}, {47, 120}, {100, 64}}) {
        const Imported file = import_bytes("a.r32", raw_bytes<float>(hills(columns, rows)));
        EXPECT_EQ(file.shape.columns, columns);
        EXPECT_THAT(file.log, HasSubstr("is not square"));
    }
}

TEST(Raw, RefusesAWidthThatDoesNotFit) {
    const std::string bytes = raw_bytes<float>({1, 2, 3, 4, 5, 6});
    EXPECT_THAT(refusal("a.r32", bytes), HasSubstr("--width"));
    EXPECT_THAT(refusal("a.r32", bytes, {.width = 4}), HasSubstr("whole rows of 4"));
}

TEST(Raw, HalfOfASquareIsNotTakenForBytes) {
    const std::string bytes = raw_bytes<std::uint16_t>(rounded(hills(65, 65), 20));
    EXPECT_THAT(refusal("a.raw", bytes.substr(0, 65 * 65)), HasSubstr("cut short"));
}

TEST(Raw, WarnsOfAPartThatHappensToBeSquare) {
    const std::string bytes = raw_bytes<float>(hills(1013, 4));
    EXPECT_THAT(import_bytes("a.r32", bytes.substr(0, 4 * 53 * 53)).log, HasSubstr("cut short"));
}

TEST(Orientation, TheFirstRowIsNorthUnlessFlipped) {
    const Values values{1, 2, 3, 4, 5, 6};
    const std::pair<std::string, std::string> files[] = {
        {"a.png", png_bytes({3}, values)},
        {"a.bmp", picture_bytes(".bmp", 3, values)},
        {"a.tif", tiff_bytes({3}, values)},
        {"a.exr", converted_bytes(".exr", 3, values)},
        {"a.raw", raw_bytes<std::uint16_t>(values)},
        {"a.asc", "ncols 3\nnrows 2\ncellsize 1\n1 2 3\n4 5 6\n"}};
    for (const auto& [name, bytes] : files) {
        const Imported file = import_bytes(name, bytes, {.width = 3});
        EXPECT_EQ(file.shape.rows, 2) << name;
        EXPECT_EQ(file.heights, values) << name;
        EXPECT_THAT(import_bytes(name, bytes, {.width = 3, .flip = true}).heights,
                    ElementsAre(4, 5, 6, 1, 2, 3))
            << name;
    }
}

TEST(Hgt, IsSignedBigEndianAndPlacedByItsName) {
    Values metres = tabulate(121, 121, [](int x, int z) { return x - 2 * z; });
    metres[500] = -32768;
    const std::string bytes = raw_bytes<std::int16_t>(metres, std::endian::big);
    const Imported north = import_bytes("N44W072.hgt", bytes);
    EXPECT_EQ(north.source.range, (Range{-240, 120}));
    EXPECT_EQ(north.source.voids, 1);
    EXPECT_NEAR(north.shape.spacing * 120, 79530, 1);  // A degree of longitude at 44.5 degrees, from PROJ.
    EXPECT_EQ(import_bytes("s45e170.SRTMGL3.hgt", bytes).shape.rows, north.shape.rows);
    EXPECT_THAT(import_bytes("tile.hgt", bytes).log, HasSubstr("its name gives no place"));
}

}  // namespace
}  // namespace esker::test
