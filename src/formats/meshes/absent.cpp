// Takes the place of open_mesh.cpp where Assimp or Embree is missing.
#include "base/errors.hpp"
#include "formats/height_formats.hpp"

namespace esker {

Result<Raster> open_mesh(const Input& /*input*/) {
    return bad_input(
        "is a mesh, but this Esker was built without Assimp and Embree, which it needs for those");
}

}  // namespace esker
