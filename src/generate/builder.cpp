#include "generate/builder.hpp"

namespace esker {
namespace {

/// The fixed samples that a height range is estimated from: at most 257 a side over all of a finite world,
/// or 16 to 33 km around the origin of an endless one.
Need range_samples(const Layout& layout, const Stage* stage) {
    constexpr std::int64_t cells = 256;
    int level = 0;
    if (layout.bounds) {
        const auto too_many = [&] {
            const Area area = coarser_within(*layout.bounds, level);
            return std::max(area.columns, area.rows) > cells + 1;
        };
        while (level < max_level && too_many()) ++level;
        const Area within = coarser_within(*layout.bounds, level);
        return {stage, level, within.empty() ? coarser_around(*layout.bounds, level) : within};
    }
    while (level < max_level && level_spacing(layout.spacing, level) <= 64) ++level;
    const double spacing = level_spacing(layout.spacing, level);
    const Area origin{locate(layout.origin.x / spacing).cell, locate(layout.origin.z / spacing).cell, 1, 1};
    return {stage, level, grown(origin, cells / 2)};
}

}  // namespace

void Builder::append(Chain::Link link) {
    const bool first = !heights_ && pending_.empty();
    const bool alone = link.blend == Blend::replace || (first && link.blend == Blend::add);
    range_ = alone && !link.mask ? link.operation.range : std::nullopt;
    uneroded_level_ = greater(uneroded_level_, link.operation.uneroded_level);
    pending_.push_back(std::move(link));
}

Source Builder::heights() {
    if (!heights_ || !pending_.empty()) {
        heights_ = {add(std::make_unique<Chain>(heights_, std::exchange(pending_, {}), layout_, simd_))};
    }
    return heights_;
}

Result<Range> Builder::height_range() {
    if (world_.height_range) return *world_.height_range;
    if (range_) return *range_;
    const Source source = heights();
    const Need samples = range_samples(layout_, source.stage);
    std::mutex mutex;
    Range range{max_height, -max_height};
    const auto needs = [&](const Area& part, Needs& all) {
        all.push_back({source.stage, samples.level, part});
    };
    const auto widen = [&](const Area& block, const Tiles& tiles) {
        const Plane plane = tiles.read(source, samples.level, block);
        const Lattice lattice = layout_.lattice(samples.level, block);
        const Plane outside = world_.outline.empty()
                                  ? Plane{block, 0}
                                  : distance_outside(world_.outline, lattice, 2 * lattice.spacing);
        const std::lock_guard lock{mutex};
        for (std::size_t i = 0; i < plane.size(); ++i) {
            if (outside.data()[i] > lattice.spacing) continue;
            range = {lesser<double>(range.low, plane.data()[i]),
                     greater<double>(range.high, plane.data()[i])};
        }
        return Status{};
    };
    ESKER_TRY(planner_.visit({samples.area, needs, widen}));
    if (range.low > range.high) return bad_input("world.outline leaves no ground within the world's size");
    range_ = range;
    return range;
}

}  // namespace esker
