#include "formats/meshes/exact_mesh.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds stl_seeds() {
    return {
        "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 1\nvertex 1 0 2\nvertex 0 1 "
        "3\nendloop\nendfacet\nendsolid a\n"};
}

const Target stl_target{"stl", [](std::string_view bytes) { return accepted(exact_text_stl(bytes)); },
                        stl_seeds};

}  // namespace
}  // namespace esker::fuzz
