#pragma once

#include "esker/host.hpp"

namespace esker {

/// The cap that `ESKER_SIMD` names; the widest if it is unset or empty.
Result<Simd> simd_from_environment();

}  // namespace esker
