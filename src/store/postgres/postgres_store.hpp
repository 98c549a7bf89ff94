// A store in a PostgreSQL database. These two put the world's name in their errors.
#pragma once

#include "esker/store.hpp"
#include "store/store.hpp"

namespace esker {

/// The writers of a world that it replaces are kept out from now on.
Result<std::shared_ptr<Store>> create_postgres_store(const DatabaseWorld& place, bool replace);
/// A read-only one goes on showing the world as it is now, unless its connection breaks.
Result<std::shared_ptr<Store>> open_postgres_store(const DatabaseWorld& place, bool read_only);

}  // namespace esker
