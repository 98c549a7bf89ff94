// Poisson disk points 2 apart over 1024 x 1024, on one thread. Esker's time includes its halos.
#include "race.hpp"
#include "sampling/sites.hpp"

#ifdef ESKER_HAS_THINKS_POISSON
#define TPH_POISSON_IMPLEMENTATION
#include <thinks/tph_poisson.h>
#endif

namespace esker::bench {
namespace {

constexpr int side = 1024;
constexpr int radius = 2;
constexpr int seed = 1337;

std::size_t esker_points(int window, Simd simd) {
    std::size_t count = 0;
    for (const Area& part : split({0, 0, side, side}, window, window)) {
        const Rect rect = extent_of({part.x, part.z, part.columns + 1, part.rows + 1}, 1);
        const std::vector<Site> sites = PoissonDisk{radius, seed}.sites(rect, simd);
        keep(sites.data());
        count += sites.size();
    }
    return count;
}

#ifdef ESKER_HAS_THINKS_POISSON
std::size_t thinks_points() {
    const float low[] = {0, 0};
    const float high[] = {side, side};
    const tph_poisson_args args{low, high, seed, radius, 2, 30};
    tph_poisson_sampling sampling{};
    if (tph_poisson_create(&args, nullptr, &sampling) != TPH_POISSON_SUCCESS) std::exit(1);
    const auto count = static_cast<std::size_t>(sampling.nsamples);
    tph_poisson_destroy(&sampling);
    return count;
}
#endif

Contender contender(const std::string& name, const std::function<std::size_t()>& make_points) {
    const auto count = static_cast<double>(make_points());
    std::printf("Packing of %s: %.3f\n", name.c_str(), count * radius * radius / (side * side));
    return {name, count, make_points};
}

}  // namespace

void run_poisson(Simd simd) {
    std::vector<Contender> contenders{contender("Esker", [=] { return esker_points(side, simd); })};
    contenders.push_back(contender("Esker in chunks of 128", [=] { return esker_points(128, simd); }));
#ifdef ESKER_HAS_THINKS_POISSON
    contenders.push_back(contender("thinks", thinks_points));
#endif
    race("Poisson disk", "point", 7, contenders);
}

}  // namespace esker::bench
