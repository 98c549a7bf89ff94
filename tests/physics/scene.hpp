// A game's physics world, in either engine.
#pragma once

#include "esker/physics.hpp"

namespace esker::test {

inline constexpr double frame_seconds = 1.0 / 60;
inline constexpr double gravity = 10;
inline constexpr double ball_radius = 0.5;

/// It has a friction of 1 and no damping, and leaves bouncing to the ground.
struct Ball {
    Position position;
    Position velocity;
    bool rolls = true;
    bool is_ghost = false;  ///< In a group or layer that does not collide with the ground.
};

/// Positions are the engine's.
class Scene {
public:
    virtual ~Scene() = default;
    virtual Result<PhysicsGround> add_ground(const World& world, const PhysicsOptions& options) = 0;
    virtual int add(const Ball& ball) = 0;
    virtual void step() = 0;
    virtual Position position(int ball) const = 0;
    virtual bool is_asleep(int ball) const = 0;
    virtual void put_to_sleep(int ball) = 0;
    /// The first hit on a body with the layer or group and the user data that the ground was given.
    virtual std::optional<Position> cast(const Position& from, const Position& to) const = 0;
    virtual int bodies() const = 0;
    /// Sets a contact callback of the game's own, which counts its calls.
    virtual void count_contacts(int& count) = 0;

    /// Metres that the manual allows a collider to be off, given the range of a chunk's heights.
    virtual double tolerance(double range) const = 0;
    /// What the engine makes of a layer's friction and a ball's.
    virtual double combined_friction(double layer) const = 0;
};

std::unique_ptr<Scene> bullet_scene();
std::unique_ptr<Scene> jolt_scene();

}  // namespace esker::test
