// The ground in a physics engine. `bullet_ground` and `jolt_ground` make one.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "esker/streamer.hpp"

namespace esker {

struct PhysicsOptions {
    Position origin;               ///< The place in the world that the engine calls (0, 0, 0).
    double collider_chunks = 1;    ///< How far the ground reaches from a viewer. 1 gives 3 x 3 chunks.
    double quiet_seconds = 0.25;   ///< Colliders follow a brush this long after it stops,
    double longest_seconds = 1;    ///< and this often while it goes on.
    std::vector<Box> underground;  ///< In the world: caves and cellars, from which no body is lifted.
};

/// What an adapter does for a `PhysicsGround`. Its positions are the engine's own.
class PhysicsEngine {
public:
    /// A chunk's ground. Each cell is two triangles, split from (x, z) to (x + 1, z + 1).
    struct Heightfield {
        static constexpr std::uint8_t hole = 255;
        int side = 0;                     ///< Samples along x and along z.
        double spacing = 1;               ///< Metres between them.
        std::vector<float> heights;       ///< Along x, then along z.
        std::vector<std::uint8_t> cells;  ///< The layer of each, or `hole`. At least one has ground.
    };

    struct Capsule {
        Position centre;  ///< From the chunk's corner.
        Rotation rotation;
        float radius = 0;
        float length = 0;  ///< Between the centres of its ends, along its own y. It may be 0.
        bool operator==(const Capsule&) const = default;
    };

    /// Static bodies that are in the engine while this lives.
    class Piece {
    public:
        virtual ~Piece() = default;
        virtual void move_to(const Position& corner) = 0;
    };

    /// The metres by which to raise a body, given the centre of its bounds and the height of their bottom.
    using Rise = std::function<double(const Position& centre, double bottom)>;

    virtual ~PhysicsEngine() = default;
    virtual Result<std::unique_ptr<Piece>> add_ground(std::shared_ptr<const Heightfield> field,
                                                      const Position& corner) = 0;
    virtual Result<std::unique_ptr<Piece>> add_trunks(std::span<const Capsule> trunks,
                                                      const Position& corner) = 0;
    /// Wakes and raises the dynamic bodies over or under a rectangle that collide with the ground.
    virtual void wake(const Rect& rect, const Rise& rise) = 0;
    /// Called by each `PhysicsGround::update`.
    virtual void prepare_step() {}
};

/// Keeps colliders around the viewers. It is for one thread at a time, between the engine's steps, and must
/// end before the engine's world does. Any thread may edit its world meanwhile.
class PhysicsGround {
public:
    /// For an adapter of the game's own.
    static Result<PhysicsGround> create(const World& world, std::unique_ptr<PhysicsEngine> engine,
                                        const PhysicsOptions& options = {});
    ~PhysicsGround();
    PhysicsGround(PhysicsGround&&) noexcept;
    PhysicsGround& operator=(PhysicsGround&&) noexcept;

    /// Once a frame, before the engine's step. Viewers are placed in the world, whatever the origin, and
    /// `seconds` is the game's time since the last call. After an error the rest of the work is still done,
    /// unless `seconds` was wrong.
    Status update(const Viewers& viewers, double seconds);
    /// Blocks until the ground under every viewer is in the engine, with all edits so far.
    Status wait_for_ground(const Viewers& viewers);
    /// Blocks until all ground around the last viewers is in the engine, with all edits so far.
    Status catch_up();
    /// Whether the ground at a place in the world is in the engine. True outside a finite world.
    bool ready(double x, double z) const;

    const Position& origin() const;
    /// Moves the ground's bodies. The game moves its own.
    Status set_origin(const Position& origin);
    Status set_underground(std::span<const Box> boxes);

private:
    struct State;
    explicit PhysicsGround(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace esker
