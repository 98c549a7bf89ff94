#include "editor/view/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "base/area.hpp"

namespace esker::editor {
namespace {

constexpr double steepest_pitch = 1.55;
constexpr double walking_pace = 4;  // Metres a second.

glm::dvec3 vector_of(const Position& position) {
    return {position.x, position.y, position.z};
}

Position position_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Its columns point right, up and ahead.
glm::dmat3 axes_of(double yaw, double pitch) {
    const glm::dvec3 ahead{std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                           -std::cos(yaw) * std::cos(pitch)};
    const glm::dvec3 right{std::cos(yaw), 0, std::sin(yaw)};
    return {right, glm::cross(right, ahead), ahead};
}

}  // namespace

void Pilot::look(const Camera& from) {
    eye_ = from.eye;
    field_of_view = static_cast<float>(from.field_of_view);
    const glm::dvec3 ahead = vector_of(from.target) - vector_of(from.eye);
    yaw_ = std::atan2(ahead.x, -ahead.z);
    pitch_ = std::clamp(std::atan2(ahead.y, std::hypot(ahead.x, ahead.z)), -steepest_pitch, steepest_pitch);
    clearance_ = std::max(std::abs(ahead.y), eye_height);
}

void Pilot::turn(double right_degrees, double up_degrees) {
    yaw_ += glm::radians(right_degrees) * handedness();
    pitch_ = std::clamp(pitch_ + glm::radians(up_degrees), -steepest_pitch, steepest_pitch);
}

void Pilot::orbit(const Position& pivot, double right_degrees, double up_degrees) {
    const glm::dvec3 seen = glm::transpose(axes_of(yaw_, pitch_)) * (vector_of(pivot) - vector_of(eye_));
    turn(right_degrees, up_degrees);
    eye_ = position_of(vector_of(pivot) - axes_of(yaw_, pitch_) * seen);
}

void Pilot::approach(const Position& point, double share) {
    eye_ = position_of(glm::mix(vector_of(eye_), vector_of(point), share));
}

void Pilot::move(const Steering& steering, double seconds, const Ground& ground) {
    const glm::dmat3 axes = axes_of(yaw_, walking ? 0 : pitch_);
    const glm::dvec3 way = axes[0] * (steering.right * handedness()) + axes[2] * steering.forward +
                           glm::dvec3{0, walking ? 0 : steering.up, 0};
    const double pace = (walking ? walking_pace : 10 + clearance_) * speed * (steering.fast ? 4 : 1);
    eye_ = position_of(vector_of(eye_) + way * (pace * seconds / std::max(glm::length(way), 1.0)));
    if (const std::optional<float> height = ground(eye_.x, eye_.z)) {
        eye_.y = walking ? *height + eye_height : std::max(eye_.y, *height + 1.0);
        clearance_ = eye_.y - *height;
    }
}

Camera Pilot::camera() const {
    return {.eye = eye_, .target = along(0, 0, 100), .field_of_view = field_of_view, .near_plane = 0.2};
}

Position Pilot::along(double x, double y, double metres) const {
    const double spread = std::tan(glm::radians(field_of_view / 2.0));
    const glm::dvec3 way =
        glm::normalize(axes_of(yaw_, pitch_) * glm::dvec3{x * spread * handedness(), y * spread, 1});
    return position_of(vector_of(eye_) + way * metres);
}

std::optional<Position> Pilot::pick(double x, double y, const Ground& ground,
                                    const std::optional<Rect>& bounds) const {
    const glm::dvec3 way = vector_of(along(x, y, 1)) - vector_of(eye_);
    const auto point_at = [&](double metres) { return position_of(vector_of(eye_) + way * metres); };
    std::optional<float> height;
    const auto is_buried = [&](const Position& at) {
        if (bounds && !touches(*bounds, {at.x, at.z, at.x, at.z})) return false;
        if (const std::optional<float> found = ground(at.x, at.z)) height = found;
        return height && at.y <= *height;
    };
    const double farthest_pick = bounds ? 1e8 : 1e5;  // Metres. All of a finite world is drawn.
    double above = 0;
    double below = 0.25;
    while (!is_buried(point_at(below))) {
        above = below;
        below += 0.1 + below * 0.01;
        if (below > farthest_pick) return std::nullopt;
    }
    for (int halving = 0; halving < 16; ++halving) {
        const double middle = (above + below) / 2;
        (is_buried(point_at(middle)) ? below : above) = middle;
    }
    Position hit = point_at(below);
    // The ray may have entered a finite world under its rim.
    if (const std::optional<float> there = ground(hit.x, hit.z); there && *there - hit.y > 1 + below * 0.01)
        return std::nullopt;
    return hit;
}

double near_plane_for(const Camera& camera, std::span<const Mesh* const> meshes) {
    constexpr double tree_height = 100;
    const auto& [x, y, z] = camera.eye;
    double nearest = meshes.empty() ? 0 : std::numeric_limits<double>::infinity();
    for (const Mesh* mesh : meshes) {
        const auto& [low, high] = mesh->bounds;
        nearest = std::min(nearest, std::hypot(x - std::clamp(x, low.x, high.x), std::max(y - high.y, 0.0),
                                               z - std::clamp(z, low.z, high.z)));
    }
    return std::max(camera.near_plane, (nearest - tree_height) / 8);
}

}  // namespace esker::editor
