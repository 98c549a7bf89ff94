// Merging missing tiles into the windows that are computed.
#pragma once

#include "generate/planner/tiles.hpp"

namespace esker {

struct WindowLimits {
    int threads = 1;
    std::size_t scratch = 0;  ///< Bytes. Windows that take more are narrowed, as far as that pays.
    bool for_errand = false;
};

/// The keys are of one stage and level.
std::vector<Need> windows_over(const std::vector<TileKey>& keys, const WindowLimits& limits);

/// The bytes that computing a window takes, if these are its inputs.
std::size_t window_scratch(const Need& window, const Needs& inputs);

/// The bytes of `planes` planes as large as the largest of an area and its needs.
std::size_t scratch_bytes(int planes, const Area& area, const Needs& needs);

}  // namespace esker
