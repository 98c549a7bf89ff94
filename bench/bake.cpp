// Whole bakes of the usual maps, into the temporary folder.
#include "esker/bake.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "race.hpp"
#include "terrain.hpp"

namespace esker::bench {

void run_bake(Simd simd) {
    const auto folder = std::filesystem::temp_directory_path() / ("esker-bench-" + std::to_string(getpid()));
    const auto contender = [&](int side, int threads) {
        const std::string name =
            std::to_string(side) + " x " + std::to_string(side) + ", threads: " + std::to_string(threads);
        return Contender{name, static_cast<double>(side) * side, [=] {
                             const World world =
                                 must(World::create(terrain, {.jobs = thread_pool(threads), .simd = simd}));
                             must(bake(world, folder, {.area = Rect{0, 0, side - 1.0, side - 1.0}}));
                             std::filesystem::remove_all(folder);
                         }};
    };
    race("Bake, by threads", "sample", 5, {contender(4097, 2), contender(4097, 1)});
    // Ten small bakes against one large, so that both are as long exposed to the machine's moods.
    const Contender small = contender(5181, 2);
    const auto ten_times = [&] {
        for (int i = 0; i < 10; ++i) small.run();
    };
    race("Bake, with ten times the area", "sample", 2,
         {{small.name, small.units * 10, ten_times}, contender(16385, 2)});
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("Peak resident memory: %ld MB\n", usage.ru_maxrss / 1024);
}

}  // namespace esker::bench
