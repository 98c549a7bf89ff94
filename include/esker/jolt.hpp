// The ground in the game's Jolt system. The target esker::jolt compiles the adapter with the game's flags.
#pragma once

#include <cstdint>

#include "esker/physics.hpp"

namespace JPH {
class PhysicsSystem;
}

namespace esker {

/// What the ground's bodies are added with.
struct JoltBodies {
    std::uint32_t object_layer = 0;  ///< The game's layer for what does not move.
    std::uint64_t user_data = 0;
};

/// It puts a contact listener in front of the game's, which still hears everything and has the last word.
Result<PhysicsGround> jolt_ground(const World& world, JPH::PhysicsSystem& system,
                                  const PhysicsOptions& options = {}, const JoltBodies& bodies = {});

}  // namespace esker
