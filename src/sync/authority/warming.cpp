#include "sync/authority/warming.hpp"

#include "base/float_mode.hpp"
#include "edit/footprint.hpp"
#include "world/object_request.hpp"
#include "world/places.hpp"

namespace esker::sync::serving {
namespace {

constexpr std::int64_t warm_side = 32;
/// What a square takes in the cache, with its weights and objects.
constexpr std::size_t warm_square_bytes = warm_side * warm_side * 16;
/// An edit's report looks at the objects and weights this many samples around it.
constexpr std::int64_t report_reach = 3;

/// Nothing if no edit could work on so many.
Area worth_warming(const World& world, const Area& samples) {
    const Area inside = overlap(grown(samples, report_reach), samples_of_world(world.info()));
    return inside.count() <= 2 * most_edit_samples ? inside : Area{};
}

/// Whether the cache has all that heights, voids and weights there are made from.
bool is_cached(const World& world, const Area& samples) {
    Generator& generator = *world.state().generator;
    Needs needs;
    generator.surface_needs(0, overlap(samples, samples_of_world(world.info())), needs);
    bool all = true;
    for (const Need& need : needs) {
        if (need.stage == nullptr) continue;
        for_each_tile(need, [&](const TileKey& key) {
            Plane corner{Area{key.area().x, key.area().z, 1, 1}};
            all = all && generator.planner.cache().peek(*need.stage, need.level, {&corner, 1});
        });
    }
    return all;
}

/// Objects are scattered a square of up to 128 samples at a time, which is quick where the ground is there.
bool can_scatter(const World& world, const Area& samples) {
    const double reach = world.state().generator->scatter.reach() / world.info().spacing;
    return reach < 128 && is_cached(world, grown(samples, 129 + static_cast<std::int64_t>(reach)));
}

void generate(const World& world, const Area& samples, const Progress& progress = {}) {
    const StandardFloatMode float_mode;
    const Area inside = overlap(samples, samples_of_world(world.info()));
    for (const Area& piece : split(inside, 512, 512)) {
        std::vector<Object> objects;
        const Result<Pin> ground = world.pin(piece, 0, progress);
        if (!world.read(piece, {.weights = true}, progress)) return;
        if (!world.info().scatter.empty() &&
            !look_up_generated(world.state(), extent_of(piece, world.info().spacing), objects))
            return;
    }
}

}  // namespace

void warm_now(const World& world, const Area& samples) {
    generate(world, worth_warming(world, samples));
}

Warmer::Warmer(World world, std::shared_ptr<Waker> waker)
    : world_(std::move(world)), waker_(std::move(waker)) {}

bool Warmer::ready(std::span<const Area> samples, bool first) {
    const Host& host = world_.state().host;
    if (!host.jobs.submit) return true;
    // Far more than one request's squares, so that none waits for ever.
    if (young_.size() > std::max<std::size_t>(host.memory_bytes / warm_square_bytes, 16384))
        old_ = std::exchange(young_, {});
    bool all = true;
    for (const Area& area : samples) all = ready(area, first) && all;
    return all;
}

bool Warmer::ready(const Area& samples, bool first) {
    const Area inside = worth_warming(world_, samples);
    if (inside.empty()) return true;
    const bool cached = is_cached(world_, inside);
    if (cached && world_.info().scatter.empty()) return true;
    const Area squares = tiles_under(inside, warm_side);
    Done job;
    Area cold;
    bool warm = true;
    for (std::int64_t i = 0; i < squares.count(); ++i) {
        const PageKey key = nth_key(0, squares, i);
        Done& done = young_[key];
        if (const auto earlier = done ? old_.end() : old_.find(key); earlier != old_.end())
            done = earlier->second;
        if (!done || (*done && first && !cached)) {
            const Area square{key.x * warm_side, key.z * warm_side, warm_side, warm_side};
            cold = job ? enclosing(cold, square) : square;
            if (!job) job = std::make_shared<std::atomic<bool>>(false);
            done = job;
        }
        warm = warm && (done == job || *done);
    }
    if (!job) return warm;
    if (cached && can_scatter(world_, inside)) *job = true;
    if (!*job) start(job, cold);
    return warm && *job;
}

void Warmer::start(const Done& job, const Area& samples) {
    // It holds no share in the world, whose end would end the very pool that it runs on.
    const auto work = [world = &world_, waker = waker_, job, samples] {
        waker->unless_stopped(
            [&] { generate(*world, samples, [&](double /*done*/) { return !waker->stopped(); }); });
        *job = true;
        (*waker)();
    };
    try {
        world_.state().host.jobs.submit(work);
    } catch (...) {  // The round generates it.
        *job = true;
    }
}

}  // namespace esker::sync::serving
