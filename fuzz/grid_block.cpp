#include "sealed.hpp"

namespace esker::fuzz {
namespace {

bool parse_grid_block(std::string_view body) {
    std::vector<float> values(16);
    return accepted(decode_floats(sealed(body), values));
}

const Target grid_block_target{"grid_block", parse_grid_block,
                               [] { return Seeds{body_of(encode_floats(std::vector<float>(16, 2.5F)))}; }};

}  // namespace
}  // namespace esker::fuzz
