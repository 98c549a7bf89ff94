#include "formats/unturned/records.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_level(std::string_view bytes) {
    return accepted(unturned::parse_level(bytes));
}

Seeds unturned_level_seeds() {
    return {unturned::level_bytes(2048), "\1\0\0\0\0\0\0\0\0\4"s};
}

const Target unturned_level_target{"unturned_level", parse_unturned_level, unturned_level_seeds};

}  // namespace
}  // namespace esker::fuzz
