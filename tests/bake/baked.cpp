#include "support/baked.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

namespace esker::test {

Picture read_picture(const std::filesystem::path& path) {
    Picture picture;
    stbi_us* values = stbi_load_16(path.c_str(), &picture.width, &picture.height, &picture.channels, 0);
    if (values == nullptr) throw std::runtime_error{"cannot read " + path.string()};
    const int shift = stbi_is_16_bit(path.c_str()) != 0 ? 0 : 8;
    for (int i = 0; i < picture.width * picture.height * picture.channels; ++i)
        picture.values.push_back(values[i] >> shift);
    stbi_image_free(values);
    return picture;
}

}  // namespace esker::test
