// Questions about ground that is already in the cache, on one thread.
#include "base/hash.hpp"
#include "esker/world.hpp"
#include "race.hpp"
#include "terrain.hpp"

namespace esker::bench {

void run_queries(Simd simd) {
    const World world = must(World::create(terrain, {.simd = simd}));
    std::vector<Point> points(200'000);
    std::uint64_t counter = 0;
    const auto metres = [&] { return static_cast<double>(mix_bits(++counter) % 1'024'000) / 1000; };
    for (Point& point : points) point = {metres(), metres()};
    std::vector<std::optional<float>> heights(points.size());
    const auto count = static_cast<double>(points.size());
    const auto each = [&](auto ask) {
        return [&points, ask] {
            for (const Point& point : points) {
                const auto answer = ask(point);
                keep(&answer);
            }
        };
    };
    race("Random points in 1025 x 1025 samples", "point", 5,
         {{"height", count, each([&](const Point& at) { return world.height(at.x, at.z); })},
          {"height, in a batch", count, [&] { static_cast<void>(world.height(points, heights)); }},
          {"surface", count, each([&](const Point& at) { return world.surface(at.x, at.z); })}});
}

}  // namespace esker::bench
