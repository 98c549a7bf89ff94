#include "rank.hpp"

#include <unistd.h>

#include <charconv>
#include <cstdlib>

#include "base/errors.hpp"

namespace esker::cli {
namespace {

struct Launcher {
    const char* rank;
    const char* size;
    bool slurm = false;
};

/// MPI comes first, since mpirun starts its daemons through srun. Slurm sets SLURM_PROCID and SLURM_NTASKS
/// for a batch script too, where one process runs; only srun sets the step's count.
constexpr Launcher launchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                  {"PMI_RANK", "PMI_SIZE"},
                                  {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", true}};

bool read_whole(std::string_view text, int& value) {
    const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), value);
    return code == std::errc{} && end == text.data() + text.size();
}

}  // namespace

std::optional<Shard> shard_of(std::string_view index, std::string_view count) {
    Shard shard;
    if (!read_whole(index, shard.index) || !read_whole(count, shard.count)) return {};
    if (shard.index < 0 || shard.index >= shard.count) return {};
    return shard;
}

Result<Shard> shard_from_rank() {
    // A command typed into the shell of `srun --pty` runs once, however many tasks the step has. Tasks that
    // are started from there inherit the variable, but have no terminal.
    const bool in_slurm_shell =
        std::getenv("SLURM_PTY_PORT") != nullptr && (isatty(STDIN_FILENO) != 0 || isatty(STDERR_FILENO) != 0);
    for (const Launcher& launcher : launchers) {
        const char* rank = std::getenv(launcher.rank);
        const char* size = std::getenv(launcher.size);
        if (rank == nullptr || size == nullptr || (launcher.slurm && in_slurm_shell)) continue;
        if (const std::optional<Shard> shard = shard_of(rank, size)) return *shard;
        return bad_input(launcher.rank, " is ", in_quotes(rank), " and ", launcher.size, " is ",
                         in_quotes(size), ", which is no share of a bake; give --shard I/N");
    }
    return Shard{};
}

}  // namespace esker::cli
