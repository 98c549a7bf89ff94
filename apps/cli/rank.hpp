// Which of a cluster job's processes this is.
#pragma once

#include "esker/bake.hpp"

namespace esker::cli {

/// Nothing unless both are whole numbers, and the index is from 0 to below the count.
std::optional<Shard> shard_of(std::string_view index, std::string_view count);

/// The share that the launcher's variables give this process: all, outside of mpirun and srun.
Result<Shard> shard_from_rank();

}  // namespace esker::cli
