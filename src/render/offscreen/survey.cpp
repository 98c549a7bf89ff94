#include "render/offscreen/survey.hpp"

#include "base/area.hpp"

namespace esker::render {

Survey::Survey(const World& world, const Rect& rect, int samples) : sea_(world.info().sea_level) {
    const WorldInfo& info = world.info();
    const Rect within = info.bounds ? common_part(rect, extent_of(*info.bounds, info.spacing)) : rect;
    const double side = std::max(within.x1 - within.x0, within.z1 - within.z0);
    int level = 0;
    while (level < max_level && side > samples * level_spacing(info.spacing, level)) ++level;
    const Result<Area> area = world.area_of(within, level);
    if (!area) return;
    Result<Patch> patch = world.read(*area, {.level = level});
    if (!patch) return;
    patch_ = *std::move(patch);

    for (std::int64_t z = patch_.area.z; z < patch_.area.end_z(); ++z) {
        for (std::int64_t x = patch_.area.x; x < patch_.area.end_x(); ++x) {
            const std::size_t index = patch_.index(x, z);
            if (!patch_.voids.empty() && patch_.voids[index] != 0) continue;
            const double ground = patch_.heights[index];
            points_.push_back({static_cast<double>(x) * patch_.spacing,
                               std::max(ground, sea_.value_or(ground)),
                               static_cast<double>(z) * patch_.spacing});
        }
    }
}

std::optional<double> Survey::height(double x, double z) const {
    const CellPosition column = locate(x / patch_.spacing);
    const CellPosition row = locate(z / patch_.spacing);
    if (!covers(patch_.area, {column.cell, row.cell, 2, 2})) return std::nullopt;
    const std::size_t first = patch_.index(column.cell, row.cell);
    if (!patch_.voids.empty() && patch_.voids[first] != 0) return std::nullopt;
    const auto along = [&](std::size_t from) {
        return std::lerp(patch_.heights[from], patch_.heights[from + 1], column.fraction);
    };
    const double ground =
        std::lerp(along(first), along(patch_.index(column.cell, row.cell + 1)), row.fraction);
    return std::max(ground, sea_.value_or(ground));
}

double clearance(const World& world, const Position& eye) {
    const WorldInfo& info = world.info();
    const double below = world.height(eye.x, eye.z).value_or(info.height_range.low);
    double nearest = std::abs(eye.y - std::max(below, info.sea_level.value_or(below)));
    const Survey around{world, with_margin({eye.x, eye.z, eye.x, eye.z}, nearest), 32};
    for (const Position& point : around.points())
        nearest = std::min(nearest, std::hypot(point.x - eye.x, point.y - eye.y, point.z - eye.z));
    return nearest;
}

}  // namespace esker::render
