// A world's host, from the caller's options.
#pragma once

#include "esker/esker.h"
#include "esker/host.hpp"

namespace esker::capi {

Host host_from(const EskerWorldOptions& options);

/// How many errors such hosts have heard on this thread. A single query tells of a failure in no other way.
unsigned errors_logged();

}  // namespace esker::capi
