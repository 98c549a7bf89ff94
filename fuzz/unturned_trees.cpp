#include "formats/unturned/trees.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_trees(std::string_view bytes) {
    const Result<unturned::Trees> trees = unturned::parse_trees(bytes);
    if (!accepted(trees)) return false;
    require(trees->version != 8 || unturned::trees_bytes(trees->records) == bytes,
            "the trees do not come back");
    return true;
}

Seeds unturned_trees_seeds() {
    const std::string guid = "\x10\0"s + std::string(16, 'g');
    const std::string place(13, 'A');
    const std::string other_regions(8190, 0);
    return {"\4\1\0\7"s + place + other_regions, "\5\1\0\7\0"s + place + other_regions,
            "\6\1\0\7\0"s + guid + place + other_regions, "\7\1\0\0\0"s + guid + place,
            unturned::trees_bytes(std::vector<unturned::Tree>(2))};
}

const Target unturned_trees_target{"unturned_trees", parse_unturned_trees, unturned_trees_seeds};

}  // namespace
}  // namespace esker::fuzz
