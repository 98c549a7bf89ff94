// Where the paint and the slope disagree about what can be walked.
#include <algorithm>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "nav/facets.hpp"
#include "nav/layout.hpp"

namespace esker {
namespace {

constexpr std::int64_t max_checked_cells = std::int64_t{1} << 26;
constexpr std::int64_t checked_block_cells = 512;
constexpr std::size_t listed_patches = 5;

enum class Cover : std::uint8_t { hole, sea, gentle, steep_rock, walkable_rock, unmarked_steep, counted };
constexpr Color cover_colors[] = {{0, 0, 0},       {120, 160, 200}, {214, 222, 204},
                                  {130, 130, 130}, {230, 0, 200},   {255, 140, 0}};

bool is_rock(const Layer& layer) {
    const auto says_rock = [](const std::string& word) { return lower_case(word) == "rock"; };
    return says_rock(layer.name) || says_rock(layer.material.name) ||
           std::any_of(layer.material.tags.begin(), layer.material.tags.end(), says_rock);
}

class WalkSurvey {
public:
    WalkSurvey(const World& world, const NavSettings& settings, const Area& samples)
        : world_(world),
          info_(world.info()),
          cells_{samples.x, samples.z, samples.columns - 1, samples.rows - 1},
          max_gradient_(tangent_of_degrees(settings.max_slope)),
          wade_(settings.wade),
          covers_(static_cast<std::size_t>(cells_.count())) {
        report_.area = extent_of(samples, info_.spacing);
        report_.columns = static_cast<int>(cells_.columns);
        report_.rows = static_cast<int>(cells_.rows);
        report_.picture.resize(3 * covers_.size());
        for (std::size_t i = 0; i < info_.layers.size(); ++i) {
            if (!is_rock(info_.layers[i])) continue;
            rock_layers_.push_back(i);
            report_.rock_layers.push_back(info_.layers[i].name);
        }
    }

    Result<Walkability> run(const Progress& progress) && {
        const std::vector<Area> blocks = split(cells_, checked_block_cells, checked_block_cells);
        const double share = 1 / static_cast<double>(blocks.size());
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const Area& block = blocks[i];
            const double done = static_cast<double>(i) * share;
            const Result<Patch> patch =
                world_.read({block.x, block.z, block.columns + 1, block.rows + 1},
                            {.weights = !rock_layers_.empty()}, progress_part(progress, done, done + share));
            ESKER_TRY(patch);
            for (std::int64_t z = block.z; z < block.end_z(); ++z) {
                for (std::int64_t x = block.x; x < block.end_x(); ++x) survey_cell(*patch, x, z);
            }
        }
        report_.land_square_metres = square_metres(std::count_if(
            covers_.begin(), covers_.end(), [](Cover cover) { return cover >= Cover::gentle; }));
        report_.walkable_rock = gather(Cover::walkable_rock);
        report_.unmarked_steep = gather(Cover::unmarked_steep);
        return std::move(report_);
    }

private:
    double square_metres(std::int64_t cells) const {
        return static_cast<double>(cells) * info_.spacing * info_.spacing;
    }

    Cover& cover_at(std::int64_t column, std::int64_t row) {
        return covers_[static_cast<std::size_t>(row * cells_.columns + column)];
    }

    Cover cover_of(const Patch& patch, std::int64_t x, std::int64_t z, double steepness) const {
        if (is_void_cell(patch, x, z)) return Cover::hole;
        const std::size_t near = patch.index(x, z);
        const std::size_t far = patch.index(x, z + 1);
        const double middle = (patch.heights[near] + patch.heights[far + 1]) / 2;
        if (info_.sea_level && middle < *info_.sea_level - wade_) return Cover::sea;
        int rock = 0;
        for (const std::size_t layer : rock_layers_) {
            const std::uint8_t* weights = &patch.weights[layer * patch.heights.size()];
            rock += weights[near] + weights[near + 1] + weights[far] + weights[far + 1];
        }
        const bool rocky = 2 * rock > 4 * 255;
        if (steepness > max_gradient_) return rocky ? Cover::steep_rock : Cover::unmarked_steep;
        return rocky ? Cover::walkable_rock : Cover::gentle;
    }

    void survey_cell(const Patch& patch, std::int64_t x, std::int64_t z) {
        const Point a = gradient_of(patch, {x, z, true});
        const Point b = gradient_of(patch, {x, z, false});
        const Cover cover = cover_of(patch, x, z, greater(length_of(a), length_of(b)));
        cover_at(x - cells_.x, z - cells_.z) = cover;

        // Lit from the north-west, 45 degrees up. Faults keep most of their colour in the shade.
        const bool north_first = info_.north == North::negative_z;
        const Point rise = cover == Cover::sea ? Point{} : point_between(a, b, 0.5);
        const double facing = (0.7071 + 0.5 * rise.x + (north_first ? 0.5 : -0.5) * rise.z) /
                              std::sqrt(1 + rise.x * rise.x + rise.z * rise.z);
        const double ambient = cover >= Cover::walkable_rock ? 0.8 : 0.4;
        const double light = ambient + (1 - ambient) * clamped(facing, 0.0, 1.0);
        const std::int64_t row = north_first ? z - cells_.z : cells_.end_z() - 1 - z;
        const Color& color = cover_colors[static_cast<int>(cover)];
        auto pixel = static_cast<std::size_t>(3 * (row * cells_.columns + x - cells_.x));
        for (const std::uint8_t channel : {color.r, color.g, color.b})
            report_.picture[pixel++] = static_cast<std::uint8_t>(channel * light);
    }

    struct Cell {
        int column = 0;
        int row = 0;
    };

    /// Lists the cells that are joined to the first, also by a corner, and marks them as counted.
    void flood(std::vector<Cell>& cells) {
        const Cover fault = std::exchange(cover_at(cells[0].column, cells[0].row), Cover::counted);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Cell from = cells[i];
            for (int row = greater(from.row - 1, 0); row <= lesser(from.row + 1, report_.rows - 1); ++row) {
                for (int column = greater(from.column - 1, 0);
                     column <= lesser(from.column + 1, report_.columns - 1); ++column) {
                    if (cover_at(column, row) != fault) continue;
                    cover_at(column, row) = Cover::counted;
                    cells.push_back({column, row});
                }
            }
        }
    }

    /// Its place is the cell nearest to the middle of its rectangle, which itself may lie outside a ring.
    FaultPatch describe(const std::vector<Cell>& cells) const {
        Area around{cells[0].column, cells[0].row, 2, 2};
        for (const Cell& cell : cells) around = enclosing(around, {cell.column, cell.row, 2, 2});
        const Rect rect =
            extent_of({cells_.x + around.x, cells_.z + around.z, around.columns, around.rows}, info_.spacing);
        const Point middle = point_between({rect.x0, rect.z0}, {rect.x1, rect.z1}, 0.5);
        const auto centre_of = [this](const Cell& cell) {
            return Point{(static_cast<double>(cells_.x + cell.column) + 0.5) * info_.spacing,
                         (static_cast<double>(cells_.z + cell.row) + 0.5) * info_.spacing};
        };
        Point place = centre_of(cells[0]);
        for (const Cell& cell : cells) {
            if (distance_between(centre_of(cell), middle) < distance_between(place, middle))
                place = centre_of(cell);
        }
        return {{place.x, 0, place.z}, rect, square_metres(static_cast<std::int64_t>(cells.size()))};
    }

    WalkFault gather(Cover kind) {
        WalkFault fault{square_metres(std::count(covers_.begin(), covers_.end(), kind))};
        std::vector<FaultPatch>& largest = fault.largest;
        std::vector<Cell> cells;
        for (int row = 0; row < report_.rows; ++row) {
            for (int column = 0; column < report_.columns; ++column) {
                if (cover_at(column, row) != kind) continue;
                cells.assign(1, {column, row});
                flood(cells);
                const double size = square_metres(static_cast<std::int64_t>(cells.size()));
                if (largest.size() == listed_patches && size <= largest.back().square_metres) continue;
                const auto is_smaller = [size](const FaultPatch& other) {
                    return other.square_metres < size;
                };
                largest.insert(std::find_if(largest.begin(), largest.end(), is_smaller), describe(cells));
                if (largest.size() > listed_patches) largest.pop_back();
            }
        }
        for (FaultPatch& patch : largest) patch.place = world_.ground(patch.place).value_or(patch.place);
        return fault;
    }

    const World& world_;
    const WorldInfo& info_;
    Area cells_;
    double max_gradient_;
    double wade_;
    std::vector<std::size_t> rock_layers_;
    std::vector<Cover> covers_;
    Walkability report_;
};

}  // namespace

Result<Walkability> check_walkability(const World& world, const NavSettings& settings,
                                      const Progress& progress) {
    const StandardFloatMode float_mode;
    const Result<Rect> area = nav_area(world, settings);
    ESKER_TRY(area);
    const Area samples = snap_outward(*area, world.info().spacing);
    const std::int64_t cells = (samples.columns - 1) * (samples.rows - 1);
    if (cells < 1 || cells > max_checked_cells) {
        return bad_input("navigation: the check takes an area of 1 to ", max_checked_cells, " cells, not ",
                         samples.columns - 1, " x ", samples.rows - 1);
    }
    return WalkSurvey{world, settings, samples}.run(progress);
}

}  // namespace esker
