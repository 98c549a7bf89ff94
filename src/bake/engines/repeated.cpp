#include "bake/engines/repeated.hpp"

#include "base/area.hpp"
#include "base/errors.hpp"

namespace esker {
namespace {

/// A list of whole planes over `from`, laid out over `to`.
template <class T>
std::vector<T> repeated(const std::vector<T>& list, const Area& from, const Area& to) {
    const std::int64_t planes = std::ssize(list) / from.count();
    std::vector<T> wide(static_cast<std::size_t>(planes * to.count()));
    T* out = wide.data();
    for (std::int64_t plane = 0; plane < planes; ++plane) {
        for (std::int64_t z = to.z; z < to.end_z(); ++z) {
            const std::int64_t row = std::clamp<std::int64_t>(z - from.z, 0, from.rows - 1);
            const T* in = list.data() + (plane * from.rows + row) * from.columns;
            for (std::int64_t x = to.x; x < to.end_x(); ++x)
                *out++ = in[std::clamp<std::int64_t>(x - from.x, 0, from.columns - 1)];
        }
    }
    return wide;
}

}  // namespace

Area nearest_within(const Area& area, const std::optional<Area>& bounds) {
    if (!bounds) return area;
    const auto x = [&](std::int64_t at) { return std::clamp(at, bounds->x, bounds->end_x() - 1); };
    const auto z = [&](std::int64_t at) { return std::clamp(at, bounds->z, bounds->end_z() - 1); };
    return area_between(x(area.x), z(area.z), x(area.end_x() - 1), z(area.end_z() - 1));
}

Result<Patch> read_repeated(const World& world, const Area& area, bool weights) {
    const Area inside = nearest_within(area, world.info().bounds);
    Result<Patch> patch = world.read(inside, {.weights = weights});
    if (!patch || inside == area) return patch;
    patch->area = area;
    patch->heights = repeated(patch->heights, inside, area);
    patch->voids = repeated(patch->voids, inside, area);
    patch->weights = repeated(patch->weights, inside, area);
    return patch;
}

Status sweep_repeated(const World& world, const Area& area, const std::function<Status(const Strip&)>& use,
                      const Progress& progress) {
    const WorldInfo& info = world.info();
    const Area inside = nearest_within(area, info.bounds);
    const auto use_rows = [&](std::int64_t z, std::int64_t end_z) -> Status {
        const Area rows = overlap({area.x, z, area.columns, end_z - z}, area);
        const std::int64_t above =
            info.north == North::negative_z ? rows.z - area.z : area.end_z() - rows.end_z();
        for (Strip strip : strips_of(rows, info.north)) {
            strip.first_row += static_cast<int>(above);
            ESKER_TRY(use(strip));
        }
        return {};
    };
    // The world's first and last strips bring the rows beyond them.
    const auto widen = [&](const Strip& strip) {
        return use_rows(strip.area.z == inside.z ? area.z : strip.area.z,
                        strip.area.end_z() == inside.end_z() ? area.end_z() : strip.area.end_z());
    };
    return sweep(world, inside, info.spacing, widen, progress);
}

}  // namespace esker
