// What edits cost the game's thread, in its CPU time.
#include <ctime>

#include "base/hash.hpp"
#include "esker/streamer.hpp"
#include "race.hpp"

namespace esker::bench {
namespace {

constexpr double frame_microseconds = 1e6 / 60;

double thread_microseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

template <class Work>
void time_into(std::vector<double>& times, const Work& work) {
    const double start = thread_microseconds();
    work();
    times.push_back(thread_microseconds() - start);
}

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// The same for the same number, within `reach` of the origin along x and z.
Point spot_of(std::uint64_t number, double reach) {
    const auto metres = [&](std::uint64_t bits) {
        return (static_cast<double>(bits % (1 << 24)) / (1 << 23) - 1) * reach;
    };
    const std::uint64_t bits = mix_bits(number + 1);
    return {metres(bits), metres(bits >> 32)};
}

World alpine_at_one_metre(Simd simd) {
    std::string text;
    for (const Preset& preset : presets()) {
        if (preset.name == "alpine") text = preset.text;
    }
    const std::size_t line = text.find("\nspacing = ");
    text.replace(line, text.find('\n', line + 1) - line, "\nspacing = 1");
    return must(World::create(text, {.jobs = thread_pool(3), .simd = simd}));
}

/// A game with a desktop streamer, whose player sculpts the ground nearby.
class Sculptor {
public:
    Sculptor(int earlier_edits, Simd simd) : world_(alpine_at_one_metre(simd)), streamer_(world_) {
        for (int i = 0; i < earlier_edits; ++i)
            must(world_.apply(Raise{spot_of(1'000'000 + i, 500), 4, i % 2 == 0 ? 0.05 : -0.05}));
        viewers_[0].position.y = world_.height(0, 0).value_or(0) + 2;
        streamer_.wait_for_all(viewers_);
    }

    /// One stroke of a dab in each frame. It is then undone, so that the number of edits stays.
    void stroke(std::uint64_t number) {
        const Point start = spot_of(number, 100);
        world_.begin_stroke();
        for (int dab = 0; dab < 10; ++dab) {
            const Raise raise{{start.x + dab, start.z + 0.5 * dab}, 16, 0.1};
            std::span<const Change> changes;
            time_into(applying_, [&] { must(world_.apply(raise)); });
            time_into(updating_, [&] { changes = streamer_.update(viewers_); });
            const auto shows_it = [&](const Change& change) {
                if (change.action != Change::replace || !change.mesh || change.mesh->tile.level != 0)
                    return false;
                const Box& box = change.mesh->bounds;
                return box.low.x <= raise.centre.x && raise.centre.x <= box.high.x &&
                       box.low.z <= raise.centre.z && raise.centre.z <= box.high.z;
            };
            late_ += std::none_of(changes.begin(), changes.end(), shows_it) ? 1 : 0;
        }
        must(world_.undo());
        streamer_.wait_for_all(viewers_);
        time_into(idling_, [&] { streamer_.update(viewers_); });
    }

    void print(const char* name) const {
        std::vector<double> both(applying_.size());
        std::transform(applying_.begin(), applying_.end(), updating_.begin(), both.begin(), std::plus{});
        std::printf("  %-20s %7.0f %7.0f %7.0f %7.0f %7.0f %7.1f%% %5d\n", name, quantile(idling_, 0.5),
                    quantile(applying_, 0.5), quantile(updating_, 0.5), quantile(both, 0.5),
                    quantile(both, 0.95), 100 * quantile(both, 0.5) / frame_microseconds, late_);
    }

private:
    World world_;
    Streamer streamer_;
    std::array<Viewer, 1> viewers_;
    std::vector<double> applying_;
    std::vector<double> updating_;
    std::vector<double> idling_;
    int late_ = 0;  ///< Dabs whose mesh did not come in the same update.
};

void race_dabs(Simd simd) {
    Sculptor few{10, simd};
    Sculptor many{100'000, simd};
    for (std::uint64_t round = 0; round < 40; ++round) {
        few.stroke(round);
        many.stroke(round);
    }
    std::printf("A raise of radius 16 m on alpine at 1 m (microseconds, medians of 400)\n");
    std::printf("  %-20s %7s %7s %7s %7s %7s %8s %5s\n", "", "idle", "apply", "update", "both", "95%",
                "of 60 Hz", "late");
    few.print("after 10 edits");
    many.print("after 100,000");
}

/// Level ground, with objects over a square kilometre.
World world_with_objects(int count, Simd simd) {
    World world = must(World::create("[[height]]\nstep = 'constant'", {.simd = simd}));
    std::vector<Edit> batch;
    for (int i = 0; i < count; ++i) {
        const int side = count > 1000 ? 1000 : 32;
        const int row = i / side;
        const double step = 1000.0 / side;
        batch.emplace_back(AddObject{"post", {(i % side) * step - 500, 0, row * step - 500}});
        if (batch.size() < 1000) continue;
        must(world.apply(batch));
        batch.clear();
    }
    return world;
}

void race_objects(Simd simd) {
    struct Side {
        const char* name;
        World world;
        std::vector<double> adding;
        std::vector<double> removing;
    };
    Side sides[] = {{"among 1,000", world_with_objects(1000, simd)},
                    {"among 1,000,000", world_with_objects(1'000'000, simd)}};
    for (std::uint64_t round = 0; round < 40; ++round) {
        for (Side& side : sides) {
            for (std::uint64_t i = 0; i < 100; ++i) {
                const Point at = spot_of(100 * round + i, 490);
                const Edit add = AddObject{"crate", {at.x, 0.25, at.z}};
                std::uint64_t id = 0;
                time_into(side.adding, [&] { id = must(side.world.apply(add)).added.at(0).id; });
                time_into(side.removing, [&] { must(side.world.apply(RemoveObject{id, at})); });
            }
        }
    }
    std::printf("One object (microseconds, medians of 4,000)\n  %-20s %7s %7s\n", "", "add", "remove");
    for (const Side& side : sides)
        std::printf("  %-20s %7.1f %7.1f\n", side.name, quantile(side.adding, 0.5),
                    quantile(side.removing, 0.5));
}

}  // namespace

void run_dabs(Simd simd) {
    race_dabs(simd);
}

void run_added_objects(Simd simd) {
    race_objects(simd);
}

}  // namespace esker::bench
