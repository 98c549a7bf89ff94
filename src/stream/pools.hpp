#pragma once

#include <mutex>
#include <variant>

#include "esker/streamer.hpp"
#include "stream/key.hpp"
#include "stream/objects/region_tracker.hpp"

namespace esker {

/// In the order of `Kind`.
using Content = std::variant<Mesh, Collider, RegionTracker, Detail>;

std::size_t bytes_held(const Content& content);
/// Whether the game would get nothing from it.
bool is_empty(const Content& content);

/// Contents that are no longer needed, kept for their buffers. Any thread may call it.
class Pools {
public:
    /// A pooled one if there is any, else a new one.
    std::unique_ptr<Content> take(Kind kind);
    /// Frees it instead if the pools would then hold more than `most_bytes`.
    void give(std::unique_ptr<Content> content, std::size_t most_bytes);
    /// Adds buffers of the sizes that a profile will need, unless that passes its `memory_bytes`.
    Status prewarm(const PoolSizes& sizes, const Profile& profile, const WorldInfo& info);

    std::size_t bytes() const;
    std::uint64_t recycled() const;

private:
    mutable std::mutex mutex_;
    std::array<std::vector<std::unique_ptr<Content>>, kind_count> spare_;
    std::size_t bytes_ = 0;
    std::uint64_t recycled_ = 0;
};

}  // namespace esker
