#pragma once

#include "esker/render.hpp"

namespace esker::render {

/// Names the first value that is out of range. `largest` is the driver's most texels a side.
Status check_settings(const RenderSettings& settings, const Frame& frame, int largest);

}  // namespace esker::render
