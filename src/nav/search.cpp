// Detour's own search gives up after 65,535 polygons, which a wood of a square kilometre has, and then cannot
// tell whether there is a way. It also aims at the middles of edges, which bends paths on open ground.
#include "nav/search.hpp"

#include <DetourNavMeshQuery.h>

#include <limits>
#include <new>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "base/area.hpp"
#include "nav/facets.hpp"

namespace esker {
namespace {

/// Corners are counted round and round.
Point polygon_corner(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
    const float* position = tile.verts + 3 * polygon.verts[corner % polygon.vertCount];
    return {position[0], position[2]};
}

/// Its sign tells on which side of the line from `a` to `b` the point lies.
double side_of(const Point& a, const Point& b, const Point& point) {
    return (b.x - a.x) * (point.z - a.z) - (b.z - a.z) * (point.x - a.x);
}

Point nearest_in_polygon(const dtMeshTile& tile, const dtPoly& polygon, const Point& point) {
    bool inside = true;
    Point nearest = polygon_corner(tile, polygon, 0);
    for (int i = 0; i < polygon.vertCount; ++i) {
        const Point a = polygon_corner(tile, polygon, i);
        const Point b = polygon_corner(tile, polygon, i + 1);
        inside = inside && side_of(a, b, point) < 0;
        const Point on_edge = nearest_between(a, b, point);
        if (distance_between(on_edge, point) < distance_between(nearest, point)) nearest = on_edge;
    }
    return inside ? point : nearest;
}

/// The point of a link's edge through which the way from `from` to `goal` is shortest.
Point crossing_of(const dtMeshTile& tile, const dtPoly& polygon, const dtLink& link, const Point& from,
                  const Point& goal) {
    const Point a = polygon_corner(tile, polygon, link.edge);
    const Point b = polygon_corner(tile, polygon, link.edge + 1);
    const bool between_tiles = link.side != 0xff;
    const double near = std::abs(side_of(a, b, from));
    const double far = std::abs(side_of(a, b, goal));
    return nearest_between(between_tiles ? point_between(a, b, link.bmin / 255.0) : a,
                           between_tiles ? point_between(a, b, link.bmax / 255.0) : b,
                           near > 0 ? point_between(from, goal, near / (near + far)) : from);
}

struct Visit {
    double walked = std::numeric_limits<double>::infinity();
    Point entry;
    dtPolyRef previous = 0;
    bool done = false;
};

/// A*. Empty if there is no way.
std::vector<dtPolyRef> corridor_between(const dtNavMesh& mesh, const MeshPlace& from, const MeshPlace& to) {
    // References depend on the order in which tiles were rebuilt, so ties go by tile and polygon.
    using Candidate = std::tuple<double, int, int, unsigned, dtPolyRef>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    std::unordered_map<dtPolyRef, Visit> visits;
    const auto offer = [&](dtPolyRef polygon, const Visit& visit) {
        Visit& known = visits[polygon];
        if (known.done || known.walked <= visit.walked) return;
        known = visit;
        const dtMeshHeader& header = *mesh.getTile(static_cast<int>(mesh.decodePolyIdTile(polygon)))->header;
        candidates.emplace(visit.walked + distance_between(visit.entry, to.point), header.x, header.y,
                           mesh.decodePolyIdPoly(polygon), polygon);
    };

    offer(from.polygon, {0, from.point});
    while (!candidates.empty() && std::get<4>(candidates.top()) != to.polygon) {
        const dtPolyRef current = std::get<4>(candidates.top());
        candidates.pop();
        Visit& visit = visits[current];
        if (std::exchange(visit.done, true)) continue;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(current, &tile, &polygon);
        for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
            const Point entry = crossing_of(*tile, *polygon, tile->links[i], visit.entry, to.point);
            offer(tile->links[i].ref, {visit.walked + distance_between(visit.entry, entry), entry, current});
        }
    }
    std::vector<dtPolyRef> corridor;
    if (candidates.empty()) return corridor;
    for (dtPolyRef polygon = to.polygon; polygon != 0; polygon = visits[polygon].previous)
        corridor.push_back(polygon);
    std::reverse(corridor.begin(), corridor.end());
    return corridor;
}

}  // namespace

std::optional<MeshPlace> nearest_place(const dtNavMesh& mesh, const NavLayout& layout, const Point& point,
                                       double reach) {
    const Point place{point.x + layout.area.x0, point.z + layout.area.z0};
    const Area tiles = layout.tiles_in(with_margin({place.x, place.z, place.x, place.z}, reach));
    std::optional<MeshPlace> best;
    for (std::int64_t z = tiles.z; z < tiles.end_z(); ++z) {
        for (std::int64_t x = tiles.x; x < tiles.end_x(); ++x) {
            const dtMeshTile* tile = mesh.getTileAt(static_cast<int>(x), static_cast<int>(z), 0);
            for (int i = 0; tile != nullptr && i < tile->header->polyCount; ++i) {
                const Point nearest = nearest_in_polygon(*tile, tile->polys[i], point);
                const double distance = distance_between(nearest, point);
                if (distance >= reach) continue;
                reach = distance;
                best = {mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(i), nearest};
            }
        }
    }
    return best;
}

std::optional<std::vector<Point>> turns_between(const dtNavMesh& mesh, const MeshPlace& from,
                                                const MeshPlace& to) {
    const std::vector<dtPolyRef> corridor = corridor_between(mesh, from, to);
    if (corridor.empty()) return std::nullopt;

    const auto on_mesh = [](const Point& point) {
        return std::array<float, 3>{static_cast<float>(point.x), 0, static_cast<float>(point.z)};
    };
    const int polygons = static_cast<int>(corridor.size());
    const int room = 2 * polygons + 2;
    std::vector<float> corners(3 * static_cast<std::size_t>(room));
    int count = 0;
    dtNavMeshQuery query;
    if (dtStatusFailed(query.init(&mesh, 16))) throw std::bad_alloc{};
    query.findStraightPath(on_mesh(from.point).data(), on_mesh(to.point).data(), corridor.data(), polygons,
                           corners.data(), nullptr, nullptr, &count, room);
    std::vector<Point> turns;
    for (int i = 1; i + 1 < count; ++i) turns.push_back({corners[3 * i], corners[3 * i + 2]});
    return turns;
}

}  // namespace esker
