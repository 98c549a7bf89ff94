#pragma once

#include "bake/canopy.hpp"
#include "bake/daylight.hpp"

namespace esker {

/// Draws a map: the layers' colours under sun and sky, and the sea by its depth.
class Preview {
public:
    Preview(const WorldInfo& info, Daylight light, Simd simd)
        : info_(info), light_(std::move(light)), simd_(simd) {}

    /// The patch has normals and weights. The canopy, if any, has its area. The pixels are RGB.
    void shade_row(const Patch& patch, std::int64_t z, const Canopy* canopy, std::uint8_t* pixels) const;

private:
    /// A row of a daylight plane, at the patch's samples.
    std::vector<float> light_row(const Plane& plane, const Area& area, std::int64_t z) const;

    const WorldInfo& info_;
    Daylight light_;
    Simd simd_;
};

}  // namespace esker
