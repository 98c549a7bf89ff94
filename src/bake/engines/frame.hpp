#pragma once

#include "esker/bake.hpp"

namespace esker {

/// Takes places and turns into another program's axes, so that east, north and up stay what they are.
class EngineFrame {
public:
    EngineFrame(Engine engine, North north)
        : z_up_(engine == Engine::unreal),
          sign_((north == North::positive_z) == (engine == Engine::unity || engine == Engine::unturned)
                    ? 1
                    : -1) {}

    /// Whether the world's z changes sign, which also flips the diagonals of cells.
    bool mirrors_z() const { return sign_ < 0; }
    /// The target's units in a metre.
    double units() const { return z_up_ ? 100 : 1; }

    Position position(const Position& at) const {
        const double z = plain(sign_ * at.z);
        return z_up_ ? Position{100 * at.x, 100 * z, 100 * at.y} : Position{at.x, at.y, z};
    }

    /// For a model that has come into the target's axes in the same way.
    Rotation rotation(const Rotation& turn) const {
        // An axis of rotation maps as a direction does, and reverses in a mirror.
        const auto hand = static_cast<float>(handedness());
        const float x = plain(hand * turn.x);
        const float y = plain(hand * turn.y);
        const float z = plain(hand * static_cast<float>(sign_) * turn.z);
        return z_up_ ? Rotation{x, z, y, turn.w} : Rotation{x, y, z, turn.w};
    }

    /// Degrees about the target's up axis, in the sense that its quaternions turn.
    float yaw(float degrees) const { return plain(static_cast<float>(handedness()) * degrees); }

    /// The target's coordinates in terms of the world's.
    std::string mapping() const {
        const char* minus = mirrors_z() ? "-" : "";
        const std::string place =
            z_up_ ? std::string{"(100 x, "} + minus + "100 z, 100 y)" : std::string{"(x, y, "} + minus + "z)";
        return "(x, y, z) becomes " + place +
               (handedness() < 0 ? ", and yaw changes sign" : ", and yaw stays");
    }

private:
    /// Without a negative zero.
    template <class Number>
    static Number plain(Number number) {
        return number == 0 ? 0 : number;
    }

    int handedness() const { return z_up_ ? -sign_ : sign_; }

    bool z_up_;
    int sign_;  ///< Of the world's z in the target.
};

}  // namespace esker
