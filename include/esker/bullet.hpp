// The ground in the game's Bullet world. The target esker::bullet compiles the adapter with the game's flags.
#pragma once

#include "esker/physics.hpp"

class btDynamicsWorld;

namespace esker {

/// What the ground's bodies are added with. The defaults are Bullet's for a static body.
struct BulletBodies {
    int group = 2;
    int mask = ~2;
    int user_index = -1;
    void* user_pointer = nullptr;
};

/// It uses none of Bullet's callbacks.
Result<PhysicsGround> bullet_ground(const World& world, btDynamicsWorld& dynamics,
                                    const PhysicsOptions& options = {}, const BulletBodies& bodies = {});

}  // namespace esker
