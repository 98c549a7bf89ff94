#include "harness.hpp"

namespace esker::fuzz {
namespace {

const Target exr_target{"exr", [](std::string_view bytes) { return imports("a.exr", bytes); },
                        [] { return Seeds{converted(".exr")}; }};

}  // namespace
}  // namespace esker::fuzz
