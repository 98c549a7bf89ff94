#include "render/camera.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace esker {
namespace render {

Lens::Lens(const Frame& frame, North north) {
    const Camera& camera = frame.camera;
    forward = glm::normalize(glm::dvec3{camera.target.x - camera.eye.x, camera.target.y - camera.eye.y,
                                        camera.target.z - camera.eye.z});
    right = glm::normalize(glm::cross(forward, glm::dvec3{camera.up.x, camera.up.y, camera.up.z}));
    up = glm::cross(right, forward);
    if (north == North::positive_z) right = -right;

    const glm::dvec2 half = glm::dvec2{frame.width, frame.height} / 2.0;
    focal_pixels = half.y / std::tan(glm::radians(camera.field_of_view) / 2);
    const glm::dvec2 shift{frame.jitter.x, frame.jitter.z};
    const double near_share = camera.near_plane / camera.far_plane;
    const glm::dmat4 rows{glm::dvec4{(right * focal_pixels + forward * shift.x) / half.x, 0},
                          glm::dvec4{(up * focal_pixels + forward * shift.y) / half.y, 0},
                          glm::dvec4{forward * (1 + near_share), -2 * camera.near_plane} / (1 - near_share),
                          glm::dvec4{forward, 0}};
    to_clip = glm::transpose(rows);
    const glm::dvec3 corner = forward * focal_pixels - right * (half.x + shift.x) - up * (half.y + shift.y);
    to_ray = glm::dmat4{glm::dmat3{right, up, corner}};
}

glm::dvec3 compass_direction(double azimuth, double elevation, North north) {
    const double level = std::cos(glm::radians(elevation));
    return {level * std::sin(glm::radians(azimuth)), std::sin(glm::radians(elevation)),
            level * std::cos(glm::radians(azimuth)) * (north == North::positive_z ? 1 : -1)};
}

}  // namespace render

Ray ray_through(const Frame& frame, North north, double x, double y, double metres) {
    const glm::dvec3 line = render::Lens{frame, north}.to_ray * glm::dvec4{x, frame.height - y, 1, 0};
    const glm::dvec3 reach = glm::normalize(line) * metres;
    const Position& eye = frame.camera.eye;
    return {eye, {eye.x + reach.x, eye.y + reach.y, eye.z + reach.z}};
}

}  // namespace esker
