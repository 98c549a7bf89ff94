#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// The first seven bytes are the name, which places the tile.
bool parse_hgt(std::string_view bytes) {
    std::string name{bytes.substr(0, 7)};
    std::replace_if(
        name.begin(), name.end(), [](char letter) { return letter == '/' || letter == 0; }, '_');
    const bool read = imports(name + ".hgt", bytes.substr(name.size()));
    std::filesystem::remove(scratch() / (name + ".hgt"));
    return read;
}

const Target hgt_target{"hgt", parse_hgt, [] { return Seeds{"N44W072" + small_hgt()}; }};

}  // namespace
}  // namespace esker::fuzz
