#include "formats/meshes/exact_mesh.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds ply_seeds() {
    const std::string elements =
        "element vertex 3\nproperty short x\nproperty short y\nproperty uchar z\nelement face 1\nproperty "
        "list uchar uchar vertex_indices\nend_header\n";
    return {"ply\nformat ascii 1.0\n" + elements + "0 1 0\n0 2 1\n1 3 1\n3 0 1 2\n",
            "ply\nformat binary_big_endian 1.0\n" + elements + std::string(15, 65) + "\3\0\1\2"s};
}

const Target ply_target{"ply", [](std::string_view bytes) { return accepted(exact_ply(bytes)); }, ply_seeds};

}  // namespace
}  // namespace esker::fuzz
