#include "formats/meshes/exact_mesh.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds obj_seeds() {
    return {"o land\nv 0 1 0\nv 0 2 1\nv 1 3 1\nv 1 \\\n2,5 0\nf 1/1 2//1 -2 4\n"};
}

const Target obj_target{"obj", [](std::string_view bytes) { return accepted(exact_obj(bytes)); }, obj_seeds};

}  // namespace
}  // namespace esker::fuzz
