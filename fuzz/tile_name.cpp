#include "formats/tiles/tile_name.hpp"

#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_name_of_tile(std::string_view bytes) {
    const std::optional<TileName> name = parse_tile_name(std::string{bytes});
    if (!name) return false;
    require(name->series.size() <= bytes.size() && name->series.find('*') != name->series.rfind('*'),
            "the series does not have a star for each number");
    return true;
}

Seeds tile_name_seeds() {
    return {"land_x-1_y2.png", "land_r1_c0.raw", "land_00_01_16bit.r16", "13/4095/2724.png"};
}

const Target tile_name_target{"tile_name", parse_name_of_tile, tile_name_seeds};

}  // namespace
}  // namespace esker::fuzz
