#pragma once

#include "generate/builder.hpp"

namespace esker {

/// Adds a stage that is 1 outside the world's outline and at its files' holes, else 0. Null if it has
/// neither.
const Stage* add_voids(Builder& builder);

}  // namespace esker
