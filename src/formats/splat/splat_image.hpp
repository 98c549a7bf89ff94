#pragma once

#include <vector>

#include "esker/host.hpp"
#include "formats/file.hpp"

namespace esker {

/// An image as weights: a channel for each layer, side by side, from west to east, northern row first.
struct SplatImage {
    int columns = 0;
    int rows = 0;
    int channels = 0;
    std::vector<std::uint8_t> weights;
};

/// Refuses an image of more than `most_pixels`. Errors name the file.
Result<SplatImage> read_splat_image(const std::filesystem::path& path, const Host& host,
                                    std::int64_t most_pixels);

}  // namespace esker
