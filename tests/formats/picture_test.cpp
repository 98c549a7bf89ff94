// PNG, JPEG, the formats of stb_image, and heights held in colours.
#include <cmath>
#include <set>

#include "height_files.hpp"

namespace esker::test {
namespace {

using Encoding = ImportSettings::Encoding;

TEST(Png, ReadsEveryDepthAndColourTypeWithoutGamma) {
    struct Type {
        int colour_type;
        int channels;
        std::vector<int> depths;
    };
    const Type types[] = {
        {0, 1, {1, 2, 4, 8, 16}}, {2, 3, {8, 16}}, {3, 1, {1, 2, 4, 8}}, {4, 2, {8, 16}}, {6, 4, {8, 16}}};
    for (const Type& type : types) {
        for (const int bits : type.depths) {
            for (const int columns : {1, 3, 21}) {  // In a narrow picture, some passes are empty.
                const auto sample = [&](int i, int z) { return (i * 4099 + z * 773) % (1 << bits); };
                const Values samples = tabulate(columns * type.channels, 11, sample);
                const Values expected = tabulate(columns, 11, [&](int x, int z) {
                    return type.colour_type == 3 ? 255 - sample(x, z) : sample(x * type.channels, z);
                });
                for (const bool interlaced : {false, true}) {
                    const std::string png = png_bytes({columns, bits, type.colour_type, interlaced}, samples);
                    EXPECT_EQ(import_bytes("a.png", png).heights, expected)
                        << "type " << type.colour_type << ", " << bits << " bits, interlaced " << interlaced;
                }
            }
        }
    }
}

TEST(Png, RangeGivesTheMetresOfZeroAndFullScale) {
    const ImportSettings settings{.range = Range{-100, 410}};
    EXPECT_THAT(import_bytes("a.png", png_bytes({3}, {0, 51, 255}), settings).heights,
                ElementsAre(-100, 2, 410));
    const Imported deep = import_bytes("a.png", png_bytes({3, 16}, {13107, 65535, 20000}), settings);
    EXPECT_THAT(deep.heights, ElementsAre(2, 410, testing::FloatNear(55.642F, 0.001F)));
    EXPECT_EQ(deep.source.range, (Range{13107, 65535}));
    EXPECT_EQ(deep.log, "");
    EXPECT_THAT(import_bytes("a.png", png_bytes({2, 16}, {1, 2})).log, HasSubstr("--range"));
}

TEST(Png, IsKnownByItsContent) {
    EXPECT_EQ(import_bytes("a.jpg", png_bytes({2}, {1, 2})).source.format, "PNG");
    EXPECT_TRUE(is_height_file("A.PNG"));
    EXPECT_FALSE(is_height_file("world.toml"));
}

TEST(Pictures, ReadNorthernRowFirst) {
    const Values grey = rounded(hills(40, 24), 0.25F);
    for (const auto& [extension, tolerance] : {std::pair{".bmp", 0}, {".tga", 0}, {".hdr", 0}, {".jpg", 2}}) {
        const Imported file = import_bytes(std::string{"a"} + extension, picture_bytes(extension, 40, grey));
        EXPECT_LE(largest_difference(file.heights, grey), tolerance) << extension;
    }
}

TEST(Pictures, GifPicAndPsd) {
    const auto files = tiny_pictures();
    EXPECT_THAT(import_bytes("a.gif", files.at("a.gif")).heights, ElementsAre(7, 9));
    EXPECT_THAT(import_bytes("a.pic", files.at("a.pic")).heights, ElementsAre(7, 7, 9));
    EXPECT_THAT(import_bytes("a.psd", files.at("rgb.psd")).heights, ElementsAre(7, 9));
    EXPECT_THAT(import_bytes("a.psd", files.at("packed.psd")).heights, ElementsAre(300, 40000, 514, 514));
}

TEST(Pictures, PgmHonoursItsMaximum) {
    const std::string pgm =
        "P5\n# heights\n2 1\n1000\n" + raw_bytes<std::uint16_t>({250, 1000}, std::endian::big);
    EXPECT_THAT(import_bytes("a.pgm", pgm, {.range = Range{0, 8}}).heights, ElementsAre(2, 8));
}

std::string colour_png(int columns, const Values& codes) {
    Values channels;
    for (const float code : codes) {
        for (const int shift : {16, 8, 0}) channels.push_back((static_cast<int>(code) >> shift) & 255);
    }
    return png_bytes({columns, 8, 2}, channels);
}

TEST(ColourEncodings, AreDetected) {
    const Values ground = hills(32, 32);
    Values terrain_rgb;
    Values terrarium;
    for (const float metres : ground) {
        terrain_rgb.push_back(std::round((metres + 10000.0) * 10));
        terrarium.push_back(std::round((metres + 32768.0) * 256));
    }
    const Imported coarse = import_bytes("a.png", colour_png(32, terrain_rgb));
    EXPECT_LT(largest_difference(coarse.heights, ground), 0.051);
    EXPECT_THAT(coarse.log, AllOf(HasSubstr("Terrain-RGB"), Not(HasSubstr("warning"))));
    const Imported fine = import_bytes("a.png", colour_png(32, terrarium));
    EXPECT_LT(largest_difference(fine.heights, ground), 0.0021);
    EXPECT_EQ(fine.source.sample_type, "terrarium");
}

TEST(ColourEncodings, CanBeNamed) {
    const std::string png = colour_png(2, {0x0186A0, 0x808080});
    EXPECT_EQ(import_bytes("a.png", png, {.encoding = Encoding::terrarium}).at(1, 0), 128.5);
    EXPECT_EQ(import_bytes("a.png", png, {.encoding = Encoding::terrain_rgb}).at(0, 0), 0);
    EXPECT_THAT(import_bytes("a.png", png, {.encoding = Encoding::grey}).heights, ElementsAre(1, 128));
    EXPECT_THAT(refusal("a.png", png_bytes({1}, {1}), {.encoding = Encoding::terrarium}),
                HasSubstr("8-bit RGB"));
}

TEST(ColourEncodings, NearlyGreyIsGrey) {
    EXPECT_THAT(import_bytes("a.png", colour_png(2, {0x808180, 0x828283})).heights, ElementsAre(128, 130));
}

TEST(Precision, ARampOfAllSixteenBitValuesSurvives) {
    const Values ramp = tabulate(256, 256, [](int x, int z) { return 256 * z + x; });
    const std::string raw = raw_bytes<std::uint16_t>(ramp);
    const ImportSettings settings{.range = Range{-12.5, 3000}};
    const TempFolder folder;
    for (const auto& path : {folder.write("a.png", png_bytes({256, 16}, ramp)), folder.write("a.raw", raw)}) {
        const Values heights = import_path(path, settings).heights;
        EXPECT_EQ(std::set(heights.begin(), heights.end()).size(), 65536U);
        for (const char* middle : {"b.png", "b.r32", "b.exr", "b.tif"}) {
            must(convert_height_file(path, folder / middle, settings));
            must(convert_height_file(folder / middle, folder / "c.r16"));
            EXPECT_TRUE(read_file(folder / "c.r16") == raw) << path << " through " << middle;
        }
    }
}

TEST(Terraces, EightBitInputWarnsOfItsStep) {
    const ImportSettings settings{.range = Range{0, 510}};
    const auto warning = AllOf(HasSubstr("warning"), HasSubstr("8-bit"), HasSubstr("steps of 2 m"));
    EXPECT_THAT(import_bytes("a.png", png_bytes({3}, {0, 1, 2}), settings).log, warning);
    EXPECT_THAT(import_bytes("a.png", png_bytes({3, 16}, {0, 257, 514}), settings).log, warning);
}

TEST(Terraces, SmoothingRestoresASlopeAndKeepsACliff) {
    const Values truth =
        tabulate(120, 300, [](int x, int z) { return 0.06 * z + 0.02 * x + (x < 100 ? 0 : 100); });
    const Imported smooth = import_bytes("a.png", png_bytes({120}, rounded(truth)), {.smooth = true});
    EXPECT_THAT(smooth.log, Not(HasSubstr("terraces")));
    EXPECT_LE(largest_difference(smooth.heights, rounded(truth)), 0.5);
    for (int z = 40; z < 260; ++z) EXPECT_NEAR(smooth.at(45, z), truth[z * 120 + 45], 0.05) << z;
}

TEST(Masks, AreGreyFromZeroToOneWithoutWarnings) {
    const ImportSettings mask{.mask = true};
    const Imported bytes = import_bytes("a.png", png_bytes({3}, {0, 51, 255}), mask);
    EXPECT_THAT(bytes.heights, ElementsAre(0, 0.2F, 1));
    EXPECT_EQ(bytes.log, "");
    EXPECT_THAT(import_bytes("a.png", png_bytes({2, 1}, {0, 1}), mask).heights, ElementsAre(0, 1));
    EXPECT_THAT(import_bytes("a.png", converted_bytes(".png", 2, {50, 900}), mask).heights,
                ElementsAre(0, 1));
    EXPECT_THAT(import_bytes("a.tif", tiff_bytes({3}, {-1, 0.5, 7}), mask).heights, ElementsAre(0, 0.5, 1));
}

TEST(Masks, AreOffAtVoids) {
    const std::string tiff =
        tiff_bytes({.columns = 3, .bits = 8, .sample_format = 1, .nodata = "0"}, {255, 0, 255});
    EXPECT_THAT(import_bytes("a.tif", tiff, {.mask = true}).heights, ElementsAre(1, 0, 1));
}

}  // namespace
}  // namespace esker::test
