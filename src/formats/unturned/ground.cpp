// A map's heights and holes as a grid, and the world on it.
#include "base/float_mode.hpp"
#include "base/toml_string.hpp"
#include "formats/import/sheet.hpp"
#include "formats/unturned/map.hpp"
#include "world/state.hpp"

namespace esker::unturned {
namespace {

/// The game's holes are cells. A world's are samples, each of which takes the four cells around it. So a hole
/// keeps its shape where it is at least two cells wide, and else grows by as little as it can.
class VoidSamples {
public:
    explicit VoidSamples(const Map& map)
        : map_(map), area_{map.cells.x, map.cells.z, map.cells.columns + 1, map.cells.rows + 1} {
        if (map.info.hole_cells == 0) return;
        marks_.resize(static_cast<std::size_t>(area_.count()));
        for_each_hole([this](std::int64_t x, std::int64_t z) {
            for (int corner = 0; corner < 4; ++corner) {
                if (solid_around(x + corner % 2, z + corner / 2) == 0)
                    marks_[index(x + corner % 2, z + corner / 2)] = true;
            }
        });
        for_each_hole([this](std::int64_t x, std::int64_t z) {
            if (is_gone(x, z)) return;
            std::array<int, 4> costs{};
            for (int corner = 0; corner < 4; ++corner)
                costs[corner] = solid_around(x + corner % 2, z + corner / 2);
            // Of equals the last, which may also open the holes that come next.
            const std::ptrdiff_t best = costs.rend() - std::min_element(costs.rbegin(), costs.rend()) - 1;
            widened += static_cast<std::uint64_t>(costs[best]);
            marks_[index(x + best % 2, z + best / 2)] = true;
        });
    }

    bool has(std::int64_t x, std::int64_t z) const { return !marks_.empty() && marks_[index(x, z)]; }

    std::uint64_t widened = 0;  ///< Solid cells that are lost.

private:
    std::size_t index(std::int64_t x, std::int64_t z) const {
        return static_cast<std::size_t>((z - area_.z) * area_.columns + (x - area_.x));
    }

    bool is_gone(std::int64_t x, std::int64_t z) const {
        return has(x, z) || has(x + 1, z) || has(x, z + 1) || has(x + 1, z + 1);
    }

    /// The cells that would be lost with a sample.
    int solid_around(std::int64_t sample_x, std::int64_t sample_z) const {
        int count = 0;
        for (std::int64_t z = sample_z - 1; z <= sample_z; ++z) {
            for (std::int64_t x = sample_x - 1; x <= sample_x; ++x) {
                const Area own = tile_of_cell(x, z).cells();
                const MapTile* tile = map_.tile_at(tile_of_cell(x, z));
                const auto cell = static_cast<std::size_t>((z - own.z) * tile_cells + (x - own.x));
                if (tile != nullptr && !is_hole(tile->holes, cell) && !is_gone(x, z)) ++count;
            }
        }
        return count;
    }

    template <class Take>
    void for_each_hole(const Take& take) const {
        for (const auto& [coord, tile] : map_.tiles) {
            for (int cell = 0; !tile.holes.empty() && cell < tile_cells * tile_cells; ++cell) {
                if (is_hole(tile.holes, cell))
                    take(coord.cells().x + cell % tile_cells, coord.cells().z + cell / tile_cells);
            }
        }
    }

    const Map& map_;
    Area area_;
    std::vector<bool> marks_;
};

/// Where neighbours disagree about a sample, the tile with the greater z, and then x, has its way.
class HeightRows {
public:
    explicit HeightRows(const Map& map)
        : map_(map), stored_(static_cast<std::size_t>(map.cells.columns + 1)) {}

    Status read(std::int64_t z, const VoidSamples& holes, std::span<float> heights, std::span<float> voids) {
        std::ranges::fill(stored_, absent);
        const Coord first = tile_of_cell(map_.cells.x, z - 1);
        const Coord last = tile_of_cell(map_.cells.end_x() - 1, z);
        for (int tile_z = first.z; tile_z <= last.z; ++tile_z) {
            for (int tile_x = first.x; tile_x <= last.x; ++tile_x) ESKER_TRY(add_tile({tile_x, tile_z}, z));
        }
        // Ground that no tile covers continues its neighbour, so that the slopes at the rim stay gentle.
        const auto known = std::ranges::find_if(stored_, [](int value) { return value != absent; });
        int level = known != stored_.end() ? *known : stored_height(0);
        for (std::size_t i = 0; i < stored_.size(); ++i) {
            if (stored_[i] != absent) level = stored_[i];
            heights[i] = metres_of(static_cast<std::uint16_t>(level));
            if (voids.empty()) continue;
            voids[i] =
                stored_[i] == absent || holes.has(map_.cells.x + static_cast<std::int64_t>(i), z) ? 1 : 0;
        }
        return {};
    }

    int widest_seam = 0;  ///< In stored steps.

private:
    static constexpr int absent = -1;

    Status add_tile(const Coord& coord, std::int64_t z) {
        const MapTile* tile = map_.tile_at(coord);
        if (tile == nullptr) return {};
        std::array<char, std::size_t{2} * tile_samples> row{};
        ESKER_TRY(map_.shelf.read_at(tile->start + (z - coord.cells().z) * row.size(),
                                     std::as_writable_bytes(std::span{row})));
        int* out = &stored_[coord.cells().x - map_.cells.x];
        for (std::size_t i = 0; i < tile_samples; ++i) {
            const int value = height_in({row.data(), row.size()}, i);
            if (out[i] != absent) widest_seam = std::max(widest_seam, std::abs(out[i] - value));
            out[i] = value;
        }
        return {};
    }

    const Map& map_;
    std::vector<int> stored_;
};

Result<Grid> grid_of_map(Map& map, const Host& host, const Progress& progress) {
    const bool gaps = std::ssize(map.tiles) * tile_cells * tile_cells < map.cells.count();
    const Grid::Shape shape{static_cast<int>(map.cells.columns + 1), static_cast<int>(map.cells.rows + 1),
                            cell_metres, gaps || map.info.hole_cells != 0};
    // With a third more for the coarser levels.
    Result<std::unique_ptr<GridStore>> disk = store_on_disk_if_large(
        static_cast<std::uint64_t>(grown(map.cells, 32).count()) * 4 / 3 * (shape.has_voids ? 2 : 1), host);
    ESKER_TRY(disk);
    const VoidSamples holes{map};
    HeightRows rows{map};
    const auto fill = [&](int row, std::span<float> heights, std::span<float> voids) -> Status {
        if (row % tile_cells == 0) ESKER_TRY(report(progress, static_cast<double>(row) / shape.rows));
        return rows.read(map.cells.end_z() - row, holes, heights, voids);
    };
    Result<Grid> grid = Grid::from_rows(shape, fill, *std::move(disk));
    if (holes.widened != 0) {
        map.info.notes.push_back(
            concat("holes that are one cell wide were widened, by ", holes.widened, " cells in all"));
    }
    if (rows.widest_seam != 0) {
        map.info.notes.push_back(concat("neighbouring tiles differ along their edges by up to ",
                                        rounded_text(rows.widest_seam * 2 * height_reach / 65535, 3),
                                        " m; the northern or eastern one counts"));
    }
    return grid;
}

/// Weights lie half a cell apart, so that the middle of each cell, where the game has them, is a sample.
std::string recipe_of_map(const Map& map) {
    const auto middle = [](std::int64_t first, std::int64_t count) { return (2 * first + count) * 2; };
    std::string text =
        concat(recipe_heading, "\n\n[world]\nnorth = \"+z\"\npaint_spacing = ", cell_metres / 2,
               "\n\n[[height]]\nstep = \"file\"\npath = \"landscape\"\nresample = \"linear\"\ncentre = [",
               middle(map.cells.x, map.cells.columns), ", ", middle(map.cells.z, map.cells.rows), "]\n");
    for (const MapLayer& layer : map.layers) {
        text += concat("\n[[layer]]\nname = ", toml_string(layer.name), "\n");
        if (!layer.color.empty()) text += concat("color = ", toml_string(layer.color), "\n");
        for (const std::string& tag : layer.tags) {
            text += concat(&tag == &layer.tags.front() ? "material = { tags = [" : ", ", toml_string(tag),
                           &tag == &layer.tags.back() ? "] }\n" : "");
        }
    }
    return text;
}

}  // namespace

Result<World> world_of_map(const std::shared_ptr<Map>& map, const Host& host, const Progress& progress) {
    const Result<Grid> grid = grid_of_map(*map, host, progress_part(progress, 0, 0.2));
    ESKER_TRY(grid);
    const Result<Recipe> recipe = Recipe::parse(recipe_of_map(*map), path_text(map->folder));
    ESKER_TRY(recipe);
    Host supplying = host;
    supplying.load_grid = [&](const std::string& /*path*/, const ImportSettings& /*settings*/) {
        return *grid;
    };
    Result<World> world = World::create(*recipe, supplying);
    ESKER_TRY(world);
    world->state().host.load_grid = host.load_grid;  // The one above ends with this call.
    ESKER_TRY(add_paint_and_trees(*world, map, progress_part(progress, 0.2, 1)));
    return world;
}

}  // namespace esker::unturned

namespace esker {

Result<UnturnedMap> open_unturned_map(const std::filesystem::path& folder, const UnturnedOptions& options,
                                      const Host& host, const Progress& progress) {
    const StandardFloatMode float_mode;
    const Result<std::shared_ptr<unturned::Map>> map =
        unturned::read_map(folder, options, progress_part(progress, 0, 0.3));
    ESKER_TRY(map);
    const Result<World> world = unturned::world_of_map(*map, host, progress_part(progress, 0.3, 1));
    ESKER_TRY(world);
    return UnturnedMap{*world, (*map)->info};
}

}  // namespace esker
