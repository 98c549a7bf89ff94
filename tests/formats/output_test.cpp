#include <png.h>

#include <random>

#include "base/parallel.hpp"
#include "formats/bytes.hpp"
#include "formats/output_file.hpp"
#include "formats/png_writer.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The pixels as libpng decodes them, 16-bit samples in the machine's byte order.
std::string decoded(const std::filesystem::path& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr,
                                             [](png_structp, const char* text) { ADD_FAILURE() << text; });
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, std::endian::native == std::endian::little ? PNG_TRANSFORM_SWAP_ENDIAN : 0,
                 nullptr);
    std::string pixels;
    for (png_uint_32 z = 0; z < png_get_image_height(png, info); ++z) {
        pixels.append(reinterpret_cast<char*>(png_get_rows(png, info)[z]), png_get_rowbytes(png, info));
    }
    png_destroy_read_struct(&png, &info, nullptr);
    std::fclose(file);
    return pixels;
}

std::string noise_bytes(std::size_t count) {
    std::minstd_rand random;
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random() >> 8);
    return bytes;
}

TEST(OutputFile, AppearsOnlyOnCommit) {
    const TempFolder folder;
    const auto path = folder.write("a.bin", "old");
    OutputFile file = must(OutputFile::create(path));
    must(file.append(bytes_of("hello ")));
    must(file.append(bytes_of("world")));
    must(file.write_at(0, bytes_of("j")));
    std::string start(5, ' ');
    must(file.read_at(0, std::as_writable_bytes(std::span{start})));
    EXPECT_EQ(start, "jello");
    EXPECT_EQ(read_file(path), "old");
    must(file.commit());
    EXPECT_EQ(read_file(path), "jello world");
}

TEST(OutputFile, LeavesNothingWhenAbandoned) {
    const TempFolder folder;
    must(must(OutputFile::create(folder / "a.bin")).append(bytes_of("part")));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(OutputFile, ErrorsNameTheFileAndTheReason) {
    const TempFolder folder;
    EXPECT_THAT(error_of(OutputFile::create(folder.path())), HasSubstr("is a folder"));
    EXPECT_THAT(error_of(OutputFile::create(folder / "absent/a.bin")),
                AllOf(HasSubstr("absent/a.bin"), HasSubstr("No such file")));
}

TEST(PngWriter, BytesDoNotDependOnTheOrderOfStripsOrTheThreads) {
    const TempFolder folder;
    for (const int channels : {1, 3, 4}) {
        for (const int bits : {8, 16}) {
            const std::size_t strip_bytes = 37 * channels * bits / 8 * 5;
            const std::string pixels = noise_bytes(strip_bytes * 8);
            const auto write = [&](const std::string& name, int threads, bool backwards) {
                PngWriter writer = must(PngWriter::create(folder / name, {37, 40, channels, bits}));
                must(parallel_for(thread_pool(threads), 8, [&](std::size_t i) {
                    const std::size_t strip = backwards ? 7 - i : i;
                    return writer.add_rows(strip * 5,
                                           bytes_of(pixels).subspan(strip * strip_bytes, strip_bytes));
                }));
                must(writer.commit());
                return read_file(folder / name);
            };
            EXPECT_EQ(write("a.png", 1, false), write("b.png", 4, true));
            EXPECT_EQ(decoded(folder / "a.png"), pixels) << channels << " channels of " << bits << " bits";
        }
    }
}

TEST(PngWriter, AStripMayFillSeveralChunks) {
    const TempFolder folder;
    const std::string pixels = noise_bytes(1500 * 1000);
    PngWriter writer = must(PngWriter::create(folder / "a.png", {1500, 1000}));
    must(writer.add_rows(0, bytes_of(pixels)));
    must(writer.commit());
    EXPECT_TRUE(decoded(folder / "a.png") == pixels);
}

TEST(PngWriter, RefusesToCommitWithARowMissing) {
    const TempFolder folder;
    PngWriter writer = must(PngWriter::create(folder / "a.png", {2, 2}));
    must(writer.add_rows(1, bytes_of("ab")));
    EXPECT_THAT(error_of(writer.commit()), HasSubstr("row 0 of 2"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST(QuantiseHeights, RoundsAndClamps) {
    const float heights[] = {-200, -100, 0, 100, 200};
    std::uint16_t levels[5];
    quantise_heights(heights, {-100, 100}, levels);
    EXPECT_THAT(levels, ElementsAre(0, 0, 32768, 65535, 65535));
    quantise_heights(heights, {0, 0}, levels);
    EXPECT_THAT(levels, testing::Each(0));
}

}  // namespace
}  // namespace esker::test
