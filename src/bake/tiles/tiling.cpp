#include "bake/tiles/tiling.hpp"

#include <iomanip>
#include <sstream>

#include "bake/height_maps.hpp"
#include "bake/output_folder.hpp"
#include "bake/tiles/records.hpp"
#include "base/hash.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

std::uint64_t fingerprint_of(const World& world, const BakeOptions& options, const Tiling& tiling,
                             const TiledExport& job) {
    Hasher hasher;
    hasher.add_text(concat(version(), ' ', world.info().recipe_hash, ' ', world.edits_hash()));
    for (const Area& area : {tiling.area, tiling.tiles[0].area})
        hasher.add_text(concat(area.x, ' ', area.z, ' ', area.columns, ' ', area.rows));
    hasher.add_text(concat(tiling.cells, ' ', static_cast<int>(options.engine), ' ', options.normal_strength,
                           ' ', options.max_error.value_or(-1)));
    if (options.height_range)
        hasher.add_text(concat(options.height_range->low, ' ', options.height_range->high));
    for (const std::string& map : options.maps) hasher.add_text(lower_case(map));
    hasher.add_text(job.identity);
    return hasher.value();
}

/// One process's part in a tiled bake.
class ShardRun {
public:
    ShardRun(const World& world, const std::filesystem::path& folder, const BakeOptions& options,
             const Tiling& tiling, const TiledExport& job)
        : world_(world),
          folder_(folder),
          options_(options),
          tiling_(tiling),
          job_(job),
          records_(folder, fingerprint_of(world, options, tiling, job)),
          first_(share_start(options.shard.index)),
          end_(share_start(options.shard.index + 1)) {}

    Result<BakeReport> run(const Progress& progress) {
        std::vector<const BakeTile*> due;
        for (std::size_t i = first_; i < end_; ++i) {
            ESKER_TRY(report(progress, 0));
            const BakeTile& tile = tiling_.tiles[i];
            if (!records_.output(tile.name(), TileRecords::Check::contents) || !records_.heights(tile.name()))
                due.push_back(&tile);
        }
        const bool survey = !due.empty() && job_.needs_range && !options_.height_range;
        const double surveying = survey ? 0.4 : 0;
        Result<Range> range = options_.height_range.value_or(Range{});
        if (survey) range = common_range(progress_part(progress, 0, surveying));
        ESKER_TRY(range);
        const double step = (1 - surveying) / static_cast<double>(greater<std::size_t>(due.size(), 1));
        double done = surveying;
        for (const BakeTile* tile : due) {
            ESKER_TRY(write_tile(*tile, *range, progress_part(progress, done, lesser(done + step, 1.0))));
            done += step;
        }
        ESKER_TRY(report(progress, 1));
        return conclude(static_cast<int>(due.size()));
    }

private:
    /// Shares are runs of neighbours, which reuse each other's halos.
    std::size_t share_start(int index) const {
        return static_cast<std::size_t>(std::ssize(tiling_.tiles) * std::int64_t{index} /
                                        options_.shard.count);
    }

    Result<Range> heights_of(const BakeTile& tile, const Progress& progress) const {
        if (const std::optional<Range> known = records_.heights(tile.name())) return *known;
        Range all = no_heights;
        std::mutex mutex;
        const auto measure = [&](const Strip& strip) -> Status {
            const Result<Patch> patch = world_.read(strip.area);
            ESKER_TRY(patch);
            const Range part = ground_range(*patch, world_.state().generator->simd);
            const std::lock_guard lock{mutex};
            all = spanning(all, part);
            return {};
        };
        ESKER_TRY(sweep(world_, tile.area, world_.info().spacing, measure, progress));
        all = {all.low + 0.0, all.high + 0.0};  // The sign of a zero would depend on the strips' order.
        ESKER_TRY(records_.keep_heights(tile.name(), all));
        return all;
    }

    /// The exact range of the whole area. A shard measures its own tiles, and then those that no other has
    /// recorded yet, from the far end of each share. So shards that run together split the work, and none
    /// waits.
    Result<Range> common_range(const Progress& progress) const {
        const std::size_t count = tiling_.tiles.size();
        const std::size_t own = end_ - first_;
        const auto share = [&](std::size_t i) { return static_cast<double>(i) / static_cast<double>(count); };
        Range all = no_heights;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t index = i < own ? first_ + i : (end_ + count - 1 - i) % count;
            const Result<Range> part =
                heights_of(tiling_.tiles[index], progress_part(progress, share(i), share(i + 1)));
            ESKER_TRY(part);
            all = spanning(all, *part);
        }
        return all.low <= all.high ? all : Range{};
    }

    Status write_tile(const BakeTile& tile, const Range& range, const Progress& progress) const {
        const Result<std::filesystem::path> workshop = records_.workshop();
        ESKER_TRY(workshop);
        const Result<TileOutput> output = job_.write_tile(tile, *workshop, range, progress);
        ESKER_TRY(output);
        ESKER_TRY(heights_of(tile, {}));
        // After a kill between the moves, nothing may vouch for a mix of old and new files.
        std::error_code absent;
        std::filesystem::remove(folder_ / "manifest.json", absent);
        records_.forget(tile.name());
        return records_.publish(tile.name(), *output);
    }

    Result<BakeReport> conclude(int written) const {
        BakeReport baked{tiling_.area, no_heights};
        baked.tiles = {static_cast<int>(tiling_.tiles.size()), written,
                       static_cast<int>(end_ - first_) - written};
        std::vector<TileOutput> outputs;
        for (const BakeTile& tile : tiling_.tiles) {
            std::optional<TileOutput> output = records_.output(tile.name(), TileRecords::Check::sizes);
            const std::optional<Range> heights = records_.heights(tile.name());
            if (!output || !heights) {
                ++baked.tiles.missing;
                continue;
            }
            baked.heights = spanning(baked.heights, *heights);
            baked.files.insert(baked.files.end(), output->files.begin(), output->files.end());
            outputs.push_back(*std::move(output));
        }
        if (baked.heights.low > baked.heights.high)
            baked.heights = {};
        else if (job_.needs_range)
            warn_of_clipping(world_, options_, baked.heights);
        if (baked.tiles.missing > 0) return baked;

        const Result<TileOutput> last = describe(outputs, options_.height_range.value_or(baked.heights));
        ESKER_TRY(last);
        baked.files.insert(baked.files.end(), last->files.begin(), last->files.end());
        records_.clear_workshops();
        return baked;
    }

    /// Several shards may get here at once. The first to finish clears the others' workshops under their
    /// hands, so a failure counts only if the files are not there after all.
    Result<TileOutput> describe(std::span<const TileOutput> outputs, const Range& range) const {
        const auto write = [&]() -> Result<TileOutput> {
            const Result<std::filesystem::path> workshop = records_.workshop();
            ESKER_TRY(workshop);
            const Result<std::vector<std::string>> files = job_.write_last(outputs, *workshop, range);
            ESKER_TRY(files);
            ESKER_TRY(records_.publish("all", {*files}));
            return TileOutput{*files};
        };
        Result<TileOutput> written = write();
        if (written) return written;
        if (const auto others = records_.output("all", TileRecords::Check::contents)) return *others;
        return written;
    }

    const World& world_;
    const std::filesystem::path& folder_;
    const BakeOptions& options_;
    const Tiling& tiling_;
    const TiledExport& job_;
    TileRecords records_;
    std::size_t first_;
    std::size_t end_;
};

}  // namespace

std::string BakeTile::name() const {
    return concat('x', column, "_y", row);
}

Result<Tiling> Tiling::of(const Area& area, North north, int cells, bool shared_edges) {
    if (cells < 1) return bad_input("a tile has ", cells, " cells a side, but needs at least 1");
    const std::int64_t edge = shared_edges ? 1 : 0;
    const std::int64_t columns = greater<std::int64_t>(ceil_div(area.columns - edge, cells), 1);
    const std::int64_t rows = greater<std::int64_t>(ceil_div(area.rows - edge, cells), 1);
    if (columns * rows > most_tiles) {
        return bad_input("tiles of ", cells, " cells would number ", columns, " x ", rows,
                         ", but a bake may have at most ", most_tiles, "; choose larger ones");
    }
    Tiling tiling{area, cells, static_cast<int>(columns), static_cast<int>(rows)};
    const std::int64_t side = cells + edge;
    for (int row = 0; row < rows; ++row) {
        const std::int64_t south = std::int64_t{row} * cells;
        const std::int64_t z = north == North::negative_z ? area.z + south : area.end_z() - south - side;
        for (int column = 0; column < columns; ++column) {
            const Area whole{area.x + std::int64_t{column} * cells, z, side, side};
            tiling.tiles.push_back({column, row, overlap(area, whole)});
        }
    }
    return tiling;
}

std::string assets_as_notes(const std::set<std::string>& assets) {
    std::ostringstream notes;
    for (const std::string& asset : assets) notes << std::quoted(asset);
    return notes.str();
}

std::set<std::string> assets_in_notes(std::span<const TileOutput> outputs) {
    std::set<std::string> assets;
    for (const TileOutput& output : outputs) {
        std::istringstream notes{output.notes};
        for (std::string asset; notes >> std::quoted(asset);) assets.insert(asset);
    }
    return assets;
}

Status check_tile_options(const BakeOptions& options) {
    if (options.tile_cells < 0) return bad_input("a tile cannot have ", options.tile_cells, " cells a side");
    const auto [index, count] = options.shard;
    if (index < 0 || index >= count)
        return bad_input("there is no shard ", index, " of ", count, "; they count from 0");
    const Range range = options.height_range.value_or(Range{0, 1});
    if (range.low < range.high && range.low >= -max_height && range.high <= max_height) return {};
    return bad_input("the height range is ", range.low, " to ", range.high,
                     ", but must rise, and stay within 1000 km of 0");
}

void warn_of_clipping(const World& world, const BakeOptions& options, const Range& ground) {
    const Range range = options.height_range.value_or(ground);
    if (ground.low >= range.low && ground.high <= range.high) return;
    log(world.state().host, LogLevel::warning, "the ground spans ", rounded_text(ground.low), " to ",
        rounded_text(ground.high), " m, so 16-bit heights are cut off at the height range, ", range.low,
        " to ", range.high, " m");
}

Result<BakeReport> bake_tiles(const World& world, const std::filesystem::path& folder,
                              const BakeOptions& options, const Tiling& tiling, const TiledExport& job,
                              const Progress& progress) {
    ESKER_TRY(check_tile_options(options));
    // A shard leaves even empty folders, since another may be about to write there.
    OutputFolder made;
    std::error_code reported_later;
    if (options.shard.count > 1)
        std::filesystem::create_directories(folder / TileRecords::folder_name, reported_later);
    ESKER_TRY(made.make(folder));
    OutputFolder made_for_records;
    ESKER_TRY(made_for_records.make(folder / TileRecords::folder_name));
    return ShardRun{world, folder, options, tiling, job}.run(progress);
}

}  // namespace esker
