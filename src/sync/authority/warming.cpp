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

void generate(const World& world, const Area& samples) {
    const StandardFloatMode float_mode;
    const Area inside = overlap(samples, samples_of_world(world.info()));
    for (const Area& piece : split(inside, 512, 512)) {
        std::vector<Object> objects;
        if (!world.read(piece, {.weights = true})) return;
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

bool Warmer::ready(std::span<const Area> samples) {
    const Host& host = world_.state().host;
    if (!host.jobs.submit) return true;
    bool all = true;
    for (const Area& area : samples) all = ready(area) && all;
    // One request's squares always fit, so it cannot wait for ever.
    if (young_.size() > std::max<std::size_t>(host.memory_bytes / warm_square_bytes, 4096))
        old_ = std::exchange(young_, {});
    return all;
}

bool Warmer::ready(const Area& samples) {
    const Area inside = worth_warming(world_, samples);
    if (inside.empty()) return true;
    const Area squares = tiles_under(inside, warm_side);
    Done job;
    Area cold;
    bool warm = true;
    for (std::int64_t i = 0; i < squares.count(); ++i) {
        const PageKey key = nth_key(0, squares, i);
        Done& done = young_[key];
        if (const auto earlier = done ? old_.end() : old_.find(key); earlier != old_.end())
            done = earlier->second;
        if (!done) {
            const Area square{key.x * warm_side, key.z * warm_side, warm_side, warm_side};
            cold = job ? enclosing(cold, square) : square;
            if (!job) job = std::make_shared<std::atomic<bool>>(false);
            done = job;
        }
        warm = warm && (done == job || *done);
    }
    if (!job) return warm;
    try {
        world_.state().host.jobs.submit([world = world_, waker = waker_, job, cold] {
            try {
                generate(world, cold);
            } catch (const std::exception&) {  // The edit meets it again, and is refused.
            }
            *job = true;
            (*waker)();
        });
    } catch (...) {  // The round generates it.
        *job = true;
    }
    return warm && *job;
}

}  // namespace esker::sync::serving
