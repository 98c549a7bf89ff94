#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include "base/errors.hpp"
#include "esker/picture.hpp"
#include "formats/file.hpp"
#include "formats/output_file.hpp"
#include "formats/png_writer.hpp"

namespace esker {
namespace {

Status write_as_png(const Picture& picture, const std::filesystem::path& path) {
    Result<PngWriter> writer = PngWriter::create(path, {picture.width, picture.height, 3});
    ESKER_TRY(writer);
    ESKER_TRY(writer->add_rows(0, std::as_bytes(std::span{picture.pixels})));
    return writer->commit();
}

Status write_as_jpeg(const Picture& picture, const std::filesystem::path& path) {
    constexpr int quality = 88;
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    if (!stbi_write_jpg_to_func(append, &bytes, picture.width, picture.height, 3, picture.pixels.data(),
                                quality))
        return io_error("cannot encode ", path_text(path));
    Result<OutputFile> file = OutputFile::create(path);
    ESKER_TRY(file);
    ESKER_TRY(file->append(std::as_bytes(std::span{bytes})));
    return file->commit();
}

}  // namespace

Status write_picture(const Picture& picture, const std::filesystem::path& path) {
    if (picture.width < 1 || picture.height < 1 ||
        picture.pixels.size() != std::size_t{3} * picture.width * picture.height) {
        return bad_input(picture.pixels.size(), " bytes are not an RGB picture of ", picture.width, " x ",
                         picture.height, " pixels");
    }
    const std::string name = lower_case(path_text(path));
    if (name.ends_with(".png")) return write_as_png(picture, path);
    if (name.ends_with(".jpg") || name.ends_with(".jpeg")) return write_as_jpeg(picture, path);
    return bad_input(path_text(path), " does not end in .png or .jpg");
}

}  // namespace esker
