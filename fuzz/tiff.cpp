#include "harness.hpp"

namespace esker::fuzz {
namespace {

const Target tiff_target{"tiff", [](std::string_view bytes) { return imports("a.tif", bytes); },
                         [] { return Seeds{converted(".tif")}; }};

}  // namespace
}  // namespace esker::fuzz
