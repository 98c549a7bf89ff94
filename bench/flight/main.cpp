// esker-flight [desktop|web] [SECONDS] [THREADS]: flies over `alpine` at 1 m spacing, in real time.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "../race.hpp"
#include "esker/streamer.hpp"
#include "support/heap.hpp"

namespace esker::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;
constexpr int frames_a_second = 60;
constexpr Milliseconds frame_time{1000.0 / frames_a_second};
constexpr double metres_a_frame = 100.0 / frames_a_second;
constexpr double megabyte = 1e6;

class Flight {
public:
    Flight(const World& world, const Profile& profile) : streamer_(world, profile) {}

    void start_up() {
        const Clock::time_point start = Clock::now();
        const auto report_when = [&](const char* what, auto has_happened) {
            int frames = 0;
            for (; !has_happened() || frames == 0; ++frames) frame();
            std::printf("  %-22s %6.2f s\n", what, Milliseconds{Clock::now() - start}.count() / 1000);
        };
        report_when("coarse ground after", [&] { return under_viewer() != nullptr; });
        report_when("ready underfoot after", [&] { return streamer_.ready(position_.x, position_.z); });
        report_when("all in view after", [&] { return streamer_.stats().pending == 0; });
        report_updates("starting");
    }

    /// In ten legs, so that the memory of the first can be held against that of the last.
    void fly(double seconds) {
        const int leg_frames = std::max(static_cast<int>(seconds * frames_a_second / 10), 1);
        times_.reserve(10 * static_cast<std::size_t>(leg_frames));
        mesh_uploads_ = {};
        int lacking = 0;
        std::size_t stand_ins = 0;
        std::printf("  peak heap of each tenth, MB:");
        for (int leg = 0; leg < 10; ++leg) {
            for (int i = 0; i < leg_frames; ++i) {
                position_.x += metres_a_frame * 0.8;
                position_.z += metres_a_frame * 0.6;
                frame();
                lacking += under_viewer() == nullptr || under_viewer()->tile.level != 0 ? 1 : 0;
                for (const Mesh* mesh : streamer_.shown())
                    stand_ins += mesh->tile.level <= 3 && mesh->source_level > 0 ? 1 : 0;
            }
            std::printf(" %.1f", static_cast<double>(test::take_heap_peak()) / megabyte);
        }
        std::printf(
            "\n  %d of %d frames lacked level 0 under the viewer; %.2f of %zu tiles were stand-ins on "
            "average\n",
            lacking, 10 * leg_frames, static_cast<double>(stand_ins) / (10 * leg_frames),
            streamer_.shown().size());
        report_updates("flying");
        std::printf("  %d meshes added, %d replaced\n", mesh_uploads_[Change::add],
                    mesh_uploads_[Change::replace]);
        const StreamStats stats = streamer_.stats();
        std::printf(
            "  made %.0f (%.0f in pooled buffers), cancelled %.0f, pending %d; %.1f MB in view, %.1f MB "
            "warm\n",
            static_cast<double>(stats.made), static_cast<double>(stats.recycled),
            static_cast<double>(stats.cancelled), stats.pending,
            static_cast<double>(stats.used_bytes) / megabyte,
            static_cast<double>(stats.warm_bytes) / megabyte);
    }

    void hover() {
        while (streamer_.stats().pending > 0) frame();
        for (int i = 0; i < frames_a_second; ++i) frame();
        times_.clear();
        const std::uint64_t before = test::heap_allocations();
        for (int i = 0; i < frames_a_second; ++i) frame();
        std::printf("  a still camera allocated %.0f times in a second\n",
                    static_cast<double>(test::heap_allocations() - before));
    }

private:
    void frame() {
        next_frame_ =
            std::max(next_frame_ + std::chrono::duration_cast<Clock::duration>(frame_time), Clock::now());
        std::this_thread::sleep_until(next_frame_);
        const Clock::time_point start = Clock::now();
        const std::span<const Change> changes = streamer_.update(position_);
        times_.push_back(Milliseconds{Clock::now() - start}.count());
        for (const Change& change : changes) mesh_uploads_[change.action] += change.mesh != nullptr ? 1 : 0;
        if (const Status status = streamer_.status(); !status) must(Result<int>{status.error()});
    }

    const Mesh* under_viewer() const {
        for (const Mesh* mesh : streamer_.shown()) {
            const double width = mesh->spacing * (mesh->side - 1);
            if (std::floor(position_.x / width) * width == mesh->origin.x &&
                std::floor(position_.z / width) * width == mesh->origin.z)
                return mesh;
        }
        return nullptr;
    }

    void report_updates(const char* when) {
        std::sort(times_.begin(), times_.end());
        const double most = times_[times_.size() * 99 / 100];
        std::printf(
            "  update while %s, ms: median %.3f, 99th percentile %.3f (%.1f%% of a frame), worst %.3f\n",
            when, times_[times_.size() / 2], most, 100 * most / frame_time.count(), times_.back());
        std::fflush(stdout);
        times_.clear();
    }

    Streamer streamer_;
    Position position_{40, 1500, 70};
    Clock::time_point next_frame_;
    std::vector<double> times_;
    std::array<int, Change::drop + 1> mesh_uploads_{};  ///< By action.
};

void run(const std::string& name, double seconds, int threads) {
    const Profile profile = name == "web" ? Profile::web() : Profile::desktop();
    Host host{.jobs = thread_pool(threads)};
    if (profile.world_bytes > 0) host.memory_bytes = profile.world_bytes;
    const auto is_alpine = [](const Preset& preset) { return preset.name == "alpine"; };
    std::string recipe{std::find_if(presets().begin(), presets().end(), is_alpine)->text};
    const std::size_t spacing = recipe.find("\nspacing =");
    recipe.replace(spacing, recipe.find('\n', spacing + 1) - spacing, "\nspacing = 1");
    const World world = must(World::create(recipe, host));
    std::printf("%s, %g m spacing, %g s at 100 m/s, %d worker threads, budgets of %.1f MB together\n",
                name.c_str(), world.info().spacing, seconds, host.jobs.threads - 1,
                static_cast<double>(host.memory_bytes + profile.memory_bytes) / megabyte);
    Flight flight{world, profile};
    flight.start_up();
    flight.fly(seconds);
    flight.hover();
}

}  // namespace
}  // namespace esker::bench

int main(int count, char** words) try {
    const std::string name = count > 1 ? words[1] : "desktop";
    if (name != "desktop" && name != "web") throw std::invalid_argument{"the profile is desktop or web"};
    esker::bench::run(name, count > 2 ? std::stod(words[2]) : 100,
                      count > 3 ? std::stoi(words[3]) : (name == "web" ? 1 : 0));
} catch (const std::exception& error) {
    std::fprintf(stderr, "usage: esker-flight [desktop|web] [SECONDS] [THREADS] (%s)\n", error.what());
    return 2;
}
