// A frame's camera as matrices, around an eye at the origin.
#pragma once

#include <glm/mat4x4.hpp>

#include "esker/render.hpp"

namespace esker::render {

struct Lens {
    Lens(const Frame& frame, North north);

    glm::dvec3 right;
    glm::dvec3 up;
    glm::dvec3 forward;
    double focal_pixels;
    glm::dmat4 to_clip;
    glm::dmat4 to_ray;  ///< From (x, y, 1, 0), in pixels from the bottom left, to a line of sight.
};

/// The unit vector at an angle from north toward east, and at another above the horizon. Degrees.
glm::dvec3 compass_direction(double azimuth, double elevation, North north);

}  // namespace esker::render
