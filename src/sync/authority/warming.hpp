// Generating an edit's ground ahead of it, so that a round never waits for that.
#pragma once

#include "sync/authority/inbox.hpp"
#include "sync/authority/keys.hpp"

namespace esker::sync::serving {

/// Generates the ground and the objects under some samples on this thread. A failure is left for the edit to
/// meet.
void warm_now(const World& world, const Area& samples);

class Warmer {
public:
    Warmer(World world, std::shared_ptr<Waker> waker);

    /// Whether edits that read these samples can go ahead. If not, a job is under way, and wakes the host.
    /// Only the `first` time does it insist on the cache, which may be too small to hold them all.
    bool ready(std::span<const Area> samples, bool first);

private:
    /// Set once the job has ended.
    using Done = std::shared_ptr<std::atomic<bool>>;

    bool ready(const Area& samples, bool first);
    void start(const Done& job, const Area& samples);

    World world_;
    std::shared_ptr<Waker> waker_;
    /// The squares that were asked for lately, about as many as the world's cache holds.
    HashedByPage<Done> young_;
    HashedByPage<Done> old_;
};

}  // namespace esker::sync::serving
