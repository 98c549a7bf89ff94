#include "stream/resident_height.hpp"

#include "sampling/spot.hpp"

namespace esker {
namespace {

/// A mesh's or a collider's heights.
struct Heightfield {
    Position origin;
    int side = 0;
    double spacing = 1;
    std::span<const std::uint8_t> holes;
    const Mesh* mesh = nullptr;
    std::span<const float> heights;
    int level = 0;

    float at(std::int64_t i) const {
        return mesh != nullptr ? mesh->vertex(static_cast<std::uint32_t>(i)).y
                               : heights[static_cast<std::size_t>(i)];
    }
};

std::optional<ResidentHeight> height_on(const Heightfield& field, const Point& point) {
    Spot spot{point, field.spacing};
    const Spot first{{field.origin.x, field.origin.z}, field.spacing};
    const int cells = field.side - 1;
    spot.x.cell =
        clamped<std::int64_t>(spot.x.cell - first.x.cell, 0, spot.x.fraction > 0 ? cells - 1 : cells);
    spot.z.cell =
        clamped<std::int64_t>(spot.z.cell - first.z.cell, 0, spot.z.fraction > 0 ? cells - 1 : cells);

    // A point on the rim of a hole has ground in another of the cells that it touches.
    const Area touched =
        overlap(area_between(spot.x.ceiling() - 1, spot.z.ceiling() - 1, spot.x.cell, spot.z.cell),
                {0, 0, cells, cells});
    bool has_ground = field.holes.empty();
    for (std::int64_t i = 0; i < touched.count() && !has_ground; ++i) {
        const std::int64_t row = touched.z + i / touched.columns;
        has_ground =
            field.holes[static_cast<std::size_t>(row * cells + touched.x + i % touched.columns)] == 0;
    }
    if (!has_ground) return std::nullopt;
    const auto height_at = [&](std::int64_t x, std::int64_t z) { return field.at(z * field.side + x); };
    return ResidentHeight{on_triangles(height_at, spot), field.level};
}

}  // namespace

std::optional<ResidentHeight> resident_height(const Inventory& inventory, const WorldInfo& info,
                                              const Point& point) {
    const Spot spot{point, info.spacing};
    Area cell{spot.x.cell, spot.z.cell, 1, 1};
    if (info.bounds) {
        if (!covers(*info.bounds, spot.corners())) return std::nullopt;
        cell.x = lesser(cell.x, info.bounds->end_x() - 2);
        cell.z = lesser(cell.z, info.bounds->end_z() - 2);
    }
    const Area chunk = tiles_under(cell, info.chunk_cells);

    std::optional<Heightfield> best;
    const Item* solid = inventory.find({Kind::collider, 0, chunk.x, chunk.z});
    if (solid != nullptr && solid->content) {
        const auto& collider = std::get<Collider>(*solid->content);
        best = {collider.origin, collider.side, collider.spacing, collider.holes, nullptr, collider.heights};
        while ((collider.side - 1) << best->level < info.chunk_cells) ++best->level;
    }
    for (TileIndex tile{chunk.x, chunk.z}; tile.level < (best ? best->level : max_level + 1);
         tile = parent_of(tile)) {
        const Item* item = inventory.find(key_of(tile));
        if (item == nullptr || !item->made()) continue;
        const Mesh* mesh = item->mesh();
        if (mesh == nullptr && !best) return std::nullopt;  // It is all hole.
        if (mesh == nullptr) continue;
        const int level = greater(tile.level, mesh->source_level);
        if (!best || level < best->level)
            best = {mesh->origin, mesh->side, mesh->spacing, mesh->holes, mesh, {}, level};
    }
    return best ? height_on(*best, point) : std::nullopt;
}

}  // namespace esker
