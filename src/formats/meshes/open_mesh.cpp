// Meshes as a raster, whose rows are cast as they are asked for.
#include "base/errors.hpp"
#include "formats/meshes/surface.hpp"

namespace esker {
namespace {

constexpr int most_supersample = 32;

void log_ray_grid(const Input& input, const RayGrid& grid, std::size_t triangles) {
    const Point last = grid.at(grid.columns - 1, grid.rows - 1);
    const auto text = [](const Point& point) {
        return concat(rounded_text(point.x, 12), ",", rounded_text(point.z, 12));
    };
    input.log(LogLevel::note, concat(triangles, triangles == 1 ? " triangle becomes " : " triangles become ",
                                     grid.columns, " x ", grid.rows, " samples from ", text(grid.corner),
                                     " to ", text(last), ", ", rounded_text(grid.spacing), " m apart",
                                     input.settings.spacing ? "" : "; --spacing overrides that"));
}

}  // namespace

Result<Raster> open_mesh(const Input& input) {
    const ImportSettings& settings = input.settings;
    if (settings.supersample < 1 || settings.supersample > most_supersample) {
        return bad_input("supersample is ", settings.supersample, ", but must be from 1 to ",
                         most_supersample);
    }
    Result<MeshSurface> surface = read_surface(input);
    ESKER_TRY(surface);
    const Result<RayGrid> grid = plan_ray_grid(*surface, settings);
    ESKER_TRY(grid);
    log_ray_grid(input, *grid, surface->triangles.size());
    Result<Rows> rows = cast_rows(*std::move(surface), *grid, settings.supersample, input.host.jobs);
    ESKER_TRY(rows);
    const Point centre{grid->corner.x + grid->spacing * (grid->columns - 1) / 2,
                       grid->corner.z + grid->spacing * (grid->rows - 1) / 2};
    return Raster{.format = "mesh",
                  .sample_type = "float32",
                  .columns = grid->columns,
                  .rows = grid->rows,
                  .scale = Scale{},
                  .placement = Placement::square(grid->spacing),
                  .centre = centre,
                  .read_row = *std::move(rows)};
}

}  // namespace esker
