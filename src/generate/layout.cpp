#include "generate/layout.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

constexpr double most_paint_ratio = 16;

bool within_reach(const Rect& rect, double spacing) {
    const double farthest =
        std::max({std::abs(rect.x0), std::abs(rect.x1), std::abs(rect.z0), std::abs(rect.z1)});
    return farthest / spacing <= static_cast<double>(max_index);
}

Rect around(const Point& centre, const Point& size) {
    return {centre.x - size.x / 2, centre.z - size.z / 2, centre.x + size.x / 2, centre.z + size.z / 2};
}

/// Whole cells, at least as long as the size. Of an odd number, the extra one lies on the negative side.
Area cells_around(const Point& centre, const Point& size, double spacing) {
    const auto cells = [&](double length) {
        return std::max<std::int64_t>(locate(length / spacing).ceiling(), 1);
    };
    const auto first = [&](double middle, double length) {
        return locate(middle / spacing - static_cast<double>(cells(length)) / 2 - 0.5).ceiling();
    };
    return {first(centre.x, size.x), first(centre.z, size.z), cells(size.x) + 1, cells(size.z) + 1};
}

}  // namespace

Point GridPlacement::cell() const {
    const Grid::Shape& shape = grid.shape();
    if (!size) return {shape.spacing, shape.spacing};
    return {size->x / std::max(shape.columns - 1, 1), size->z / std::max(shape.rows - 1, 1)};
}

PlacedGrid GridPlacement::place(const Layout& layout) const {
    const Point step = cell();
    if (const Grid::Shape& shape = grid.shape(); shape.centre && !centre) {
        // The grid's own centre is halfway between its outermost samples.
        const double z = layout.north == North::negative_z ? shape.centre->z : -shape.centre->z;
        return {grid,
                {shape.centre->x - step.x * (shape.columns - 1) / 2, z - step.z * (shape.rows - 1) / 2},
                step,
                layout.north};
    }
    const Point middle = centre.value_or(layout.origin);
    // A sample goes on the centre, so that the file's samples fall on the world's. Only a stretched file,
    // whose samples cannot, is centred by its edges.
    const auto start = [&](double at, double metres, int samples) {
        const int half = samples / 2;
        return at - metres * (size && metres != layout.spacing ? (samples - 1) / 2.0 : half);
    };
    const Point corner{start(middle.x, step.x, grid.shape().columns),
                       start(middle.z, step.z, grid.shape().rows)};
    return {grid, corner, step, layout.north};
}

Result<Layout> lay_out(const WorldSettings& world, const std::optional<GridPlacement>& file) {
    Layout layout{.north = world.north};
    const double usual = file ? std::min(file->cell().x, file->cell().z) : 1;
    const double spacing = world.spacing.value_or(std::clamp(usual, spacing_limits.low, spacing_limits.high));
    layout.spacing = spacing;
    layout.paint_spacing = world.paint_spacing.value_or(spacing);
    if (std::max(layout.paint_spacing / spacing, spacing / layout.paint_spacing) >
        most_paint_ratio * (1 + 1e-9)) {
        return bad_input("world.paint_spacing is ", layout.paint_spacing, " m, but must be from 1/",
                         most_paint_ratio, " to ", most_paint_ratio, " times the spacing of ", spacing, " m");
    }
    const auto nearest_sample = [spacing](const Point& point) {
        return Point{std::floor(point.x / spacing + 0.5) * spacing,
                     std::floor(point.z / spacing + 0.5) * spacing};
    };
    layout.origin = nearest_sample(world.origin);

    const bool by_file = file && !world.size;
    const bool by_outline = !world.outline.empty() && !world.size && !file;
    Rect extent = around(world.origin, world.size.value_or(Point{}));
    if (by_file) extent = file->place(layout).extent();
    if (by_outline) extent = bounds_of(world.outline);
    if (!within_reach(extent, spacing)) {
        return bad_input("the world reaches farther than ", max_index, " samples from 0, which is ",
                         static_cast<double>(max_index) * spacing, " m at a spacing of ", spacing,
                         " m; check its size, origin and spacing");
    }
    if (world.size) layout.bounds = cells_around(world.origin, *world.size, spacing);
    if (by_file) layout.bounds = snap_inward(extent, spacing);
    if (by_outline) layout.bounds = snap_outward(extent, spacing);
    if (by_outline || (by_file && (file->centre || file->grid.shape().centre))) {
        layout.origin = nearest_sample({(extent.x0 + extent.x1) / 2, (extent.z0 + extent.z1) / 2});
    }
    if (layout.bounds && layout.bounds->empty()) {
        return bad_input("at a spacing of ", spacing, " m, no sample lies within the world's file");
    }
    return layout;
}

}  // namespace esker
