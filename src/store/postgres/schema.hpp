// The tables of a database, and how they come to be.
#pragma once

#include "store/postgres/connection.hpp"

namespace esker::postgres {

/// Runs the migrations that are due, also while others do, and refuses a newer schema. Without `create` it
/// leaves a database that has no tables alone. It gives whether there are tables now.
Result<bool> prepare_schema(Connection& connection, bool create);

}  // namespace esker::postgres
