#include "bake/tiles/tiled_maps.hpp"

#include "bake/maps.hpp"
#include "bake/output_folder.hpp"
#include "bake/tiles/records.hpp"
#include "formats/output_file.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// "height.png" becomes "height_x3_y0.png".
std::string name_in_tile(std::string name, const BakeTile& tile) {
    return name.insert(name.rfind('.'), "_" + tile.name());
}

class TiledMaps {
public:
    TiledMaps(const World& world, const BakeOptions& options, const BakeRequest& request,
              const Tiling& tiling)
        : world_(world), options_(options), request_(request), tiling_(tiling) {}

    Result<TileOutput> write_tile(const BakeTile& tile, const std::filesystem::path& folder,
                                  const Range& range, const Progress& progress) {
        ESKER_TRY(light_preview(world_, request_, preview_, progress_part(progress, 0, 0)));
        BakeOptions options = options_;
        options.height_range = range;
        const BakeRequest part = request_for(tile);
        const auto assets =
            write_maps(world_, folder, options, part, preview_ ? &*preview_ : nullptr, progress);
        ESKER_TRY(assets);
        TileOutput output;
        for (const BakedFile& file : map_files(world_.info(), part)) {
            const std::string& name = output.files.emplace_back(name_in_tile(file.name, tile));
            std::error_code failure;
            std::filesystem::rename(folder / file.name, folder / name, failure);
            if (failure) return io_error(path_text(folder / name), ": cannot write: ", failure.message());
        }
        output.notes = assets_as_notes(*assets);
        return output;
    }

    Result<std::vector<std::string>> write_manifest(std::span<const TileOutput> outputs,
                                                    const std::filesystem::path& folder,
                                                    const Range& range) const {
        std::vector<BakedFile> files;
        for (const BakeTile& tile : tiling_.tiles) {
            for (BakedFile& file : map_files(world_.info(), request_for(tile))) {
                file.name = name_in_tile(file.name, tile);
                file.tile = {tile.column, tile.row};
                files.push_back(std::move(file));
            }
        }
        const std::string text =
            manifest_of(world_, options_, {request_.area, range}, files, assets_in_notes(outputs), &tiling_);
        ESKER_TRY(write_whole_file(folder / "manifest.json", text));
        return std::vector<std::string>{"manifest.json"};
    }

private:
    BakeRequest request_for(const BakeTile& tile) const {
        return {tile.area, world_.paint_area(tile.area), request_.maps};
    }

    const World& world_;
    const BakeOptions& options_;
    const BakeRequest& request_;
    const Tiling& tiling_;
    std::optional<Preview> preview_;  ///< Lit over the whole area, so that tiles have no seams.
};

}  // namespace

Result<BakeReport> bake_tiled_maps(const World& world, const std::filesystem::path& folder,
                                   const BakeOptions& options, const BakeRequest& request,
                                   const Progress& progress) {
    const int cells = tile_cells_of(options);
    const Result<Tiling> tiling = Tiling::of(request.area, world.info().north, cells);
    ESKER_TRY(tiling);
    if (options.tile_cells == 0)
        log(world.state().host, LogLevel::note, "shards share out tiles, so this bake has tiles of ", cells,
            " cells");
    // What a resumed or shared bake still needs is not known, so there each tile checks for itself.
    std::error_code unknown;
    OutputFolder made;
    if (options.shard.count == 1 && request.wants("raw") &&
        !std::filesystem::exists(folder / TileRecords::folder_name, unknown)) {
        ESKER_TRY(made.make(folder));
        ESKER_TRY(request.check_room(folder));
    }
    TiledMaps maps{world, options, request, *tiling};
    return bake_tiles(world, folder, options, *tiling,
                      {.needs_range = request.wants("height"),
                       .write_tile = std::bind_front(&TiledMaps::write_tile, &maps),
                       .write_last = std::bind_front(&TiledMaps::write_manifest, &maps)},
                      progress);
}

}  // namespace esker
