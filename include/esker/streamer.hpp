// Streaming: once a frame, the game says where its viewers are and hears what to show.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>

#include "esker/profile.hpp"

namespace esker {

struct Viewer {
    Position position;
    bool sees = true;  ///< False for one that needs only colliders, such as a creature or a remote player.
    /// For `Profile::screen_error`: the picture's height in pixels over 2 tan(half its vertical field of
    /// view).
    double focal_pixels = 935;
};

/// As an argument: a list of viewers, one viewer, one position, `{x, y, z}`, or `{}` for none. It copies no
/// list.
class Viewers {
public:
    Viewers() = default;
    template <std::convertible_to<std::span<const Viewer>> List>
    Viewers(const List& list) : list_(list) {}
    Viewers(const Viewer& only) : only_(only) {}
    Viewers(const Position& only) : only_(Viewer{only}) {}
    Viewers(double x, double y, double z) : Viewers(Position{x, y, z}) {}

    std::span<const Viewer> list() const { return only_ ? std::span{&*only_, 1} : list_; }

private:
    std::optional<Viewer> only_;
    std::span<const Viewer> list_;
};

/// One thing for the game to do. Exactly one of the pointers is set. It stays the same, and valid, from the
/// thing's `add` until the update after its `drop`.
struct Change {
    enum Action {
        add,      ///< Upload it, hidden.
        show,     ///< Draw it; or, for a collider, put it in the physics world.
        hide,     ///< Keep it, as it may be shown again.
        replace,  ///< Upload it again; of a region, only the batches that have changed.
        drop,     ///< Free it. It is hidden already, and its lists may be empty.
    };

    Action action = add;
    /// For the game's own arrays: small, counted for each kind of thing, and used again after a `drop`.
    int slot = 0;
    const Mesh* mesh = nullptr;
    const Collider* collider = nullptr;
    const ObjectRegion* objects = nullptr;
    const Detail* detail = nullptr;
};

/// A height from whatever ground is in memory.
struct ResidentHeight {
    float height = 0;
    int level = 0;  ///< How coarse that ground is. At 0 the height is that of `World::height`.
};

/// Keeps a rectangle hot while a copy of it lives. It is for the streamer's thread, and may outlive the
/// streamer.
class HotRegion {
public:
    /// From 0 to 1, as of the last update. It is 1 only when all is made.
    double progress() const { return *progress_; }

private:
    friend class Streamer;
    explicit HotRegion(std::shared_ptr<const double> progress) : progress_(std::move(progress)) {}
    std::shared_ptr<const double> progress_;
};

/// Buffers to allocate ahead of their use.
struct PoolSizes {
    int meshes = 0;
    int colliders = 0;
    int regions = 0;
    int objects_per_region = 1000;
};

struct StreamStats {
    int pending = 0;               ///< Things that are wanted, and not yet made or not yet added.
    std::size_t used_bytes = 0;    ///< Of what is in view or hot.
    std::size_t warm_bytes = 0;    ///< Of what is kept in case it returns.
    std::size_t pooled_bytes = 0;  ///< Of empty buffers.

    // Since the streamer began.
    std::uint64_t made = 0;
    std::uint64_t from_disk = 0;  ///< The part of those that `Host::cache` supplied.
    std::uint64_t recycled = 0;   ///< The part of those that went into a pooled buffer.
    std::uint64_t returned = 0;   ///< Came back from the warm cache, and so were not made again.
    std::uint64_t cancelled = 0;
};

/// It is for one thread at a time. Other threads may use its world meanwhile.
class Streamer {
public:
    /// With a profile that does not suit the world it does nothing, and `status` says why.
    explicit Streamer(const World& world, const Profile& profile = Profile::desktop());
    /// Cancels its work. What its changes pointed to is freed.
    ~Streamer();
    Streamer(Streamer&&) noexcept;
    Streamer& operator=(Streamer&&) noexcept;

    /// Once a frame. Never waits. Carry out all the changes, in order, before the next call.
    std::span<const Change> update(const Viewers& viewers);
    /// Like `update`, but ignores the budgets, and works until the ground under every viewer is `ready`.
    std::span<const Change> wait_for_ground(const Viewers& viewers);
    /// The same, until nothing is pending.
    std::span<const Change> wait_for_all(const Viewers& viewers);

    /// Whether the full-detail mesh and the collider at a point are shown, as far as a viewer wants them
    /// there. False if none wants either; true outside a finite world.
    bool ready(double x, double z) const;
    /// Never generates. Nothing in a hole, outside the world, or where no ground is in memory.
    std::optional<ResidentHeight> height(double x, double z) const;

    /// The meshes that are shown, until the next update. They do not overlap.
    std::span<const Mesh* const> shown() const;
    /// How much of each vertex's `morph` to add in this frame, from 0 to 1.
    float morph(const Mesh& mesh) const;

    /// Makes, in the course of updates, all that a viewer anywhere in the rectangle would want, and keeps it.
    /// Refused if that does not fit in `Profile::memory_bytes`.
    Result<HotRegion> keep_hot(const Rect& rect);
    Status prewarm(const PoolSizes& sizes);

    const Profile& profile() const;
    /// Takes effect within the budgets, over the next updates. `mesh` and `collider_step` cannot change.
    Status set_profile(const Profile& profile);

    /// Why something that is wanted is missing, if anything is. Each failure also goes to the host's log.
    Status status() const;
    StreamStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker
