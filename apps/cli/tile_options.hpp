// The options of a large bake.
#pragma once

#include "arguments.hpp"
#include "options.hpp"
#include "rank.hpp"

namespace esker::cli {

inline void add_tile_options(CLI::App& app, Arguments& arguments) {
    const auto take_shard = [&arguments](const std::string& text) {
        const std::size_t slash = text.find('/');
        if (slash != std::string::npos)
            arguments.shard = shard_of(text.substr(0, slash), text.substr(slash + 1));
        if (arguments.shard) return;
        throw CLI::ValidationError{"--shard", concat(in_quotes(text),
                                                     " is not I/N with I from 0 to N - 1; "
                                                     "four shards are 0/4 to 3/4")};
    };
    const auto take_range = [&arguments](const Numbers& ends) {
        if (!(ends[0] < ends[1])) throw CLI::ValidationError{"--height-range", "MIN must be below MAX"};
        arguments.bake.height_range = {ends[0], ends[1]};
    };
    for (CLI::Option* option : {
             add_whole(
                 app, "--tile", 1, 1'000'000, "Write tiles of this side; run it again to resume",
                 [&arguments](std::int64_t cells) { arguments.bake.tile_cells = static_cast<int>(cells); })
                 ->type_name("CELLS"),
             app.add_option_function<std::string>(
                    "--shard", take_shard,
                    "Bake share I of N, from 0; under mpirun or srun, by default the rank's")
                 ->type_name("I/N"),
             add_numbers(app, "--height-range", "MIN,MAX",
                         "The metres that 16-bit heights span; by default the area's lowest and highest",
                         take_range),
         }) {
        option->group("Large bakes");
    }
}

}  // namespace esker::cli
