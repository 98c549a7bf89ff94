// Showing pages in a world, as one change.
#pragma once

#include "edit/revision.hpp"
#include "sync/client/followed.hpp"

namespace esker::sync {

/// A null slot stands for an empty page. If the world has all of them already, nothing happens.
void show_pages(World::State& world, const ByPage<Snapshot::Slot>& pages);

}  // namespace esker::sync
