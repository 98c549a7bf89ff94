#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_raw(std::string_view bytes) {
    const bool guessed = imports("a.raw", bytes);
    const bool given = imports("a.r32", bytes, {.width = 7});
    return guessed || given;
}

const Target raw_target{"raw", parse_raw, [] {
                            return Seeds{converted(".r16"), converted(".r32"), std::string(2 * 33 * 33, 'a')};
                        }};

}  // namespace
}  // namespace esker::fuzz
