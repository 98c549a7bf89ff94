// Adaptive meshes within 0.5 m of 1025 x 1025 samples, on one thread and in processor time.
#include <ctime>

#include "bake/gltf/ground_chunk.hpp"
#include "race.hpp"
#include "terrain.hpp"

#ifdef ESKER_HAS_HMM
#include <hmm/triangulator.h>
#endif

namespace esker::bench {
namespace {

constexpr int mesh_cells = 1024;
constexpr double mesh_error = 0.5;

struct Meshed {
    std::size_t triangles = 0;
    double milliseconds = 1e300;
};

Meshed timed_mesh(const std::function<std::size_t()>& make) {
    const std::clock_t start = std::clock();
    const std::size_t triangles = make();
    return {triangles, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

std::function<Meshed()> esker_mesher(const World& world, int cells) {
    std::vector<Patch> patches;
    for (const Area& part : split({0, 0, mesh_cells, mesh_cells}, cells, cells))
        patches.push_back(must(world.read(grown({part.x, part.z, cells + 1, cells + 1}, 1))));
    return [patches, cells] {
        return timed_mesh([&] {
            std::size_t corners = 0;
            for (const Patch& patch : patches) {
                const gltf::Relief relief{cells + 1, cells + 1, patch.heights};
                corners += gltf::adaptive_meshes(relief, {&mesh_error, 1}, mesh_error)[0].size();
            }
            return corners / 3;
        });
    };
}

#ifdef ESKER_HAS_HMM
Meshed hmm_mesh(const std::vector<float>& heights) {
    const auto map = std::make_shared<Heightmap>(mesh_cells + 1, mesh_cells + 1, heights);
    return timed_mesh([&] {
        Triangulator triangulator{map};
        triangulator.Run(mesh_error, 0, 0);
        return triangulator.Triangles().size();
    });
}
#endif

#ifdef ESKER_DELATIN_COMMAND
/// The script reads the heights, and times itself.
Meshed delatin_mesh(const std::vector<float>& heights) {
    std::FILE* answer = std::tmpfile();
    if (answer == nullptr) std::exit(1);
    const std::string command = ESKER_DELATIN_COMMAND " >&" + std::to_string(fileno(answer));
    std::FILE* script = popen(command.c_str(), "w");  // NOLINT(cert-env33-c)
    if (script == nullptr) std::exit(1);
    std::fwrite(heights.data(), sizeof(float), heights.size(), script);
    pclose(script);
    std::rewind(answer);
    double numbers[2] = {};
    if (std::fread(numbers, sizeof(double), 2, answer) != 2) std::exit(1);
    std::fclose(answer);
    return {static_cast<std::size_t>(numbers[0]), numbers[1]};
}
#endif

}  // namespace

void run_mesh(Simd simd) {
    const World world = must(World::create(std::string{"world.seed = 1337\n"} + terrain, {.simd = simd}));
    std::vector<std::pair<const char*, std::function<Meshed()>>> meshers{
        {"Esker, in chunks as exported", esker_mesher(world, gltf::chunk_cells)},
        {"Esker, in one piece", esker_mesher(world, mesh_cells)}};
    [[maybe_unused]] const Patch whole = must(world.read({0, 0, mesh_cells + 1, mesh_cells + 1}));
#ifdef ESKER_HAS_HMM
    meshers.emplace_back("hmm", [&] { return hmm_mesh(whole.heights); });
#endif
#ifdef ESKER_DELATIN_COMMAND
    meshers.emplace_back("delatin", [&] { return delatin_mesh(whole.heights); });
#endif
    constexpr int rounds = 5;
    std::vector<Meshed> best(meshers.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < meshers.size(); ++i) {
            const Meshed made = meshers[i].second();
            if (made.milliseconds < best[i].milliseconds) best[i] = made;
        }
    }
    std::printf("Adaptive mesh (triangles, and ms, best of %d)\n", rounds);
    for (std::size_t i = 0; i < meshers.size(); ++i) {
        std::printf("  %-28s %9zu %6.3fx %9.1f %6.2fx\n", meshers[i].first, best[i].triangles,
                    static_cast<double>(best[i].triangles) / static_cast<double>(best[0].triangles),
                    best[i].milliseconds, best[i].milliseconds / best[0].milliseconds);
    }
}

}  // namespace esker::bench
