// Finding places and ways on a Detour mesh. Points are in its coordinates.
#pragma once

#include <DetourNavMesh.h>

#include "nav/layout.hpp"

namespace esker {

struct MeshPlace {
    dtPolyRef polygon = 0;
    Point point;
};

/// The nearest place on the mesh, as seen from above, within `reach` metres.
std::optional<MeshPlace> nearest_place(const dtNavMesh& mesh, const NavLayout& layout, const Point& point,
                                       double reach);

/// The turns of a short way, without its ends. Nothing if there is no way.
std::optional<std::vector<Point>> turns_between(const dtNavMesh& mesh, const MeshPlace& from,
                                                const MeshPlace& to);

}  // namespace esker
