// The command line's points, ranges and areas.
#include "../apps/cli/numbers.hpp"

#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_number_list(std::string_view text) {
    int fitting = 0;
    for (std::size_t count = 1; count <= 4; ++count) fitting += cli::parse_numbers(text, count) ? 1 : 0;
    require(fitting <= 1, "a list has two lengths");
    return fitting == 1;
}

const Target numbers_target{"numbers", parse_number_list, [] {
                                return Seeds{"-512,-.5;+1e3 512\r", "0, 7"};
                            }};

}  // namespace
}  // namespace esker::fuzz
