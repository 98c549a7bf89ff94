#include "bake/request.hpp"
#include "commands.hpp"

namespace esker::cli {
namespace {

Status check_inputs_survive(const Session& session) {
    for (const std::string& input : session.files_read) {
        for (const std::string& name : baked_file_names()) {
            std::error_code absent;
            if (!std::filesystem::equivalent(input, std::filesystem::path{session.arguments.output} / name,
                                             absent))
                continue;
            return bad_input("the bake could replace ", input, ", which it reads; choose another folder");
        }
    }
    return {};
}

}  // namespace

Status run_bake(Session& session) {
    const auto start = std::chrono::steady_clock::now();
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    ESKER_TRY(check_inputs_survive(session));
    const Arguments& arguments = session.arguments;
    const Result<BakeReport> baked =
        bake(*world, arguments.output, arguments.bake, session.terminal.bar("Baking"));
    ESKER_TRY(baked);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const int threads = session.host.jobs.threads;
    std::string text = concat(
        "Baked ", baked->area.columns, " x ", baked->area.rows, " samples, ",
        rounded_text(world->info().spacing), " m apart and ", rounded_text(baked->heights.low, 5), " to ",
        rounded_text(baked->heights.high, 5), " m high, in ", rounded_text(taken.count(), 2), " s (",
        simd_path(session.host.simd), ", ", threads, threads == 1 ? " thread)\n" : " threads)\n");
    for (const std::string& name : baked->files)
        text += concat("  ", (std::filesystem::path{arguments.output} / name).string(), "\n");
    session.print(text + baked->advice);
    return {};
}

}  // namespace esker::cli
