#include "formats/splat/splat_image.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_splat(std::string_view bytes) {
    const Result<SplatImage> image = read_splat_image(write_file("a.tga", bytes), {}, 1 << 12);
    if (!accepted(image)) return false;
    require(std::ssize(image->weights) == std::int64_t{image->columns} * image->rows * image->channels,
            "weights are missing");
    return true;
}

Seeds splat_seeds() {
    return {"\0\0\x0A\0\0\0\0\0\0\0\0\0\3\0\1\0\x20\0\x81wxyz\0abcd"s, "P6 1 1 255\nabc", converted(".png")};
}

const Target splat_target{"splat", parse_splat, splat_seeds};

}  // namespace
}  // namespace esker::fuzz
