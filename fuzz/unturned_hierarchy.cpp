#include "formats/unturned/hierarchy.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_hierarchy(std::string_view bytes) {
    Result<unturned::TileList> tiles = unturned::parse_hierarchy(bytes);
    if (!accepted(tiles)) return false;
    if (!tiles->empty()) tiles->erase(tiles->begin());
    (*tiles)[{1, 2}][3].bytes[0] = 4;
    const Result<std::string> text = unturned::hierarchy_with(bytes, *tiles);
    if (!accepted(text)) return true;
    const Result<unturned::TileList> again = unturned::parse_hierarchy(*text);
    require(accepted(again) && *again == *tiles, "the tiles do not come back");
    return true;
}

Seeds unturned_hierarchy_seeds() {
    return {*unturned::hierarchy_with("", {{{-1, 0}, {}}, {{1, 2}, {}}}), R"("Items" [ { "Type" "a" } ])"};
}

const Target unturned_hierarchy_target{"unturned_hierarchy", parse_unturned_hierarchy,
                                       unturned_hierarchy_seeds};

}  // namespace
}  // namespace esker::fuzz
