#include "esker/bake.hpp"

#include "bake/engines/engines.hpp"
#include "bake/maps.hpp"
#include "bake/tiles/tiled_maps.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"

namespace esker {

Result<BakeReport> bake(const World& world, const std::filesystem::path& folder, const BakeOptions& options,
                        const Progress& progress) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_tile_options(options));
    ESKER_TRY(check_engine_options(options));
    if (options.engine != Engine::any) return export_for_engine(world, folder, options, progress);
    const Result<BakeRequest> request = BakeRequest::from(world, options);
    ESKER_TRY(request);
    Result<BakeReport> baked = options.tile_cells > 0 || options.shard.count > 1
                                   ? bake_tiled_maps(world, folder, options, *request, progress)
                                   : bake_maps(world, folder, options, *request, progress);
    if (baked && baked->tiles.missing == 0) warn_of_earlier_maps(world, folder, baked->files);
    return baked;
}

}  // namespace esker
