#pragma once

#include <functional>

#include "formats/output_file.hpp"

namespace esker {

/// Writes an EXR whose R, G and B all hold the same floats, bit for bit. The caller commits the file.
Status write_rgb_exr(OutputFile& file, int columns, int rows,
                     const std::function<Status(int row, std::span<float> values)>& read_row);

}  // namespace esker
