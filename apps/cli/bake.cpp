#include "bake/folder_files.hpp"
#include "commands.hpp"
#include "rank.hpp"

namespace esker::cli {
namespace {

std::string tiles_text(const TileCounts& tiles, const Shard& shard, const std::string& folder) {
    std::string text =
        shard.count > 1 ? concat("Shard ", shard.index, "/", shard.count, " wrote ") : "Wrote ";
    text += concat(tiles.written, " of ", counted(tiles.all, "tile"), " into ", folder);
    if (tiles.kept > 0) text += concat(", and kept ", tiles.kept, " from before");
    if (tiles.missing == 0) return text + ". All are there, with manifest.json.\n";
    return concat(text, ". Still missing: ", tiles.missing,
                  ". The last shard to finish writes manifest.json.\n");
}

}  // namespace

Status run_bake(Session& session) {
    const auto start = std::chrono::steady_clock::now();
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    const Arguments& arguments = session.arguments;
    ESKER_TRY(check_inputs_survive(*world, session.files_read, arguments.output, arguments.bake.engine));
    const Result<Shard> shard = arguments.shard ? *arguments.shard : shard_from_rank();
    ESKER_TRY(shard);
    BakeOptions options = arguments.bake;
    options.shard = *shard;
    const Result<BakeReport> baked = bake(*world, arguments.output, options, session.terminal.bar("Baking"));
    if (!baked && !arguments.shard && shard->count > 1)
        return at_place(concat("rank ", shard->index, " of ", shard->count), baked.error());
    ESKER_TRY(baked);
    if (baked->tiles.missing > 0) {
        session.print(tiles_text(baked->tiles, *shard, arguments.output));
        return {};
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const int threads = session.host.jobs.threads;
    std::string text = concat(
        "Baked ", baked->area.columns, " x ", baked->area.rows, " samples, ",
        rounded_text(world->info().spacing), " m apart and ", rounded_text(baked->heights.low, 5), " to ",
        rounded_text(baked->heights.high, 5), " m high, in ", rounded_text(taken.count(), 2), " s (",
        simd_path(session.host.simd), ", ", threads, threads == 1 ? " thread)\n" : " threads)\n");
    if (baked->tiles.all <= 1) {
        for (const std::string& name : baked->files)
            text += concat("  ", (std::filesystem::path{arguments.output} / name).string(), "\n");
    }
    if (baked->tiles.all > 1 || baked->tiles.kept > 0)
        text += tiles_text(baked->tiles, *shard, arguments.output);
    session.print(text + baked->advice);
    return {};
}

}  // namespace esker::cli
