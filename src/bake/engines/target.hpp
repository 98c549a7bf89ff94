// Engines that import a terrain as grid files. A sheet is the ground of one set of files: a tile, or all.
#pragma once

#include "bake/engines/frame.hpp"
#include "bake/engines/raster_writer.hpp"
#include "bake/manifest.hpp"
#include "bake/sweep.hpp"
#include "bake/tiles/tiling.hpp"
#include "bake/waiting_files.hpp"
#include "bake/world_json.hpp"

namespace esker {

/// An area, widened to a size that an engine takes.
struct SheetPlan {
    Area area;
    int tile_cells = 0;  ///< 0 for one piece.
    bool shared_edges = true;
    Point shift;  ///< Added to the world's x and z, if the engine does not reach as far as the area lies.
};

/// An export with its sheets laid out.
struct SheetExport {
    const World& world;
    EngineFrame frame;
    Area asked;
    SheetPlan plan;
    Tiling tiling;

    bool tiled() const { return plan.tile_cells > 0; }
    /// A point of the world in the engine's frame.
    Position placed(const Position& at) const {
        return frame.position({at.x + plan.shift.x, at.y, at.z + plan.shift.z});
    }
    /// The west end of a sheet's northern or southern row, at a height, in the engine's frame.
    Position corner(const BakeTile& sheet, bool northern, double height) const {
        const Rect rect = extent_of(sheet.area, world.info().spacing);
        return placed(
            {rect.x0, height, northern == (world.info().north == North::negative_z) ? rect.z0 : rect.z1});
    }
};

/// What differs between those engines.
class Target {
public:
    virtual ~Target() = default;

    /// `tile_cells` may be 0. `shared` asks for tiles even then.
    virtual Result<SheetPlan> plan(const WorldInfo& info, const Area& asked, int tile_cells, bool shared) = 0;
    /// What the names of a sheet's files end in, before the extension.
    virtual std::string suffix(const SheetExport& all, const BakeTile& sheet) const = 0;
    /// The heights come first.
    virtual std::vector<ExportRaster> rasters(const SheetExport& all, const BakeTile& sheet) const = 0;
    /// Whether heights are written as shares of a range, and not as metres.
    virtual bool scales_heights() const { return true; }
    /// Whether `fill` uses a patch's weights.
    virtual bool reads_weights() const { return true; }
    /// Writes a strip to every raster but the heights. Called from several threads.
    virtual Status fill(const SheetExport& all, const BakeTile& sheet, const Strip& strip, const Patch& patch,
                        std::span<RasterWriter> writers) const = 0;

    /// Adds any files besides the sheets', and gives the manifest's entry under the engine's name.
    virtual Result<Json> close(const SheetExport& all, const Range& range, WaitingFiles& files) const = 0;
    /// The steps of the import, with their numbers.
    virtual std::string steps(const SheetExport& all, const Range& range) const = 0;
};

/// Widens an area evenly. It keeps within a finite world as far as it can, and then grows east, and away
/// from the row that files start with.
Area widened(const WorldInfo& info, const Area& area, std::int64_t columns, std::int64_t rows,
             bool north_first);

/// A number to type in, and three of them.
std::string typed(double number);
std::string typed(const Position& numbers);

/// The part of a user's name that any file system takes. It may be empty, or the same for two names.
std::string file_safe(std::string_view name);

}  // namespace esker
