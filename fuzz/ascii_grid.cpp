#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// What follows a form feed is the .prj file.
bool parse_ascii_grid(std::string_view bytes) {
    const std::string_view grid = bytes.substr(0, bytes.find('\f'));
    write_file("a.prj", bytes.substr(grid.size()));
    return imports("a.asc", grid);
}

Seeds ascii_grid_seeds() {
    return {
        "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 40\ncellsize 0.01\nNODATA_value -9999\n1 2 3\n4 -9999 "
        "6.5\n"
        "\fGEOGCS[\"WGS 84\",UNIT[\"Degree\",0.0174]]",
        "NCOLS 2\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nDX 2\r\nDY 3\r\n1e2 nan\r\n-3 4\r\n"};
}

const Target ascii_grid_target{"ascii_grid", parse_ascii_grid, ascii_grid_seeds};

}  // namespace
}  // namespace esker::fuzz
