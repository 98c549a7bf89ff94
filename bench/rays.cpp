// Single rays over 1025 x 1025 samples that are already in the cache, on one thread.
#include "base/hash.hpp"
#include "esker/world.hpp"
#include "race.hpp"
#include "terrain.hpp"
#include "world/rays/page_finder.hpp"

#ifdef ESKER_HAS_JOLT
// clang-format off
#include <Jolt/Jolt.h>  // Before its other headers.
// clang-format on
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#endif
#ifdef ESKER_HAS_BULLET
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#endif

namespace esker::bench {
namespace {

constexpr int half = 512;
constexpr int side = 2 * half + 1;

struct Engine {
    std::string name;
    /// Metres to the hit; negative for a miss.
    std::function<double(const Ray&)> cast;
};

/// For peers, which answer with a share of the ray.
[[maybe_unused]] double distance_of(const Ray& ray, float share) {
    const double x = ray.to.x - ray.from.x;
    const double y = ray.to.y - ray.from.y;
    const double z = ray.to.z - ray.from.z;
    return share * std::sqrt(x * x + y * y + z * z);
}

#ifdef ESKER_HAS_JOLT
/// Straight at the shape, without a body or a broad phase, and without asking for the normal.
Engine jolt(const Patch& patch, int block_size) {
    JPH::RegisterDefaultAllocator();
    JPH::HeightFieldShapeSettings settings{patch.heights.data(), {-half, 0, -half}, {1, 1, 1}, side};
    settings.mBlockSize = block_size;
    const JPH::ShapeRefC shape = settings.Create().Get();
    const auto cast = [shape](const Ray& ray) {
        const auto vector = [](const Position& at) {
            return JPH::Vec3{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
        };
        JPH::RayCastResult result;
        const JPH::RayCast line{vector(ray.from), vector(ray.to) - vector(ray.from)};
        return shape->CastRay(line, {}, result) ? distance_of(ray, result.mFraction) : -1;
    };
    return {"Jolt, blocks of " + std::to_string(block_size), cast};
}
#endif

#ifdef ESKER_HAS_BULLET
struct NearestTriangle : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3& /*normal*/, btScalar share, int /*part*/, int /*triangle*/) override {
        return share;
    }
};

/// Straight at the shape too. Its heights are centred on 0, and its diagonals flipped to match ours.
Engine bullet(const Patch& patch) {
    const auto shape = std::make_shared<btHeightfieldTerrainShape>(side, side, patch.heights.data(), -200.0F,
                                                                   200.0F, 1, true);
    shape->buildAccelerator(4);
    const auto cast = [shape](const Ray& ray) {
        const auto vector = [](const Position& at) {
            return btVector3{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
        };
        NearestTriangle nearest{vector(ray.from), vector(ray.to)};
        shape->performRaycast(&nearest, nearest.m_from, nearest.m_to);
        return nearest.m_hitFraction < 1 ? distance_of(ray, nearest.m_hitFraction) : -1;
    };
    return {"Bullet, chunks of 4", cast};
}
#endif

/// Counts the rays on which a peer's answer is the first engine's, to 5 cm.
void compare(const std::vector<Engine>& engines, const std::vector<Ray>& rays) {
    for (std::size_t i = 1; i < engines.size(); ++i) {
        int same = 0;
        int hits = 0;
        for (const Ray& ray : rays) {
            const double ours = engines[0].cast(ray);
            const double theirs = engines[i].cast(ray);
            hits += theirs >= 0 ? 1 : 0;
            same += (ours < 0) == (theirs < 0) && std::abs(ours - theirs) < 0.05 ? 1 : 0;
        }
        std::printf("  %-28s agrees on %d of %zu; %d hit\n", engines[i].name.c_str(), same, rays.size(),
                    hits);
    }
}

void race_rays(const std::string& title, const World& world, const std::vector<Engine>& engines,
               const std::vector<Ray>& rays, double aim = 0) {
    const auto count = static_cast<double>(rays.size());
    std::vector<Contender> contenders;
    contenders.reserve(engines.size() + 1);
    for (const Engine& engine : engines) {
        contenders.push_back({engine.name, count, [&] {
                                  for (const Ray& ray : rays) {
                                      const double distance = engine.cast(ray);
                                      keep(&distance);
                                  }
                              }});
    }
    std::vector<std::optional<Hit>> hits(rays.size());
    contenders.push_back({"Esker, in a batch", count, [&] { static_cast<void>(world.raycast(rays, hits)); }});
    const std::vector<double> times = race(title, "ray", 30, contenders);
    if (aim > 0 && engines.size() > 2 && engines[1].name.starts_with("Jolt"))
        score(title, "Jolt, at its better block size", aim, std::min(times[1], times[2]) / times[0]);
    compare(engines, rays);
}

}  // namespace

void run_rays(Simd simd) {
    const World world = must(World::create(terrain, {.simd = simd}));
    [[maybe_unused]] const Patch patch = must(world.read({-half, -half, side, side}));
    std::vector<Engine> engines{{"Esker", [&](const Ray& ray) {
                                     const std::optional<Hit> hit = world.raycast(ray.from, ray.to);
                                     return hit ? hit->distance : -1;
                                 }}};
#ifdef ESKER_HAS_JOLT
    for (const int block_size : {2, 4}) engines.push_back(jolt(patch, block_size));
#endif
#ifdef ESKER_HAS_BULLET
    engines.push_back(bullet(patch));
#endif

    std::uint64_t counter = 0;
    // Exact as floats, so that all engines get the same places.
    const auto metres = [&] { return static_cast<double>(mix_bits(++counter) % (1 << 20)) / 1024 - half; };
    const auto above = [&](Position at) {
        at.y = world.height(at.x, at.z).value_or(0) + 2;
        return at;
    };
    std::vector<Ray> oblique;
    std::vector<Ray> sight_lines;
    std::vector<Ray> vertical;
    while (oblique.size() < 10'000) {
        const Position a{metres(), 100, metres()};
        const Position b{metres(), 0, metres()};
        if (std::hypot(b.x - a.x, b.z - a.z) < half) continue;
        oblique.push_back({a, b});
        sight_lines.push_back({above(a), above(b)});
        vertical.push_back({a, {a.x, 0, a.z}});
    }
    race_rays("Oblique rays", world, engines, oblique, 1.5);
    race_rays("Sight lines", world, engines, sight_lines, 1.5);
    race_rays("Vertical rays", world, engines, vertical);

    const auto rebuild = [&] {
        for (const Ray& ray : std::span{vertical}.first(1000)) {
            forget_for_rays(world.state(), must(world.area_of({ray.to.x, ray.to.z, ray.to.x, ray.to.z})));
            engines[0].cast(ray);
        }
    };
    race("A vertical ray after a change to the ground", "ray", 5, {{"Esker", 1000, rebuild}});
}

}  // namespace esker::bench
