#include "esker/bake.hpp"

#include "bake/engines/engines.hpp"
#include "bake/folder_files.hpp"
#include "bake/maps.hpp"
#include "bake/tiles/tiled_maps.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"

namespace esker {
namespace {

Result<BakeReport> bake_any_maps(const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress) {
    const Result<BakeRequest> request = BakeRequest::from(world, options);
    ESKER_TRY(request);
    return (wants_tiles(options) ? bake_tiled_maps : bake_maps)(world, folder, options, *request, progress);
}

}  // namespace

Result<BakeReport> bake(const World& world, const std::filesystem::path& folder, const BakeOptions& options,
                        const Progress& progress) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_tile_options(options));
    ESKER_TRY(check_engine_options(options));
    Result<BakeReport> baked =
        (options.engine == Engine::any ? bake_any_maps : export_for_engine)(world, folder, options, progress);
    if (baked && baked->tiles.missing == 0)
        warn_of_earlier_files(world, folder, options.engine, baked->files);
    return baked;
}

}  // namespace esker
