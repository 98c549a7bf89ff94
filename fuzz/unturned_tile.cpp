#include "formats/unturned/records.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_tile(std::string_view bytes) {
    if (accepted(unturned::check_heightmap(bytes))) {
        const std::uint16_t last = unturned::height_in(bytes, bytes.size() / 2 - 1);
        require(unturned::stored_height(unturned::metres_of(last)) == last, "a height does not come back");
        return true;
    }
    if (!accepted(unturned::check_holes(bytes))) return accepted(unturned::check_splatmap(bytes));
    require(bytes.back() != 0 || unturned::is_hole(bytes, 65535), "the last hole is lost");
    return true;
}

Seeds unturned_tile_seeds() {
    return {unturned::TileBytes::no_holes(), unturned::TileBytes::level_heights(),
            unturned::TileBytes::first_slot_weights()};
}

const Target unturned_tile_target{"unturned_tile", parse_unturned_tile, unturned_tile_seeds};

}  // namespace
}  // namespace esker::fuzz
