#include "generate/scatter/ground_cover.hpp"

namespace esker {
namespace {

Rect rect_of_cells(const Area& cells, double spacing) {
    return extent_of({cells.x, cells.z, cells.columns + 1, cells.rows + 1}, spacing);
}

Range heights_of_cell(const Plane& heights, std::int64_t x, std::int64_t z) {
    const float* first = heights.at(x, z);
    const float* second = heights.at(x, z + 1);
    return {lesser(lesser(first[0], first[1]), lesser(second[0], second[1])),
            greater(greater(first[0], first[1]), greater(second[0], second[1]))};
}

}  // namespace

Box box_around(const std::optional<Box>& first, const Box& second) {
    if (!first) return second;
    const auto& [low, high] = *first;
    return {{lesser(low.x, second.low.x), lesser(low.y, second.low.y), lesser(low.z, second.low.z)},
            {greater(high.x, second.high.x), greater(high.y, second.high.y), greater(high.z, second.high.z)}};
}

Result<GroundCover> GroundCover::create(const DetailSettings& settings, Builder& builder) {
    Result<Habitat> habitat = Habitat::create(settings, builder.recipe().layers, builder);
    ESKER_TRY(habitat);
    GroundCover cover;
    cover.info_ = {settings.name, settings.density, settings.distance, settings.height,
                   settings.color.value_or(Color{})};
    cover.habitat_ = std::move(*habitat);
    return cover;
}

Area GroundCover::possible_cells(const Terrain& terrain, const Area& cells) const {
    const double spacing = terrain.layout.spacing;
    const Rect rect = common_part(rect_of_cells(cells, spacing), habitat_.bounds());
    if (info_.density == 0 || size_of(rect) <= 0) return {};
    const Area samples = snap_outward(rect, spacing);
    return overlap(cells, {samples.x, samples.z, samples.columns - 1, samples.rows - 1});
}

void GroundCover::needs(const Terrain& terrain, const Area& cells, Needs& needs) const {
    const Rect rect = rect_of_cells(cells, terrain.layout.spacing);
    Plot::needs(terrain, rect, needs);
    Plot::edited_needs(terrain, rect, needs);
    habitat_.needs(terrain, rect, needs);
}

Result<std::optional<Box>> GroundCover::grow(const Terrain& terrain, const Area& block, const Tiles& tiles,
                                             const Amendments* edits, const Area& whole,
                                             std::span<std::uint8_t> cover) const {
    const double spacing = terrain.layout.spacing;
    Plot plot{terrain, rect_of_cells(block, spacing), tiles, edits};
    const Result<std::optional<Habitat::Survey>> survey = habitat_.survey(plot);
    ESKER_TRY(survey);
    std::optional<Box> ground;
    if (!*survey) return ground;
    const Plane taken = plot.taken_cells(block);
    Spot middle;
    for (std::int64_t z = block.z; z < block.end_z(); ++z) {
        for (std::int64_t x = block.x; x < block.end_x(); ++x) {
            const Range heights = heights_of_cell(plot.heights(), x, z);
            if (*taken.at(x, z) != 0 || heights.low < habitat_.lowest()) continue;
            middle.x = {x, 0.5F};
            middle.z = {z, 0.5F};
            const Point point{(static_cast<double>(x) + 0.5) * spacing,
                              (static_cast<double>(z) + 0.5) * spacing};
            const int share =
                rounded(255 * saturated(static_cast<float>(habitat_.chance(plot, **survey, point, middle))));
            if (share == 0) continue;
            cover[static_cast<std::size_t>((z - whole.z) * whole.columns + x - whole.x)] =
                static_cast<std::uint8_t>(share);
            const Rect cell = rect_of_cells({x, z, 1, 1}, spacing);
            ground = box_around(ground, {{cell.x0, heights.low, cell.z0}, {cell.x1, heights.high, cell.z1}});
        }
    }
    return ground;
}

}  // namespace esker
