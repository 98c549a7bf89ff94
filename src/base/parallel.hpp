#pragma once

#include <cstddef>
#include <functional>

#include "esker/host.hpp"

namespace esker {

/// Runs `task(0)` to `task(count - 1)` on the calling thread and the host's jobs, starting them in order and
/// in the standard float mode. The first failure stops further tasks from starting; of several, the one with
/// the lowest index is returned. Calls may nest. `progress` is called on the calling thread only.
Status parallel_for(const Jobs& jobs, std::size_t count, const std::function<Status(std::size_t)>& task,
                    const Progress& progress = {});

}  // namespace esker
