#include "formats/unturned/tables.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_tables(std::string_view bytes) {
    return accepted(unturned::Tables{}.extend(bytes));
}

Seeds unturned_tables_seeds() {
    return {"[[material]]\nname = 'a'\ncolor = '#102030'\n[[tree]]\nkind = 'b'\nid = 4\nguid = '" +
            std::string(32, 'e') + "'\n[[bundle]]\nmaterials = ['a']\nsha1 = '" + std::string(40, '1') + "'"};
}

const Target unturned_tables_target{"unturned_tables", parse_unturned_tables, unturned_tables_seeds};

}  // namespace
}  // namespace esker::fuzz
