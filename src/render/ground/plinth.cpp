#include "render/ground/plinth.hpp"

#include <algorithm>
#include <array>

#include "base/area.hpp"

namespace esker::render {
namespace {

Rect square_of_tile(const Mesh& mesh) {
    const double width = (mesh.side - 1) * mesh.spacing;
    return {mesh.origin.x, mesh.origin.z, mesh.origin.x + width, mesh.origin.z + width};
}

/// The metres of world beyond each edge of a square.
std::array<double, 4> world_beyond(const Rect& square, const Rect& world) {
    return {square.x0 - world.x0, world.x1 - square.x1, square.z0 - world.z0, world.z1 - square.z1};
}

}  // namespace

double plinth_foot(const WorldInfo& info) {
    if (!info.bounds) return -1e30;
    const auto side = static_cast<double>(std::max(info.bounds->columns, info.bounds->rows));
    return info.height_range.low - 0.03 * side * info.spacing;
}

bool sees_plinth(const Pass& pass, const WorldInfo& info, const Mesh& mesh) {
    if (!info.bounds) return false;
    const Rect world = extent_of(*info.bounds, info.spacing);
    if (touches(world, {pass.eye.x, pass.eye.z, pass.eye.x, pass.eye.z})) return false;
    const Rect reach = with_margin(square_of_tile(mesh), 2 * mesh.spacing);
    const auto beyond = world_beyond(reach, world);
    if (*std::min_element(beyond.begin(), beyond.end()) > 0) return false;
    return pass.view.sees(
        {{reach.x0, plinth_foot(info), reach.z0}, {reach.x1, mesh.bounds.high.y, reach.z1}});
}

int edges_to_stretch(const WorldInfo& info, const Mesh& mesh, std::span<const Mesh* const> shown) {
    if (!info.bounds) return 0;
    const Rect world = extent_of(*info.bounds, info.spacing);
    const Rect square = square_of_tile(mesh);
    const Rect part = common_part(square, world);
    const std::array<double, 4> beyond = world_beyond(square, world);
    const double half = info.spacing / 2;
    int edges = 0;
    for (int edge = 0; edge < 4; ++edge) {
        // The neighbour is at most one level coarser.
        if (beyond[edge] < half || beyond[edge] > 2 * mesh.spacing) continue;
        const double x = edge == 0 ? part.x0 - half : edge == 1 ? part.x1 + half : (part.x0 + part.x1) / 2;
        const double z = edge == 2 ? part.z0 - half : edge == 3 ? part.z1 + half : (part.z0 + part.z1) / 2;
        const auto lies_there = [&](const Mesh* other) {
            return touches(square_of_tile(*other), {x, z, x, z});
        };
        if (std::none_of(shown.begin(), shown.end(), lies_there)) edges |= 1 << edge;
    }
    return edges;
}

}  // namespace esker::render
