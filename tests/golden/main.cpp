// Computes each scene in every way that must not matter, and compares it with its golden hash.
#include <cstdio>

#include "base/area.hpp"
#include "base/text.hpp"
#include "scenes.hpp"

namespace esker::golden {
namespace {

struct Way {
    std::string name;
    Host host;
    int chunk_cells = 0;  ///< If set, the area is first generated in chunks of this size, last to first.
    bool least_memory = false;
};

std::vector<Way> ways() {
    // Emulated floats are slow, and the other ways only try the planner, which is the same everywhere.
#if defined(__EMSCRIPTEN__)
    return {{std::string{simd_path()}}};
#elif defined(ESKER_EMULATED) && !defined(_WIN32)
    return {{concat(simd_path(), " and 8 threads"), {.jobs = thread_pool(8)}}};
#else
    std::vector<Way> all;
    for (const Simd cap : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::scalar}) {
        if (all.empty() || all.back().name != simd_path(cap))
            all.push_back({std::string{simd_path(cap)}, {.simd = cap}});
    }
    all.push_back({"8 threads", {.jobs = thread_pool(8)}});
    all.push_back({"chunks of 37", {}, 37});
    all.push_back({"the least memory", {}, 0, true});
    return all;
#endif
}

/// Adds what `World::hash` leaves out: normals, slopes, a coarse level, points between samples, and rays.
Result<std::uint64_t> hash_of(const World& world, const Area& area) {
    Hasher hasher;
    const Result<std::uint64_t> ground = world.hash(area);
    if (!ground) return ground.error();
    hasher.add_integer(static_cast<std::int64_t>(*ground));
    for (const int level : {0, 3}) {
        const Result<Patch> patch = world.read(coarser_within(area, level), {level, true, true, true});
        if (!patch) return patch.error();
        hasher.add_floats(patch->heights);
        hasher.add_floats(patch->slopes);
        hasher.add_bytes(patch->weights);
        hasher.add_bytes(patch->voids);
        for (const Direction& normal : patch->normals)
            hasher.add_floats(std::array{normal.x, normal.y, normal.z});
    }
    const Rect rect = extent_of(area, world.info().spacing);
    for (int i = 0; i < 8; ++i) {
        const auto surface =
            world.surface((rect.x0 + rect.x1) / 2 + 0.37 * i, (rect.z0 + rect.z1) / 2 - 0.23 * i);
        if (!surface) continue;
        hasher.add_floats(std::array{surface->height, surface->slope, surface->normal.x});
        hasher.add_floats(surface->weights);
    }
    for (int i = 0; i < 8; ++i) {
        const Position above{rect.x0 + 1.3 * i, world.height(rect.x0, rect.z0).value_or(0) + 40.0,
                             rect.z0 + 0.7};
        const std::optional<Hit> hit = world.raycast(above, {rect.x1 - 2.1 * i, above.y - 300, rect.z1});
        if (!hit) continue;
        for (const double value : {hit->position.x, hit->position.y, hit->position.z, hit->distance})
            hasher.add_real(value);
        hasher.add_floats(std::array{hit->normal.x, hit->normal.y, hit->normal.z});
    }
    if (world.revision() != 0) hasher.add_integer(static_cast<std::int64_t>(world.edits_hash()));
    return hasher.value();
}

Result<std::uint64_t> compute(const Scene& scene, const Way& way) {
    std::string_view recipe = scene.recipe;
    for (const Preset& preset : presets()) {
        if (recipe.empty() && preset.name == scene.name) recipe = preset.text;
    }
    Host host = way.host;
    host.load_grid = made_up_grid;
    Result<World> world = World::create(recipe, host);
    if (world && way.least_memory) {
        host.memory_bytes = world->info().least_memory;
        world = World::create(recipe, host);
    }
    if (!world) return world.error();
    if (way.chunk_cells != 0) {
        std::vector<Area> chunks = split(scene.area, way.chunk_cells, way.chunk_cells);
        std::reverse(chunks.begin(), chunks.end());
        for (const Area& chunk : chunks) {
            if (const Result<Patch> patch = world->read(chunk); !patch) return patch.error();
        }
    }
    if (scene.edit != nullptr) ESKER_TRY(scene.edit(*world));
    return hash_of(*world, scene.area);
}

}  // namespace
}  // namespace esker::golden

int main() {  // NOLINT(bugprone-exception-escape): that fails the test too.
    using namespace esker;
    int failures = 0;
    for (const golden::Way& way : golden::ways()) {
        for (const golden::Scene& scene : golden::scenes) {
            const Result<std::uint64_t> hash = golden::compute(scene, way);
            if (hash && *hash == scene.hash) continue;
            ++failures;
            std::puts(concat(scene.name, ", with ", way.name, ": expected 0x", hex_text(scene.hash), ", got ",
                             hash ? "0x" + hex_text(*hash) : hash.error().message)
                          .c_str());
        }
        std::puts(concat("Checked with ", way.name).c_str());
    }
    return failures == 0 ? 0 : 1;
}
