// Takes the place of the folder postgres in a build without libpq.
#include "base/errors.hpp"
#include "store/postgres/postgres_store.hpp"

namespace esker {
namespace {

Error no_postgres() {
    return bad_input(
        "this Esker was built without PostgreSQL; install libpq-dev, 14 or later, and build it again");
}

}  // namespace

Result<std::shared_ptr<Store>> create_postgres_store(const DatabaseWorld& /*place*/, bool /*replace*/) {
    return no_postgres();
}

Result<std::shared_ptr<Store>> open_postgres_store(const DatabaseWorld& /*place*/, bool /*read_only*/) {
    return no_postgres();
}

Result<std::vector<std::string>> database_worlds(const std::string& /*url*/) {
    return no_postgres();
}

}  // namespace esker
