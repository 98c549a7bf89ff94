#include <algorithm>
#include <cstring>
#include <memory>

#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "render/materials/picture.hpp"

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

}  // namespace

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

}  // namespace esker::render
