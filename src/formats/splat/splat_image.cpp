#include "formats/splat/splat_image.hpp"

#include <climits>

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "formats/import/source.hpp"

// The height readers keep one channel, or three. These two formats carry a fourth.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#endif
#include <stb/stb_image.h>

namespace esker {
namespace {

Status decode_all_channels(const File& file, SplatImage& image) {
    if (file.size() > INT_MAX) return bad_input("is larger than 2 GB, which is the limit for a splat image");
    const Result<std::string> bytes = file.read_up_to(0, file.size());
    ESKER_TRY(bytes);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes->data()),
                              static_cast<int>(bytes->size()), &image.columns, &image.rows, &image.channels,
                              4),
        stbi_image_free};
    if (!pixels) return bad_input("cannot be decoded: ", stbi_failure_reason());
    image.weights.assign(pixels.get(), pixels.get() + std::int64_t{image.columns} * image.rows * 4);
    return {};
}

/// Keeps the first channels of pixels that have four.
void narrow(SplatImage& image, int channels) {
    const std::size_t pixels = image.weights.size() / 4;
    for (std::size_t i = 0; i < pixels * channels; ++i)
        image.weights[i] = image.weights[i / channels * 4 + i % channels];
    image.weights.resize(pixels * channels);
    image.weights.shrink_to_fit();
    image.channels = channels;
}

/// Paint programs save grey as RGB, and add an alpha that is full everywhere. Neither is a weight.
void drop_what_is_no_weight(SplatImage& image, const Input& input) {
    bool opaque = true;
    bool grey = true;
    bool black = true;
    for (std::size_t i = 0; i < image.weights.size(); i += 4) {
        const std::uint8_t* pixel = &image.weights[i];
        opaque = opaque && pixel[3] == 255;
        grey = grey && pixel[0] == pixel[1] && pixel[0] == pixel[2];
        black = black && pixel[0] == 0;
    }
    const bool only_fourth = grey && black && image.channels == 4;
    if (image.channels <= 2 || (grey && opaque && !only_fourth)) return narrow(image, 1);
    if (image.channels == 3) return narrow(image, 3);
    if (!opaque || only_fourth) return;
    input.log(LogLevel::note, "its alpha is full everywhere, so its fourth layer gets no paint");
    for (std::size_t i = 3; i < image.weights.size(); i += 4) image.weights[i] = 0;
}

Result<SplatImage> decode_splat(const std::filesystem::path& path, const Host& host,
                                std::int64_t most_pixels) {
    const Result<File> file = File::open(path);
    ESKER_TRY(file);
    const ImportSettings settings{.mask = true};
    const Input input{*file, settings, host};
    const Result<Raster> raster = open_raster(input);
    ESKER_TRY(raster);
    if (std::int64_t{raster->columns} * raster->rows > most_pixels)
        return bad_input("has ", raster->columns, " x ", raster->rows, " pixels, but a splat image may have ",
                         most_pixels);

    // The height reader goes first for every format, since stb_image lets damage pass.
    SplatImage image{raster->columns, raster->rows, raster->packed_rgb ? 3 : 1};
    const bool all_channels = raster->format == "PNG" || raster->format == "TGA";
    const auto scale = static_cast<float>(1 / greater(raster->full_scale, 1.0));
    std::vector<float> values(raster->columns);
    const std::size_t row_bytes = values.size() * 4;
    if (!all_channels) image.weights.resize(row_bytes * raster->rows);
    for (int row = 0; row < raster->rows; ++row) {
        ESKER_TRY(raster->read_row(row, values));
        if (all_channels) continue;
        std::uint8_t* out = &image.weights[row_bytes * (raster->south_first ? raster->rows - 1 - row : row)];
        for (const float value : values) {
            const int colour = raster->packed_rgb ? static_cast<int>(value)
                               : value > 0        ? rounded(saturated(value * scale) * 255) << 16
                                                  : 0;
            for (const int part : {colour >> 16, colour >> 8, colour, 255})
                *out++ = static_cast<std::uint8_t>(part);
        }
    }
    if (all_channels) ESKER_TRY(decode_all_channels(*file, image));
    drop_what_is_no_weight(image, input);
    if (!all_channels)
        input.log(LogLevel::note, concat("is read as ", image.channels == 1 ? "one layer" : "three layers",
                                         "; only PNG and TGA give four"));
    return image;
}

}  // namespace

Result<SplatImage> read_splat_image(const std::filesystem::path& path, const Host& host,
                                    std::int64_t most_pixels) {
    Result<SplatImage> image = unless_out_of_memory([&] { return decode_splat(path, host, most_pixels); });
    if (!image) return in_file(path, image.error());
    return image;
}

}  // namespace esker
