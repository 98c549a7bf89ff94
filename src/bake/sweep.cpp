#include "bake/sweep.hpp"

#include "base/parallel.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr std::int64_t strip_samples = 1 << 18;
constexpr std::int64_t least_band_rows = 512;
constexpr std::int64_t least_band_samples = 5'000'000;

}  // namespace

std::vector<Strip> strips_of(const Area& area, North north) {
    const std::int64_t depth = clamped<std::int64_t>(strip_samples / area.columns, 1, 32);
    std::vector<Strip> strips;
    for (std::int64_t row = 0; row < area.rows; row += depth) {
        const std::int64_t rows = lesser(depth, area.rows - row);
        const std::int64_t z = north == North::negative_z ? area.z + row : area.end_z() - row - rows;
        strips.push_back({{area.x, z, area.columns, rows}, static_cast<int>(row), north});
    }
    return strips;
}

Status sweep(const World& world, const Area& area, double spacing,
             const std::function<Status(const Strip&)>& use, const Progress& progress) {
    const std::vector<Strip> strips = strips_of(area, world.info().north);
    const std::int64_t band_rows = greater(least_band_rows, least_band_samples / area.columns);
    auto most = static_cast<std::size_t>(ceil_div(band_rows, strips[0].area.rows));
    for (std::size_t first = 0; first < strips.size();) {
        // Bands of one depth, so that no thin one is left over at the end.
        const std::size_t left = strips.size() - first;
        const std::size_t count = left / greater<std::size_t>((left + most / 2) / most, 1);
        const auto share = [&](std::size_t done) {
            return static_cast<double>(done) / static_cast<double>(strips.size());
        };
        const Progress band_progress = progress_part(progress, share(first), share(first + count));

        const Area band = enclosing(strips[first].area, strips[first + count - 1].area);
        const Area heights = Ground::support({band, spacing}, world.info().spacing);
        const Result<Pin> pin = world.pin(heights, 0, progress_part(band_progress, 0, 0.5));
        if (!pin && pin.error().kind != Error::Kind::memory) return pin.error();
        // If even one strip cannot be pinned, reading it will go a piece at a time.
        if (!pin && count > 1) {
            most = count / 2;
            continue;
        }
        const auto task = [&](std::size_t i) { return use(strips[first + i]); };
        ESKER_TRY(parallel_for(world.state().host.jobs, count, task, progress_part(band_progress, 0.5, 1)));
        first += count;
    }
    return {};
}

}  // namespace esker
