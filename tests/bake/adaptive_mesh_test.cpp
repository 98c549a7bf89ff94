#include "bake/gltf/adaptive_mesh.hpp"

#include <cmath>

#include "support/dice.hpp"
#include "support/surface_check.hpp"

namespace esker::test {
namespace {

/// Heights and holes with their margin.
struct MeshedLand {
    MeshedLand(int wide, int deep, const std::function<double(int, int)>& height,
               const std::function<bool(int, int)>& hole = {})
        : columns(wide), rows(deep) {
        for (int z = -1; z <= rows; ++z) {
            for (int x = -1; x <= columns; ++x) {
                heights.push_back(height(x, z));
                if (hole) holes.push_back(hole(x, z));
            }
        }
    }

    gltf::Relief relief() const { return {columns, rows, heights, holes}; }

    /// Checks each mesh, and returns the finest.
    gltf::Triangles checked(const std::vector<double>& errors) const {
        const gltf::Relief land = relief();
        const std::vector<gltf::Triangles> meshes = gltf::adaptive_meshes(land, errors, errors[0]);
        for (std::size_t level = 0; level < errors.size(); ++level) {
            SurfaceCheck check{columns, rows, [&](int x, int z) { return heights[land.index(x, z)]; },
                               [&](int x, int z) { return land.is_hole(x, z); }};
            for (const int sample : meshes[level]) {
                const int x = sample % columns, z = sample / columns;
                check.add_corner(x, z, heights[land.index(x, z)], errors[level]);
            }
            check.expect_whole();
        }
        return meshes[0];
    }

    int columns;
    int rows;
    std::vector<float> heights;
    std::vector<std::uint8_t> holes;
};

TEST(AdaptiveMesh, StaysWithinItsErrorAndLeavesOutTheHoles) {
    Dice dice;
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const double rough = round % 3, holed = round % 4 == 0 ? 0.05 : 0,
                     radius = round % 2 * dice.between(1, 15);
        const MeshedLand land{
            round < 4 ? 2 : dice.whole(2, 40), dice.whole(2, 40),
            [&](int x, int z) {
                const double spike = dice.between(0, 1) < 0.004 ? 900 : 0;
                return 6 * std::sin(0.2 * x) * std::cos(0.13 * z) + dice.between(0, rough) + spike;
            },
            [&](int x, int z) { return dice.between(0, 1) < holed || std::hypot(x - 9, z - 5) < radius; }};
        land.checked({round % 5 == 0 ? 0 : dice.between(0, 1), 2, 50});
    }
}

TEST(AdaptiveMesh, APlaneIsTwoTrianglesAndASpikeIsKept) {
    EXPECT_EQ(MeshedLand(40, 23, [](int, int) { return 1234.567; }).checked({0}).size(), 6);
    EXPECT_EQ(MeshedLand(40, 23, [](int x, int z) { return 0.375 * x - 3 * z; }).checked({0}).size(), 6);
    const MeshedLand spiked{40, 23, [](int x, int z) { return x == 7 && z == 11 ? 0.5 : 0; }};
    EXPECT_THAT(spiked.checked({0.49}), testing::Contains(11 * 40 + 7));
    EXPECT_EQ(spiked.checked({0.5}).size(), 6);
}

}  // namespace
}  // namespace esker::test
