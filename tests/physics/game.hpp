// The fixture of the physics tests: a world, an engine and a frame loop.
#pragma once

#include "physics/scene.hpp"
#include "support/worlds.hpp"

namespace esker::test {

struct Engine {
    const char* name;
    std::unique_ptr<Scene> (*make_scene)();
    friend void PrintTo(const Engine& engine, std::ostream* out) { *out << engine.name; }
};

inline const std::string small_chunks = "[world]\nchunk_cells = 16\n";
inline const std::string rough_hills = "[[height]]\nstep = 'noise'\nfrequency = 0.03\namplitude = 12\n";

/// Flat soil at 0, on which the other layers can be painted.
inline const std::string meadow = small_chunks + R"(
[[layer]]
name = 'soil'
material = { friction = 0.8 }
[[layer]]
name = 'ice'
weight = 0
material = { friction = 0.16 }
[[layer]]
name = 'rubber'
weight = 0
material = { friction = 0.8, bounce = 0.7 }
)";
inline constexpr int ice = 1;
inline constexpr int rubber = 2;

class Physics : public testing::TestWithParam<Engine> {
protected:
    /// The viewer stands in the chunk that begins at the origin.
    void start(const World& terrain, const PhysicsOptions& options = {}) {
        ground.reset();
        world = terrain;
        viewer = {options.origin.x + 8, 0, options.origin.z + 8};
        ground = must(scene->add_ground(terrain, options));
        must(ground->wait_for_ground(viewer));
        must(ground->catch_up());
    }

    void edit_at_once(const Edit& edit) {
        must(world->apply(edit));
        must(ground->catch_up());
    }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            must(ground->update(viewer, frame_seconds));
            scene->step();
        }
    }

    /// By a ray in the engine, in the world's coordinates. NaN on a miss.
    double collider_height(double x, double z) const {
        const Position origin = ground->origin();
        const std::optional<Position> hit =
            scene->cast({x - origin.x, 100, z - origin.z}, {x - origin.x, -100, z - origin.z});
        return hit ? hit->y + origin.y : NAN;
    }

    std::unique_ptr<Scene> scene = GetParam().make_scene();
    std::optional<World> world;
    std::optional<PhysicsGround> ground;
    Position viewer;
};

}  // namespace esker::test
