// An edit as the one C struct, and as one of the C++ types.
#pragma once

#include "esker/edit.hpp"
#include "esker/esker.h"

namespace esker::capi {

/// Of a kind that C can make. Its defaults are those of the C++ type.
EskerEdit default_edit(std::int32_t kind);
Edit edit_from(const EskerEdit& flat);
/// It points into `edit`.
EskerEdit flat_edit(const Edit& edit);

}  // namespace esker::capi
