#include "bake/unturned/tile_ground.hpp"

#include "sampling/spot.hpp"

namespace esker::unturned {
namespace {

/// The most samples of the world along the side of a block that is read at once.
constexpr double block_samples = 256;

class TileSampler {
public:
    TileSampler(const World& world, SampledTile& tile) : world_(world), info_(world.info()), tile_(tile) {}

    /// `cells` count from the tile's corner.
    Status sample(const Area& cells) {
        const Point first = place(cells.x, cells.z);
        const Point last = place(cells.end_x(), cells.end_z());
        const Rect rect{first.x, lesser(first.z, last.z), last.x, greater(first.z, last.z)};
        const Result<Patch> ground = world_.read(snap_outward(rect, info_.spacing));
        ESKER_TRY(ground);
        const Result<Patch> paint = world_.read_paint(snap_outward(rect, info_.paint_spacing));
        ESKER_TRY(paint);
        const auto height_at = [&](std::int64_t x, std::int64_t z) {
            return ground->heights[ground->index(x, z)];
        };
        for (std::int64_t z = cells.z; z <= cells.end_z(); ++z) {
            for (std::int64_t x = cells.x; x <= cells.end_x(); ++x) {
                tile_.heights[z * tile_samples + x] = on_triangles(height_at, {place(x, z), info_.spacing});
                if (!cells.contains(x, z)) continue;
                const Point middle = place(x, z, 0.5);
                const bool hole = lacks_ground(*ground, {middle, info_.spacing});
                tile_.holes[z * tile_cells + x] = hole ? 1 : 0;
                tile_.has_ground |= !hole;
                weigh(*paint, {middle, info_.paint_spacing},
                      &tile_.weights[(z * tile_cells + x) * tile_.layers]);
            }
        }
        return {};
    }

private:
    /// The nearest point of the world.
    Point place(std::int64_t x, std::int64_t z, double inward = 0) const {
        const Area own = tile_.coord.cells();
        const Point point{(static_cast<double>(own.x + x) + inward) * cell_metres,
                          (static_cast<double>(own.z + z) + inward) * cell_metres * z_sign(info_)};
        if (!info_.bounds) return point;
        const Rect all = extent_of(*info_.bounds, info_.spacing);
        return {clamped(point.x, all.x0, all.x1), clamped(point.z, all.z0, all.z1)};
    }

    static bool lacks_ground(const Patch& ground, const Spot& spot) {
        const auto lacks = [&](std::int64_t x, std::int64_t z) {
            return ground.voids[ground.index(x, z)] != 0;
        };
        const auto& [x, z] = spot;
        return !ground.voids.empty() && (lacks(x.cell, z.cell) || lacks(x.ceiling(), z.cell) ||
                                         lacks(x.cell, z.ceiling()) || lacks(x.ceiling(), z.ceiling()));
    }

    /// Bilinear. The running sum is rounded, so that no weight is lost.
    void weigh(const Patch& paint, const Spot& spot, std::uint8_t* weights) const {
        const auto& [x, z] = spot;
        const std::size_t south = paint.index(x.cell, z.cell);
        const std::size_t north = paint.index(x.cell, z.ceiling());
        const auto east = static_cast<std::size_t>(x.ceiling() - x.cell);
        float sum = 0;
        for (std::size_t layer = 0; layer < tile_.layers; ++layer) {
            const std::uint8_t* own = &paint.weights[layer * paint.area.count()];
            const int before = rounded(sum);
            sum += mixed(mixed(own[south], own[south + east], x.fraction),
                         mixed(own[north], own[north + east], x.fraction), z.fraction);
            weights[layer] = static_cast<std::uint8_t>(rounded(sum) - before);
        }
    }

    const World& world_;
    const WorldInfo& info_;
    SampledTile& tile_;
};

}  // namespace

double SampledTile::stored_height_at(double x, double z) const {
    const Rect own = rect_of(coord);
    const auto stored = [this](std::int64_t column, std::int64_t row) {
        return metres_of(stored_height(heights[row * tile_samples + column]));
    };
    const Point inside{clamped(x - own.x0, 0.0, tile_metres), clamped(z - own.z0, 0.0, tile_metres)};
    return on_triangles(stored, {inside, cell_metres});
}

Result<SampledTile> sample_tile(const World& world, const Coord& coord) {
    const WorldInfo& info = world.info();
    SampledTile tile{.coord = coord, .layers = info.layers.size()};
    tile.heights.resize(heightmap_bytes / 2);
    tile.holes.resize(splatmap_bytes / tile_slots);
    tile.weights.resize(tile.holes.size() * tile.layers);
    const auto side = static_cast<std::int64_t>(clamped<double>(
        block_samples * lesser(info.spacing, info.paint_spacing) / cell_metres, 1, tile_cells));
    TileSampler sampler{world, tile};
    for (const Area& cells : split({0, 0, tile_cells, tile_cells}, side, side))
        ESKER_TRY(sampler.sample(cells));
    return tile;
}

}  // namespace esker::unturned
