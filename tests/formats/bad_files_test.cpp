// Wrong, truncated, damaged and absurd files.
#include <zlib.h>

#include <cmath>
#include <map>

#include "height_files.hpp"

namespace esker::test {
namespace {

using namespace std::string_literals;

/// One small file of each format that has a header, by name.
std::map<std::string, std::string> small_files() {
    const Values grey = rounded(hills(9, 8), 0.25F);
    std::map<std::string, std::string> files{
        {"a.png", png_bytes({9, 16}, grey)},
        {"interlaced.png", png_bytes({9, 8, 0, true}, grey)},
        {"a.tif",
         tiff_bytes({.columns = 9, .bits = 16, .sample_format = 2, .cell = {2, 2}, .nodata = "-1"}, grey)},
        {"tiled.tif", tiff_bytes({.columns = 9, .mode = "wb8", .compression = 8, .tile_side = 16}, grey)},
        {"a.exr", converted_bytes(".exr", 9, grey)},
        {"a.pgm", "P5 9 8 255\n" + raw_bytes<std::uint8_t>(grey)},
        {"a.ppm", "P6 2 2 65535\n" + std::string(24, 'a')},
        {"a.asc", "ncols 3\nnrows 2\ncellsize 1\n1 2 3\n4 5 6"}};
    for (const char* extension : {".jpg", ".bmp", ".tga", ".hdr"}) {
        files["a"s + extension] = picture_bytes(extension, 9, grey);
    }
    files.merge(tiny_pictures());
    return files;
}

TEST(BadFiles, EveryTruncationIsRefusedOrLosesNothing) {
    const TempFolder folder;
    testing::internal::CaptureStderr();
    for (const auto& [name, bytes] : small_files()) {
        const auto path = folder.write(name, bytes);
        const Values whole = import_path(path).heights;
        for (std::size_t size = bytes.size(); size-- > 0;) {
            std::filesystem::resize_file(path, size);
            const auto result = import_height_file(path);
            if (result) {  // Only padding, or the link to a next image, was cut.
                EXPECT_GE(size + 8, bytes.size()) << name;
                EXPECT_EQ(import_path(path).heights, whole) << name;
            } else {
                EXPECT_THAT(error_of(result),
                            HasSubstr(name + (size > 30 ? ": the file is cut short" : ": ")))
                    << size;
            }
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(BadFiles, ATruncatedFileWithoutAHeaderIsRefusedUnlessItIsASmallerGrid) {
    const Values ground = rounded(hills(11, 11));
    const TempFolder folder;
    const auto accepted_sizes = [&](const std::string& name, const std::string& bytes,
                                    const ImportSettings& settings) {
        const auto path = folder.write(name, bytes);
        std::vector<std::size_t> sizes;
        for (std::size_t size = bytes.size(); size-- > 0;) {
            std::filesystem::resize_file(path, size);
            if (const auto result = import_height_file(path, settings))
                sizes.push_back(size);
            else
                EXPECT_THAT(error_of(result), testing::ContainsRegex(name + ": .*(cut short|empty|limits)"));
        }
        return sizes;
    };
    // Squares whose cells are whole seconds of arc.
    EXPECT_THAT(accepted_sizes("N44W072.hgt", raw_bytes<std::int16_t>(ground, std::endian::big), {}),
                ElementsAre(200, 162, 98, 72, 50, 32, 18, 8));
    for (const std::size_t size : accepted_sizes("a.r32", raw_bytes<float>(ground), {.width = 11}))
        EXPECT_EQ(size % 44, 0);
    for (const std::size_t size : accepted_sizes("a.r16", raw_bytes<std::uint16_t>(ground), {}))
        EXPECT_EQ(std::fmod(std::sqrt(size / 2.0), 1), 0) << size;
}

TEST(BadFiles, DamageNeitherCrashesNorPrints) {
    const TempFolder folder;
    testing::internal::CaptureStderr();
    for (const auto& [name, bytes] : small_files()) {
        const auto path = folder.write(name, bytes);
        std::fstream file{path, std::ios::in | std::ios::out | std::ios::binary};
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            file.seekp(at).put(bytes[at] ^ (at % 2 == 0 ? 0x81 : 0x06)).flush();
            if (const auto result = import_height_file(path); !result) {
                EXPECT_EQ(result.error().kind, Error::Kind::bad_input) << name << " at " << at;
            }
            file.seekp(at).put(bytes[at]);
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(BadFiles, APngWithAWrongChecksumIsRefused) {
    std::string png = small_files()["a.png"];
    png[png.size() - 14] ^= 1;
    EXPECT_THAT(refusal("a.png", png), HasSubstr("CRC"));
}

TEST(BadFiles, APngWhoseRangeIsDamagedIsRefused) {
    std::string png = converted_bytes(".png", 2, {100, 900});
    png[png.find("esker:range") + 12] = '2';
    EXPECT_THAT(refusal("a.png", png), HasSubstr("CRC"));
}

TEST(BadFiles, ADamagedJpegInATiffIsRefused) {
    const std::string tiff =
        tiff_bytes({.columns = 32, .bits = 8, .sample_format = 1, .compression = 7, .tile_side = 32},
                   rounded(hills(32, 32), 0.25F));
    EXPECT_EQ(import_bytes("a.tif", tiff).shape.rows, 32);
    std::string ended_early = tiff;
    ended_early.replace(tiff.find("\xFF\xDA") + 20, 2, "\xFF\xD9");
    EXPECT_THAT(refusal("a.tif", ended_early), HasSubstr("premature end"));
    std::string too_low = tiff;
    store<std::uint16_t>(&too_low[tiff.find("\xFF\xC0") + 5], 8, std::endian::big);
    EXPECT_THAT(refusal("a.tif", too_low), HasSubstr("Improper JPEG"));
}

/// A small file whose header says that it is `side` samples square.
std::string claiming(const std::string& name, std::uint32_t side) {
    constexpr std::endian little = std::endian::little;
    constexpr std::endian big = std::endian::big;
    const std::string text = std::to_string(side);
    if (name == "a.asc") return "ncols " + text + "\nnrows " + text + "\ncellsize 1\n1 2 3\n";
    if (name == "a.pgm") return "P5 " + text + " " + text + " 255\nabc";
    if (name == "a.hdr") return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + text + " +X " + text + "\nabcd";

    std::string bytes = small_files()[name];
    const auto set_both = [&bytes](std::size_t at, std::size_t gap, auto value, std::endian order) {
        store(&bytes[at], value, order);
        store(&bytes[at + gap], value, order);
    };
    if (name == "a.bmp") set_both(18, 4, side, little);
    if (name == "a.tga") set_both(12, 2, static_cast<std::uint16_t>(side), little);
    if (name == "a.jpg") set_both(bytes.find("\xFF\xC0") + 5, 2, static_cast<std::uint16_t>(side), big);
    if (name == "a.exr") set_both(bytes.find("dataWindow") + 29, 4, side - 1, little);
    if (name == "a.png") {
        set_both(16, 4, side, big);
        store<std::uint32_t>(&bytes[29], crc32(0, reinterpret_cast<Bytef*>(&bytes[12]), 17), big);
    }
    if (name == "a.tif") {
        const std::size_t width_entry = load<std::uint32_t>(&bytes[4], little) + 2;
        set_both(width_entry + 2, 12, std::uint16_t{4}, little);  // The type: LONG.
        set_both(width_entry + 8, 12, side, little);
    }
    return bytes;
}

TEST(BadFiles, AHeaderThatClaimsTenBillionSamplesIsRefused) {
    for (const char* name : {"a.png", "a.tif", "a.exr", "a.asc", "a.pgm", "a.bmp", "a.hdr"}) {
        EXPECT_THAT(refusal(name, claiming(name, 100'000)),
                    HasSubstr("100000 x 100000 samples is outside the limits"));
    }
}

TEST(BadFiles, AHeaderThatClaimsMoreThanTheFileHoldsIsRefused) {
    for (const char* name :
         {"a.png", "a.tif", "a.exr", "a.asc", "a.pgm", "a.bmp", "a.hdr", "a.tga", "a.jpg"}) {
        for (const std::uint32_t side : {4'000, 40'000}) {
            EXPECT_THAT(refusal(name, claiming(name, side)),
                        testing::ContainsRegex("cut short|cannot hold|in only|header is damaged"));
        }
    }
    EXPECT_THAT(refusal("a.jpg", claiming("a.jpg", 64)), HasSubstr("premature end"));
    EXPECT_THAT(refusal("a.gif", "GIF89a\x10\x27\x10\x27\0\0\0;"s), HasSubstr("over the limit"));
}

TEST(BadFiles, EachLimitIsNamedJustPastItsEdge) {
    const auto grid = [](const std::string& rest) {
        return "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 0\n" + rest;
    };
    // Blocks of up to 256 rows, of one channel of floats.
    std::string wide_exr = claiming("a.exr", 256);
    store<std::uint32_t>(&wide_exr[wide_exr.find("dataWindow") + 29], 524'288, std::endian::little);
    const std::string large_pic = "\x53\x80\xF6\x34" + std::string(84, '\0') + "PICT\x2D\x42\x2D\x42" +
                                  std::string(8, '\0') + "\0\x08\0\xE0 and no more"s;
    const std::tuple<const char*, std::string, const char*> cases[] = {
        {"a.exr", wide_exr, "limit of 512 MB"},
        {"a.pic", large_pic, "limit of 134217728"},
        {"a.pgm", "P5 1048577 1 255\nabc", "1048576 a side"},
        {"a.png", claiming("a.png", 46'341), "2147483648 in all"},
        {"a.png", claiming("a.png", 17'321), "decompression bomb"},
        {"a.tga", claiming("a.tga", 11'586), "limit of 134217728"},
        {"a.hdr", claiming("a.hdr", 11'586), "limit of 134217728"},
        {"a.gif", "GIF89a\1\x10\0\x10\0\0\0;"s, "limit of 16777216"},
        {"a.asc", grid("cellsize 1\n0 1000001"), "1000001 m, but heights must lie within 1000000 m"},
        {"a.asc", grid("cellsize 0.0009\n0 1"), "from 0.001 to 100000 m"},
        {"a.asc", grid("cellsize 100001\n0 1"), "from 0.001 to 100000 m"}};
    for (const auto& [name, bytes, cause] : cases) EXPECT_THAT(refusal(name, bytes), HasSubstr(cause));
}

TEST(BadFiles, CommonMistakesAreNamed) {
    EXPECT_THAT(refusal("a.tif", ""), HasSubstr("is empty"));
    EXPECT_THAT(refusal("a.hgt", "PK\x03\x04..."), HasSubstr("unpack it first"));
    EXPECT_THAT(refusal("a.raw", "version https://git-lfs.github.com/spec/v1"), HasSubstr("Git LFS"));
    EXPECT_THAT(refusal("a.tif", "<!DOCTYPE html><html>"), HasSubstr("web page"));
    EXPECT_THAT(refusal("a.doc", "some text"), HasSubstr("those end in .png"));
    for (const char* name : {"a.png", "a.tif", "a.exr", "a.jpg", "a.pgm", "a.asc", "a.hgt"}) {
        EXPECT_THAT(refusal(name, "This is not terrain at all, only a line of text."), HasSubstr(" not "));
    }
    const TempFolder folder;
    EXPECT_THAT(error_of(import_height_file(folder / "a.png")),
                HasSubstr("a.png: cannot open: No such file"));
    EXPECT_THAT(error_of(import_height_file(folder.path())), HasSubstr("is a folder"));
    EXPECT_TRUE(import_height_file(folder / "a.png").error().missing);
    EXPECT_TRUE(import_height_file(folder / "gone/*.png").error().missing);
    EXPECT_FALSE(import_height_file(folder / "*.png").error().missing);
    EXPECT_FALSE(import_height_file(folder.write("b.png", "damaged")).error().missing);
}

TEST(BadSettings, AreNamed) {
    const std::pair<ImportSettings, const char*> cases[] = {{{.range = Range{5, 5}}, "range is 5 to 5"},
                                                            {{.range = Range{0, NAN}}, "range is 0 to nan"},
                                                            {{.spacing = 0}, "spacing is 0"},
                                                            {{.spacing = NAN}, "spacing is nan"},
                                                            {{.width = 0}, "width is 0"},
                                                            {{.width = 5}, "is 2 samples wide"},
                                                            {{.nodata = INFINITY}, "nodata is inf"}};
    for (const auto& [settings, cause] : cases) {
        EXPECT_THAT(refusal("a.png", png_bytes({2}, {1, 2}), settings), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace esker::test
