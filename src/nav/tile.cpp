// Recast traces the open cells as a flat map, and the corners of its polygons are then put on the ground.
// So its 13 bits of height limit nothing.
#include "nav/tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <RecastAlloc.h>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "nav/facets.hpp"
#include "nav/open_cells.hpp"

namespace esker {
namespace {

template <class T>
using RecastOwned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
T* recast_array(std::size_t count) {
    return static_cast<T*>(rcAlloc(count * sizeof(T), RC_ALLOC_PERM));
}

/// Gives each cell one span, joined to its open neighbours. Recast keeps areas apart, so blocks alternate
/// between two.
bool fill_field(rcCompactHeightfield& field, const OpenCells& cells) {
    const int side = cells.side;
    field.width = field.height = side;
    field.spanCount = side * side;
    field.cs = field.ch = 1;
    field.cells = recast_array<rcCompactCell>(cells.open.size());
    field.spans = recast_array<rcCompactSpan>(cells.open.size());
    field.areas = recast_array<unsigned char>(cells.open.size());
    if (field.cells == nullptr || field.spans == nullptr || field.areas == nullptr) return false;

    const auto is_open = [&](int x, int z) {
        return x >= 0 && x < side && z >= 0 && z < side && cells.open[z * side + x] != 0;
    };
    const auto block_of = [](int cell) {
        return (cell + nav_block_cells - nav_border_cells) / nav_block_cells;
    };
    for (int z = 0, i = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x, ++i) {
            field.cells[i].index = static_cast<unsigned>(i) & 0xffffffU;
            field.cells[i].count = 1;
            const unsigned char area = (block_of(x) + block_of(z)) % 2 == 0 ? 1 : 2;
            field.areas[i] = is_open(x, z) ? area : RC_NULL_AREA;
            field.spans[i] = {};
            for (int way = 0; way < 4; ++way) {
                const bool joined =
                    is_open(x, z) && is_open(x + rcGetDirOffsetX(way), z + rcGetDirOffsetY(way));
                rcSetCon(field.spans[i], way, joined ? 0 : RC_NOT_CONNECTED);
            }
        }
    }
    return true;
}

bool trace_polygons(const OpenCells& cells, rcPolyMesh& mesh) {
    rcContext context{false};
    const RecastOwned<rcCompactHeightfield> field{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    const RecastOwned<rcContourSet> outlines{rcAllocContourSet(), rcFreeContourSet};
    return field && outlines && fill_field(*field, cells) &&
           rcBuildRegionsMonotone(&context, *field, nav_border_cells, 0, nav_block_cells * nav_block_cells) &&
           rcBuildContours(&context, *field, nav_outline_error, 0, *outlines, 0) &&
           (outlines->nconts == 0 || rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, mesh));
}

/// Gives the corners their heights, in 65,535 steps over the tile's range.
void put_on_ground(rcPolyMesh& mesh, const Patch& ground, const Rect& rect, double cell,
                   dtNavMeshCreateParams& params) {
    const auto [low, high] = std::minmax_element(ground.heights.begin(), ground.heights.end());
    params.bmin[1] = *low;
    params.bmax[1] = *high;
    params.ch = greater((*high - *low) / 65535, 1e-4F);
    for (int i = 0; i < mesh.nverts; ++i) {
        unsigned short* corner = mesh.verts + 3 * i;
        const double height =
            facet_at(ground, {rect.x0 + corner[0] * cell, rect.z0 + corner[2] * cell}).height;
        corner[1] =
            static_cast<unsigned short>(clamped(std::round((height - *low) / params.ch), 0.0, 65535.0));
    }
}

bool pack_tile(rcPolyMesh& mesh, const NavLayout& layout, const ChunkIndex& index, const Patch& ground,
               NavTile& tile) {
    std::fill_n(mesh.flags, mesh.npolys, 1);
    std::fill_n(mesh.areas, mesh.npolys, 0);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.tileX = static_cast<int>(index.x);
    params.tileY = static_cast<int>(index.z);
    params.bmin[0] = static_cast<float>(params.tileX * layout.tile_size());
    params.bmin[2] = static_cast<float>(params.tileY * layout.tile_size());
    params.bmax[0] = static_cast<float>((params.tileX + 1) * layout.tile_size());
    params.bmax[2] = static_cast<float>((params.tileY + 1) * layout.tile_size());
    params.cs = static_cast<float>(layout.cell);
    params.walkableHeight = static_cast<float>(layout.settings.height);
    params.walkableRadius = static_cast<float>(layout.settings.radius);
    // Detour joins the edges of two tiles that lie within this height, and an edge may span a block.
    params.walkableClimb =
        static_cast<float>(nav_block_cells * layout.cell * layout.max_gradient + layout.settings.step);
    put_on_ground(mesh, ground, layout.rect_of(index), layout.cell, params);

    unsigned char* data = nullptr;
    if (!dtCreateNavMeshData(&params, &data, &tile.size)) return false;
    tile.data.reset(data);
    return true;
}

}  // namespace

Result<NavTile> build_nav_tile(const World& world, const NavLayout& layout, const ChunkIndex& index,
                               double reach) {
    const Rect rect = layout.rect_of(index);
    const Result<Patch> ground =
        world.read(snap_outward(with_margin(rect, layout.ground_margin), world.info().spacing));
    ESKER_TRY(ground);
    const Result<std::vector<Object>> objects =
        reach > 0 ? world.objects(with_margin(rect, object_margin(layout, reach))) : std::vector<Object>{};
    ESKER_TRY(objects);

    const auto failure = [&rect](const auto&... cause) {
        return bad_input("navigation: the tile at (", rounded_text(rect.x0, 10), ", ",
                         rounded_text(rect.z0, 10), ") ", cause...);
    };
    const RecastOwned<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    if (!mesh || !trace_polygons(open_cells(world, layout, index, *ground, *objects), *mesh))
        return failure("could not be traced by Recast");
    if (mesh->npolys > layout.max_polygons) {
        return failure("needs ", mesh->npolys, " polygons, and a mesh of this size allows ",
                       layout.max_polygons, " in each; give a smaller area");
    }
    NavTile tile;
    if (mesh->npolys > 0 && !pack_tile(*mesh, layout, index, *ground, tile))
        return failure("was refused by Detour");
    return tile;
}

}  // namespace esker
