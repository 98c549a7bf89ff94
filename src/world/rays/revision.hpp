#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace esker {

/// Stops a ray from keeping a page that it read before the ground changed.
struct RayRevision {
    std::mutex mutex;  ///< Held to keep pages, and to forget them.
    std::atomic<std::uint64_t> number = 0;
};

}  // namespace esker
