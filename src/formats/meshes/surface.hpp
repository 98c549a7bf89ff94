// Meshes on their way to a grid: files become triangles, and triangles become rows of heights.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "formats/height_formats.hpp"

namespace esker {

using Triangle = std::array<Position, 3>;

/// What one mesh file holds.
struct MeshFile {
    std::vector<Triangle> triangles;  ///< Metres, after the transforms of their nodes, in the file's axes.
    ImportSettings::Up up = ImportSettings::Up::detect;  ///< If the file says so.
    double unit_metres = 1;                              ///< What its lengths were multiplied by.
    std::set<std::string> names;                         ///< Of all its nodes, chosen or not.
};

/// Keeps what the settings' nodes choose. Errors do not name the file.
Result<MeshFile> read_mesh_file(const File& file, const ImportSettings& settings);

/// Triangles in the world's axes, none of them upright.
struct MeshSurface {
    std::vector<Triangle> triangles;
    Rect bounds;
};

/// Twice the area that a triangle covers from above; negative if it faces down.
inline double twice_footprint(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/// All of the input's files as one.
Result<MeshSurface> read_surface(const Input& input);

/// Where the samples of a surface lie.
struct RayGrid {
    Point corner;  ///< The north-western sample.
    int columns = 0;
    int rows = 0;
    double spacing = 1;

    Point at(int column, int row) const { return {corner.x + column * spacing, corner.z + row * spacing}; }
};

/// Metres by which a ray may pass beside a triangle and still hit it, since files round their vertices.
inline double ray_tolerance(double spacing) {
    return std::min(spacing / 1000, 0.01);
}

/// Chooses a spacing if the settings have none.
Result<RayGrid> plan_ray_grid(const MeshSurface& surface, const ImportSettings& settings);

/// The top of the surface, with NaN where rays miss. Each sample has `supersample` squared rays.
Result<Rows> cast_rows(MeshSurface surface, const RayGrid& grid, int supersample, const Jobs& jobs);

}  // namespace esker
