#pragma once

#include <array>

#include "base/area.hpp"
#include "esker/world.hpp"

namespace esker::gltf {

/// Takes the world into one file's axes: glTF's, where north is -z, about an origin near the file's ground.
class Placement {
public:
    /// The origin lies on a coarse lattice, so that most neighbouring files have the same one, and with it
    /// the same bits along their shared side.
    Placement(const WorldInfo& info, const Area& area)
        : spacing_(info.spacing),
          sign_(info.north == North::negative_z ? 1 : -1),
          x_(floor_div(area.x + area.columns / 2 + lattice / 2, lattice) * lattice),
          z_(floor_div(area.z + area.rows / 2 + lattice / 2, lattice) * lattice) {}

    bool mirrors() const { return sign_ < 0; }
    std::array<double, 3> origin() const { return {metres(x_), 0, metres(sign_ * z_)}; }

    std::array<float, 3> sample(std::int64_t x, std::int64_t z, float height) const {
        return {static_cast<float>(metres(x - x_)), height, static_cast<float>(metres(sign_ * (z - z_)))};
    }
    std::array<float, 3> position(const Position& at) const {
        return {static_cast<float>(at.x - metres(x_)), static_cast<float>(at.y),
                static_cast<float>(sign_ * (at.z - metres(z_)))};
    }
    std::array<float, 3> normal(const Direction& way) const {
        return {way.x, way.y, mirrors() ? -way.z : way.z};
    }

    /// A model is not mirrored with the world, but given half a turn, so that its +z faces the same bearing.
    std::array<float, 4> rotation(const Rotation& turn) const {
        const float length = std::sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
        const float x = turn.x / length, y = turn.y / length, z = turn.z / length, w = turn.w / length;
        return mirrors() ? std::array{-z, w, -x, y} : std::array{x, y, z, w};
    }

private:
    static constexpr std::int64_t lattice = 8192;

    double metres(std::int64_t cells) const { return static_cast<double>(cells) * spacing_; }

    double spacing_;
    int sign_;  ///< Of the world's z.
    std::int64_t x_;
    std::int64_t z_;
};

}  // namespace esker::gltf
