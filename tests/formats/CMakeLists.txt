find_package(OpenEXR 3 CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

# stb's JPEG writer shifts signed numbers out of range, which is not ours for UBSan to report.
file(CONFIGURE OUTPUT stb_image_write.cpp
    CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n")
add_library(stb_image_write STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb_image_write.cpp)
target_compile_options(stb_image_write PRIVATE -O0 -fno-sanitize=undefined)
esker_use_headers(stb_image_write stb/stb_image_write.h)

esker_add_tests(formats_tests TOGETHER FOLDERS .
    LIBRARIES esker::formats OpenEXR::OpenEXR PNG::PNG TIFF::TIFF ZLIB::ZLIB stb_image_write)
esker_use_headers(formats_tests nlohmann/json.hpp)
esker_use_headers(formats_tests stb/stb_image_write.h)
