#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds netpbm_seeds() {
    return {"P5 3 2 255\nabcdef", "P5\n# A note\n2 2\n65535\nabcdefgh", "P6 2 1 255\naaabbb"};
}

const Target netpbm_target{"netpbm", [](std::string_view bytes) { return imports("a.pgm", bytes); },
                           netpbm_seeds};

}  // namespace
}  // namespace esker::fuzz
