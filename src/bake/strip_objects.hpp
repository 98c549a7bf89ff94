#pragma once

#include "bake/canopy.hpp"
#include "bake/object_table.hpp"

namespace esker {

/// Places the objects of one strip of a baked area, once, for the table and the canopy. Either may be null.
Status add_objects(const World& world, const Area& baked, const Strip& strip, ObjectTable* table,
                   Canopy* canopy);

}  // namespace esker
