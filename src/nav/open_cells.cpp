// The ground has one floor, so it needs no voxels: a cell is closed by its exact distance from each obstacle.
#include "nav/open_cells.hpp"

#include <limits>

#include "base/area.hpp"
#include "nav/facets.hpp"

namespace esker {
namespace {

constexpr double max_trunk_pieces = 256;

/// From an object's base to the top of its trunk.
Position trunk_axis(const Object& object) {
    const auto [x, y, z, w] = object.rotation;
    const double height = object.trunk.height;
    return {2 * (x * y - w * z) * height, (1 - 2 * (x * x + z * z)) * height, 2 * (y * z + w * x) * height};
}

class CellCloser {
public:
    CellCloser(const World& world, const NavLayout& layout, const ChunkIndex& tile, const Patch& ground)
        : world_(world),
          layout_(layout),
          ground_(ground),
          side_(layout.tile_cells + 2 * nav_border_cells),
          cells_{tile.x * layout.tile_cells - nav_border_cells, tile.z * layout.tile_cells - nav_border_cells,
                 side_, side_},
          lowest_(world.info().sea_level.value_or(std::numeric_limits<double>::lowest()) -
                  layout.settings.wade),
          barred_(2 * ground.heights.size()),
          open_(static_cast<std::size_t>(cells_.count())) {}

    OpenCells run(std::span<const Object> objects) && {
        for_each_facet([this](const Facet& facet) { barred_[slot(facet)] = is_barred(facet) ? 1 : 0; });
        open_over_good_ground();
        for_each_facet([this](const Facet& facet) { close_along_rims(facet); });
        for (const Object& object : objects) close_around_trunk(object);
        return {side_, std::move(open_)};
    }

private:
    template <class Visit>
    void for_each_facet(const Visit& visit) const {
        for (std::int64_t z = ground_.area.z; z + 1 < ground_.area.end_z(); ++z) {
            for (std::int64_t x = ground_.area.x; x + 1 < ground_.area.end_x(); ++x) {
                visit({x, z, false});
                visit({x, z, true});
            }
        }
    }

    std::size_t slot(const Facet& facet) const {
        return 2 * ground_.index(facet.x, facet.z) + (facet.along_x ? 1 : 0);
    }

    std::uint8_t& open_at(std::int64_t x, std::int64_t z) {
        return open_[static_cast<std::size_t>((z - cells_.z) * side_ + (x - cells_.x))];
    }

    Point centre_of(std::int64_t x, std::int64_t z) const {
        return {layout_.area.x0 + (static_cast<double>(x) + 0.5) * layout_.cell,
                layout_.area.z0 + (static_cast<double>(z) + 0.5) * layout_.cell};
    }

    /// A steep facet is a mere step if the ground up and down its fall line stays within the step's height,
    /// as far out as a slope that is too steep needs to pass it.
    bool is_barred(const Facet& facet) const {
        if (is_void_cell(ground_, facet.x, facet.z)) return true;
        const Point gradient = gradient_of(ground_, facet);
        const double steepness = length_of(gradient);
        if (steepness <= layout_.max_gradient) return false;

        const auto [a, b, c] = corners_of(ground_, facet);
        const Point centre{(a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3};
        const double run = layout_.settings.step / layout_.max_gradient / steepness;
        const double up =
            facet_at(ground_, {centre.x + gradient.x * run, centre.z + gradient.z * run}).height;
        const double down =
            facet_at(ground_, {centre.x - gradient.x * run, centre.z - gradient.z * run}).height;
        const auto [low, high] = std::minmax({a.y, b.y, c.y, up, down});
        return high - low > layout_.settings.step;
    }

    void open_over_good_ground() {
        const Area inside = overlap(cells_, layout_.cells);
        for (std::int64_t z = inside.z; z < inside.end_z(); ++z) {
            for (std::int64_t x = inside.x; x < inside.end_x(); ++x) {
                const FacetPoint under = facet_at(ground_, centre_of(x, z));
                open_at(x, z) = barred_[slot(under.facet)] == 0 && under.height >= lowest_ ? 1 : 0;
            }
        }
    }

    /// Where a good facet meets a barred one, and where the shore crosses it.
    void close_along_rims(const Facet& facet) {
        const auto [x, z, along_x] = facet;
        if (barred_[slot(facet)] != 0) return;
        const std::array<Position, 3> corners = corners_of(ground_, facet);
        // Beyond the edge that starts at each corner.
        const std::array<Facet, 3> neighbours{along_x ? Facet{x, z - 1, false} : Facet{x - 1, z, true},
                                              along_x ? Facet{x + 1, z, false} : Facet{x, z + 1, true},
                                              Facet{x, z, !along_x}};
        std::optional<Point> shore;
        for (std::size_t i = 0; i < 3; ++i) {
            const Position& a = corners[i];
            const Position& b = corners[(i + 1) % 3];
            const Facet& beyond = neighbours[i];
            if (ground_.area.contains(beyond.x, beyond.z) && barred_[slot(beyond)] != 0) close_near(a, b, 0);
            if ((a.y < lowest_) == (b.y < lowest_)) continue;
            const Point crossing = point_between(a, b, (lowest_ - a.y) / (b.y - a.y));
            if (shore) close_near(*shore, crossing, 0);
            shore = crossing;
        }
    }

    /// A leaning trunk is taken in pieces, as only some of it may be in the agent's way.
    void close_around_trunk(const Object& object) {
        const double radius = object.trunk.radius;
        if (radius <= 0) return;
        const Position& base = object.position;
        const Position axis = trunk_axis(object);
        const double sideways = length_of(axis);
        const double bulge = sideways > 0 ? radius * sideways / object.trunk.height : 0;
        const int pieces =
            static_cast<int>(clamped(std::ceil(sideways / layout_.cell), 1.0, max_trunk_pieces));
        const auto along = [&](int piece) {
            const double share = static_cast<double>(piece) / pieces;
            return Position{base.x + axis.x * share, base.y + axis.y * share, base.z + axis.z * share};
        };
        for (int piece = 0; piece < pieces; ++piece) {
            const Position a = along(piece);
            const Position b = along(piece + 1);
            const double floor = world_.height(a.x, a.z).value_or(base.y);
            if (greater(a.y, b.y) + bulge > floor + layout_.settings.step &&
                lesser(a.y, b.y) - bulge < floor + layout_.settings.height) {
                close_near(a, b, radius);
            }
        }
    }

    /// Around a line that is `radius` thick on either side.
    void close_near(const Point& a, const Point& b, double radius) {
        const double reach = radius + layout_.clearance;
        const Rect around =
            with_margin({lesser(a.x, b.x) - layout_.area.x0, lesser(a.z, b.z) - layout_.area.z0,
                         greater(a.x, b.x) - layout_.area.x0, greater(a.z, b.z) - layout_.area.z0},
                        reach);
        const Area near = overlap(cells_, snap_outward(around, layout_.cell));
        for (std::int64_t z = near.z; z < near.end_z(); ++z) {
            for (std::int64_t x = near.x; x < near.end_x(); ++x) {
                if (open_at(x, z) == 0) continue;
                const Point centre = centre_of(x, z);
                if (distance_between(centre, nearest_between(a, b, centre)) < reach) open_at(x, z) = 0;
            }
        }
    }

    const World& world_;
    const NavLayout& layout_;
    const Patch& ground_;
    int side_;
    Area cells_;
    double lowest_;                     ///< The height below which the sea is too deep.
    std::vector<std::uint8_t> barred_;  ///< For each facet: missing, or too steep.
    std::vector<std::uint8_t> open_;
};

}  // namespace

double trunk_reach(const Object& object) {
    return object.trunk.radius > 0 ? object.trunk.radius + length_of(trunk_axis(object)) : 0;
}

OpenCells open_cells(const World& world, const NavLayout& layout, const ChunkIndex& tile, const Patch& ground,
                     std::span<const Object> objects) {
    return CellCloser{world, layout, tile, ground}.run(objects);
}

}  // namespace esker
