#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// BMP, TGA, HDR, GIF and PIC.
Seeds picture_seeds() {
    return {"BM\x3E\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x18\0"s + std::string(24, 0) +
                "xxxyyy\0\0"s,
            "\0\0\x0B\0\0\0\0\0\0\0\0\0\3\0\1\0\x08\0\x81x\0y"s,
            "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88x\x88x\x88x\x88\x81"s,
            "GIF87a\2\0\1\0\x80\0\0\7\7\7\x09\x09\x09,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"s,
            "S\x80\xF6\x34" + std::string(84, 0) +
                "PICT\0\3\0\1\0\0\0\0\0\3\0\0\0\x08\2\xE0\x81\7\7\7\0\x09\x09\x09"s};
}

const Target picture_target{"picture", [](std::string_view bytes) { return imports("a.tga", bytes); },
                            picture_seeds};

}  // namespace
}  // namespace esker::fuzz
