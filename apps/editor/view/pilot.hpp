// The camera, flown or walked, and what the pointer touches.
#pragma once

#include <functional>
#include <optional>

#include "esker/culling.hpp"
#include "esker/world.hpp"

namespace esker::editor {

/// The height of the ground that is drawn, without waiting for any. Nothing in a hole or outside the world.
using Ground = std::function<std::optional<float>(double x, double z)>;

/// Each from -1 to 1.
struct Steering {
    double forward = 0;
    double right = 0;
    double up = 0;
    bool fast = false;
};

class Pilot {
public:
    static constexpr double eye_height = 1.7;  ///< Metres, when walking.

    bool walking = false;
    float speed = 1;  ///< Multiplies a pace that, in flight, grows with the height above the ground.
    float field_of_view = 55;
    North north = North::negative_z;  ///< The world's. Where it is +z the picture is left-handed.

    void look(const Camera& from);
    void turn(double right_degrees, double up_degrees);
    /// Turns, and keeps the pivot where it is in the picture.
    void orbit(const Position& pivot, double right_degrees, double up_degrees);
    /// Goes a share of the way to a point; a negative one backs away.
    void approach(const Position& point, double share);
    void move(const Steering& steering, double seconds, const Ground& ground);

    const Position& eye() const { return eye_; }
    Camera camera() const;
    /// The point `metres` from the eye behind a place in the picture. `y` runs from -1 at the bottom to 1 at
    /// the top, and `x` to the right at the same scale.
    Position along(double x, double y, double metres) const;
    /// The ground there. A hole counts as level with its near rim, so that it can be filled.
    std::optional<Position> pick(double x, double y, const Ground& ground,
                                 const std::optional<Rect>& bounds) const;

private:
    /// Turns right in the picture into right in right-handed axes.
    double handedness() const { return north == North::positive_z ? -1 : 1; }

    Position eye_;
    double yaw_ = 0;    ///< Radians from -z toward +x.
    double pitch_ = 0;  ///< Radians above the horizon.
    double clearance_ = 100;
};

/// Depth has 24 bits, so the near plane goes as far out as the ground and its trees allow.
double near_plane_for(const Camera& camera, std::span<const Mesh* const> meshes);

}  // namespace esker::editor
