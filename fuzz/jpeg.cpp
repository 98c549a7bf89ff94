#include <cstdio>
// libjpeg needs the above first.
#include <jpeglib.h>

#include "harness.hpp"

namespace esker::fuzz {
namespace {

std::string small_jpeg(bool progressive) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 9;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    JSAMPLE samples[] = "a slope of grey pixels";
    for (JSAMPROW row = samples; jpeg.next_scanline < jpeg.image_height; ++row)
        jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file = text_of({bytes, size});
    std::free(bytes);
    return file;
}

const Target jpeg_target{"jpeg", [](std::string_view bytes) { return imports("a.jpg", bytes); },
                         [] {
                             return Seeds{small_jpeg(false), small_jpeg(true)};
                         }};

}  // namespace
}  // namespace esker::fuzz
