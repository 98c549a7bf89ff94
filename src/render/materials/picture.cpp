#include "render/materials/picture.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/vec4.hpp>
#include <memory>

#include "base/errors.hpp"
#include "formats/height_formats.hpp"

// A private copy, which shares neither symbols nor switches with the host's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) void()
#include <stb/stb_image.h>

namespace esker::render {
namespace {

constexpr std::uint64_t most_picture_bytes = std::uint64_t{1} << 29;

/// stb_image makes up what a damaged file lacks, so the stricter readers of height files go first.
Status check_picture(const File& file) {
    if (file.size() == 0) return bad_input("the file is empty");
    if (file.size() > most_picture_bytes)
        return bad_input("is over the limit of ", most_picture_bytes >> 20, " MiB for a texture");
    const Result<std::string> start = file.read_up_to(0, 32);
    ESKER_TRY(start);
    if (start->starts_with("version https://git-lfs"))
        return bad_input("is a Git LFS pointer; fetch the file itself with git lfs pull");

    Result<Raster> (*open)(const Input&) = nullptr;
    if (start->starts_with("BM") || extension_of(file.path()) == ".tga") open = open_picture;
    if (start->starts_with("\x89PNG")) open = open_png;
    if (start->starts_with("\xFF\xD8\xFF")) open = open_jpeg;
    if (open == nullptr) return bad_input("is not a PNG, JPEG, TGA or BMP picture");

    const ImportSettings settings;
    const Host host;
    const Result<Raster> raster = open({file, settings, host});
    ESKER_TRY(raster);
    if (std::max(raster->columns, raster->rows) > most_picture_side) {
        return bad_input("its ", raster->columns, " x ", raster->rows, " pixels are over the limit of ",
                         most_picture_side, " a side for a texture");
    }
    std::vector<float> values(raster->columns);
    for (int row = 0; row < raster->rows; ++row) ESKER_TRY(raster->read_row(row, values));
    return {};
}

struct Tap {
    int index;
    float weight;
};

/// For each new sample, a tent over the old ones that is as wide as the coarser of the two spacings.
std::vector<std::vector<Tap>> tent_taps(int from, int to) {
    const double step = static_cast<double>(from) / to;
    const double reach = std::max(step, 1.0);
    std::vector<std::vector<Tap>> all(to);
    for (int target = 0; target < to; ++target) {
        const double middle = (target + 0.5) * step - 0.5;
        float sum = 0;
        for (int at = static_cast<int>(std::floor(middle - reach)) + 1; at < middle + reach; ++at) {
            all[target].push_back({(at + from) % from, static_cast<float>(reach - std::abs(at - middle))});
            sum += all[target].back().weight;
        }
        for (Tap& tap : all[target]) tap.weight /= sum;
    }
    return all;
}

}  // namespace

float decode_srgb(std::uint8_t byte) {
    static const auto lights = [] {
        std::array<float, 256> table{};
        for (int index = 0; index < 256; ++index) {
            const float value = static_cast<float>(index) / 255;
            table[index] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return lights[byte];
}

std::uint8_t encode_srgb(float light) {
    constexpr int steps = 4095;
    static const auto bytes = [] {
        std::array<std::uint8_t, steps + 1> table{};
        for (int index = 0; index <= steps; ++index) {
            const float value = (static_cast<float>(index) + 0.5F) / steps;
            table[index] =
                unit_byte(value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F);
        }
        return table;
    }();
    return bytes[static_cast<int>(std::clamp(light, 0.0F, 1.0F) * steps)];
}

Result<Bitmap> read_picture(const std::string& path) {
    const Result<File> file = File::open(std::u8string(path.begin(), path.end()));
    ESKER_TRY(file);
    ESKER_TRY(check_picture(*file));
    const Result<std::string> bytes = file->read_up_to(0, file->size());
    ESKER_TRY(bytes);

    Bitmap picture;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes->data()),
                              static_cast<int>(bytes->size()), &picture.width, &picture.height, &channels, 4),
        stbi_image_free};
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        return bad_input("cannot be read as a texture: ", reason != nullptr ? reason : "it is damaged");
    }
    picture.has_alpha = channels % 2 == 0;
    const std::size_t width = picture.width;
    const std::size_t height = picture.height;
    picture.texels.resize(width * height);
    for (std::size_t row = 0; row < height; ++row)
        std::memcpy(&picture.texels[row * width], pixels.get() + (height - 1 - row) * width * 4, width * 4);
    return picture;
}

Bitmap resampled(const Bitmap& picture, int width, int height, bool srgb) {
    if (width == picture.width && height == picture.height) return picture;
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte)
        values[byte] = srgb ? decode_srgb(static_cast<std::uint8_t>(byte)) : static_cast<float>(byte) / 255;
    const auto encode = srgb ? encode_srgb : unit_byte;

    Bitmap result{width, height, {}, picture.has_alpha};
    result.texels.reserve(static_cast<std::size_t>(width) * height);
    const auto columns = tent_taps(picture.width, width);
    std::vector<glm::vec4> line;
    for (const std::vector<Tap>& rows : tent_taps(picture.height, height)) {
        line.assign(picture.width, glm::vec4{0});
        for (const Tap& row : rows) {
            const Texel* texel = &picture.texels[static_cast<std::size_t>(row.index) * picture.width];
            for (glm::vec4& sum : line) {
                const auto [r, g, b, a] = *texel++;
                sum += row.weight * glm::vec4{values[r], values[g], values[b], a};
            }
        }
        for (const std::vector<Tap>& taps : columns) {
            glm::vec4 sum{0};
            for (const Tap& tap : taps) sum += tap.weight * line[tap.index];
            result.texels.push_back({encode(sum.r), encode(sum.g), encode(sum.b), unit_byte(sum.a / 255)});
        }
    }
    return result;
}

}  // namespace esker::render
