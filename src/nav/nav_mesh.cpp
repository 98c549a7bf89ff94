// A navigation mesh that follows its world.
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/parallel.hpp"
#include "nav/facets.hpp"
#include "nav/open_cells.hpp"
#include "nav/search.hpp"
#include "nav/tile.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// Metres around the area within which objects are looked at, in case their trunks reach into it.
constexpr double object_outskirts = 64;
/// Metres. It covers the rounding of Detour's floats, so that the points of a path are walkable.
constexpr double on_mesh_tolerance = 0.005;
constexpr double path_point_spacing = 1;

/// Row, then column.
using NavTileKey = std::pair<std::int64_t, std::int64_t>;

std::string place_text(const Point& point) {
    return concat("(", rounded_text(point.x, 10), ", ", rounded_text(point.z, 10), ")");
}

}  // namespace

struct NavMesh::State {
    State(World followed, const NavLayout& laid_out) : world(std::move(followed)), layout(laid_out) {}

    World world;
    NavLayout layout;

    std::shared_mutex mesh_mutex;
    dtNavMesh mesh;

    std::mutex update_mutex;
    double reach = 0;  ///< The greatest `trunk_reach` ever seen.

    std::mutex changes_mutex;
    std::map<NavTileKey, Rect> changes;  ///< Merged by the tile of their centres, which bounds their number.
    Subscription subscription;           ///< Last, so that it ends first.

    void note_change(const Rect& rect);
    Result<int> rebuild(const std::map<NavTileKey, Rect>& changed, const Progress& progress);
    Status measure_trunks(const Rect& rect, const Progress& progress);
    Status replace_tile(const NavTileKey& key, NavTile& tile);
    Point local(const Point& point) const { return {point.x - layout.area.x0, point.z - layout.area.z0}; }
    Point global(const Point& point) const { return {point.x + layout.area.x0, point.z + layout.area.z0}; }
    Result<MeshPlace> place_of(std::string_view name, const Point& point) const;
    Result<std::vector<Point>> corners_between(const Point& from, const Point& to);
};

void NavMesh::State::note_change(const Rect& rect) {
    const Rect watched = with_margin(layout.area, greater(object_outskirts, layout.ground_margin));
    if (!touches(rect, watched)) return;
    const Rect part = common_part(rect, watched);
    const Point centre = local(point_between({part.x0, part.z0}, {part.x1, part.z1}, 0.5));
    const NavTileKey key{locate(centre.z / layout.tile_size()).cell,
                         locate(centre.x / layout.tile_size()).cell};
    const std::lock_guard lock{changes_mutex};
    Rect& all = changes.try_emplace(key, part).first->second;
    all = enclosing(all, part);
}

Status NavMesh::State::measure_trunks(const Rect& rect, const Progress& progress) {
    const std::vector<Rect> slices = object_slices(world.info(), rect);
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const double share = 1 / static_cast<double>(slices.size());
        const double done = static_cast<double>(i) * share;
        const Result<std::vector<Object>> objects =
            world.objects(slices[i], progress_part(progress, done, done + share));
        ESKER_TRY(objects);
        for (const Object& object : *objects) reach = greater(reach, trunk_reach(object));
    }
    return {};
}

Status NavMesh::State::replace_tile(const NavTileKey& key, NavTile& tile) {
    if (const dtTileRef old = mesh.getTileRefAt(static_cast<int>(key.second), static_cast<int>(key.first), 0))
        mesh.removeTile(old, nullptr, nullptr);
    if (!tile.data) return {};
    if (dtStatusFailed(mesh.addTile(tile.data.get(), tile.size, DT_TILE_FREE_DATA, 0, nullptr)))
        return bad_input("navigation: Detour refused a tile");
    std::ignore = tile.data.release();
    return {};
}

Result<int> NavMesh::State::rebuild(const std::map<NavTileKey, Rect>& changed, const Progress& progress) {
    constexpr double measuring = 0.3;  // Its share of the progress.
    const double share = measuring / static_cast<double>(changed.size());
    double done = 0;
    for (const auto& [key, rect] : changed) {
        ESKER_TRY(
            measure_trunks(with_margin(rect, layout.cell), progress_part(progress, done, done + share)));
        done += share;
    }

    const double margin = greater(layout.ground_margin, object_margin(layout, reach));
    std::set<NavTileKey> stale;
    for (const auto& [key, rect] : changed) {
        const Area tiles = layout.tiles_in(with_margin(rect, margin));
        for (std::int64_t z = tiles.z; z < tiles.end_z(); ++z) {
            for (std::int64_t x = tiles.x; x < tiles.end_x(); ++x) stale.emplace(z, x);
        }
    }
    const std::vector<NavTileKey> keys{stale.begin(), stale.end()};
    std::vector<NavTile> tiles(keys.size());
    const auto build_one = [&](std::size_t i) -> Status {
        Result<NavTile> tile = build_nav_tile(world, layout, {keys[i].second, keys[i].first}, reach);
        ESKER_TRY(tile);
        tiles[i] = *std::move(tile);
        return {};
    };
    ESKER_TRY(
        parallel_for(world.state().host.jobs, keys.size(), build_one, progress_part(progress, done, 1)));

    const std::unique_lock lock{mesh_mutex};
    for (std::size_t i = 0; i < keys.size(); ++i) ESKER_TRY(replace_tile(keys[i], tiles[i]));
    return static_cast<int>(keys.size());
}

Result<MeshPlace> NavMesh::State::place_of(std::string_view name, const Point& point) const {
    const double snap = layout.settings.radius + 3 * layout.cell + 1;
    if (const std::optional<MeshPlace> place = nearest_place(mesh, layout, local(point), snap)) return *place;
    const bool in_area = touches(layout.area, {point.x, point.z, point.x, point.z});
    return bad_input("the path's ", name, " ", place_text(point), " is off the navigation mesh: ",
                     in_area ? concat("nothing within ", rounded_text(snap, 3), " m of it is walkable")
                             : "it lies outside the area");
}

Result<std::vector<Point>> NavMesh::State::corners_between(const Point& from, const Point& to) {
    const std::shared_lock lock{mesh_mutex};
    const Result<MeshPlace> start = place_of("start", from);
    ESKER_TRY(start);
    const Result<MeshPlace> end = place_of("end", to);
    ESKER_TRY(end);
    const std::optional<std::vector<Point>> turns = turns_between(mesh, *start, *end);
    if (!turns) return bad_input("there is no way from ", place_text(from), " to ", place_text(to));

    std::vector<Point> corners{start->point == local(from) ? from : global(start->point)};
    for (const Point& turn : *turns) corners.push_back(global(turn));
    corners.push_back(end->point == local(to) ? to : global(end->point));
    return corners;
}

Result<NavMesh> NavMesh::build(const World& world, const NavSettings& settings, const Progress& progress) {
    const StandardFloatMode float_mode;
    const Result<NavLayout> layout = nav_layout(world, settings);
    ESKER_TRY(layout);
    NavMesh nav{std::make_shared<State>(world, *layout)};
    State* state = nav.state_.get();

    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = static_cast<float>(layout->tile_size());
    params.maxTiles = static_cast<int>(layout->tiles.count());
    params.maxPolys = layout->max_polygons;
    if (dtStatusFailed(state->mesh.init(&params))) return bad_input("navigation: Detour refused the mesh");

    state->subscription = world.listen([state](const EditedArea& area, std::uint64_t) {
        if (area.heights || area.holes || area.objects) state->note_change(area.rect);
    });
    state->note_change(with_margin(layout->area, object_outskirts));
    ESKER_TRY(nav.update(progress));
    return nav;
}

const NavSettings& NavMesh::settings() const {
    return state_->layout.settings;
}

Result<int> NavMesh::update(const Progress& progress) {
    const StandardFloatMode float_mode;
    const std::lock_guard updating{state_->update_mutex};
    std::map<NavTileKey, Rect> changed;
    {
        const std::lock_guard lock{state_->changes_mutex};
        changed.swap(state_->changes);
    }
    if (changed.empty()) return 0;
    Result<int> rebuilt = state_->rebuild(changed, progress);
    if (!rebuilt) {
        for (const auto& [key, rect] : changed) state_->note_change(rect);
    }
    return rebuilt;
}

Result<std::vector<Position>> NavMesh::path(const Point& from, const Point& to) {
    const StandardFloatMode float_mode;
    for (const Point& point : {from, to}) {
        if (!std::isfinite(point.x) || !std::isfinite(point.z))
            return bad_input("a path's ends must be finite, not ", place_text(point));
    }
    ESKER_TRY(update());
    const Result<std::vector<Point>> corners = state_->corners_between(from, to);
    ESKER_TRY(corners);

    std::vector<Point> points{corners->front()};
    for (const Point& corner : *corners) {
        const Point last = points.back();
        const int steps = static_cast<int>(std::ceil(distance_between(last, corner) / path_point_spacing));
        for (int i = 1; i <= steps; ++i)
            points.push_back(i == steps ? corner
                                        : point_between(last, corner, static_cast<double>(i) / steps));
    }
    std::vector<std::optional<float>> heights(points.size());
    ESKER_TRY(state_->world.height(points, heights));
    std::vector<Position> path;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<float>& height = heights[i];
        if (!height)
            return bad_input("a hole opened at ", place_text(points[i]), " while the path was sought");
        path.push_back({points[i].x, *height, points[i].z});
    }
    return path;
}

bool NavMesh::walkable(const Point& point) const {
    const StandardFloatMode float_mode;
    const std::shared_lock lock{state_->mesh_mutex};
    return nearest_place(state_->mesh, state_->layout, state_->local(point), on_mesh_tolerance).has_value();
}

std::vector<Position> NavMesh::triangles() const {
    const StandardFloatMode float_mode;
    const std::shared_lock lock{state_->mesh_mutex};
    const Position offset = origin();
    std::vector<Position> corners;
    for (const Area& place : split(state_->layout.tiles, 1, 1)) {
        const dtMeshTile* tile = detour().getTileAt(static_cast<int>(place.x), static_cast<int>(place.z), 0);
        if (tile == nullptr) continue;
        for (const dtPoly& polygon :
             std::span{tile->polys, static_cast<std::size_t>(tile->header->polyCount)}) {
            for (int last = 2; last < polygon.vertCount; ++last) {
                for (const int corner : {0, last - 1, last}) {
                    const float* position = tile->verts + 3 * polygon.verts[corner];
                    corners.push_back({offset.x + position[0], position[1], offset.z + position[2]});
                }
            }
        }
    }
    return corners;
}

const dtNavMesh& NavMesh::detour() const {
    return state_->mesh;
}

Position NavMesh::origin() const {
    return {state_->layout.area.x0, 0, state_->layout.area.z0};
}

}  // namespace esker
