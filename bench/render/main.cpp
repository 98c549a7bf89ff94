// esker-render-bench [WxH] [FRAMES] [FOLDER]: draws fixed views of `alpine` with the desktop profile, and may
// keep a picture of each in the folder.
#include <cinttypes>

#include "../race.hpp"
#include "esker/picture.hpp"
#include "render/gl/api.hpp"

namespace esker::bench {
namespace {

struct FixedView {
    const char* name;
    Point from;
    double above;  ///< Metres over the ground.
    Position way;  ///< From the eye to what it looks at.
};

constexpr FixedView fixed_views[] = {
    {"eye-level", {-1600, -1000}, 1.7, {20, 4, 100}},
    {"air", {-1600, -1000}, 200, {20, -15, 100}},
    {"30-km", {-1600, -1000}, 2800, {20, -20, 100}},
};

void require(const Status& status) {
    if (!status) must(Result<int>{status.error()});
}

struct Options {
    OffscreenOptions canvas{1920, 1080};
    int frames = 0;  ///< By default as suits the device.
    std::filesystem::path folder;
};

struct Timing {
    RenderStats stats;
    double submit_ms = 0;  ///< Until `draw` returns.
    double frame_ms = 0;   ///< Until the GPU has finished.
};

/// Medians. A sun that moves has every shadow map drawn again in every frame, which is the worst case.
Timing time_frames(Renderer& renderer, const Streamer& streamer, Frame frame, int frames, bool sun_moves) {
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    RenderSettings settings;
    RenderStats stats = must(renderer.draw(streamer, frame, settings));  // It compiles and allocates.
    glFinish();
    std::vector<double> submitted;
    std::vector<double> finished;
    for (int i = 0; i < frames; ++i) {
        frame.seconds += 1.0 / 60;
        if (sun_moves) settings.sun_azimuth += 0.001;
        const Clock::time_point start = Clock::now();
        stats = must(renderer.draw(streamer, frame, settings));
        submitted.push_back(Milliseconds{Clock::now() - start}.count());
        glFinish();
        finished.push_back(Milliseconds{Clock::now() - start}.count());
    }
    std::ranges::sort(submitted);
    std::ranges::sort(finished);
    return {stats, submitted[frames / 2], finished[frames / 2]};
}

void run(const Options& options) {
    const Offscreen canvas = must(Offscreen::create(options.canvas));
    const int frames = options.frames > 0 ? options.frames : gl::features().software ? 3 : 200;
    const auto alpine = std::ranges::find(presets(), "alpine", &Preset::name);
    const World world = must(World::create(alpine->text, {.jobs = thread_pool()}));
    Renderer renderer = must(Renderer::create(world));
    Streamer streamer{world, for_renderer()};

    std::printf("%s\n%d x %d, median of %d frames\n", canvas.device().c_str(), options.canvas.width,
                options.canvas.height, frames);
    std::puts(
        "  view       sun     tiles  terrain triangles  all triangles  draw calls  submit ms   frame ms");
    for (const auto& [name, from, above, way] : fixed_views) {
        const Viewer viewer{world.lift({from.x, -1e6, from.z}, above)};
        const Position eye = viewer.position;
        require(renderer.take(streamer.wait_for_all(viewer)));
        require(streamer.status());
        const Frame frame = canvas.frame({.eye = eye,
                                          .target = {eye.x + way.x, eye.y + way.y, eye.z + way.z},
                                          .near_plane = std::max(above / 20, 0.25)});
        for (const bool sun_moves : {false, true}) {
            const auto [stats, submit_ms, frame_ms] =
                time_frames(renderer, streamer, frame, frames, sun_moves);
            std::printf("  %-10s %-6s %6d %18" PRIu64 " %14" PRIu64 " %11d %10.2f %10.2f\n", name,
                        sun_moves ? "moving" : "still", stats.tiles, stats.terrain_triangles, stats.triangles,
                        stats.draw_calls, submit_ms, frame_ms);
        }
        std::fflush(stdout);
        if (options.folder.empty()) continue;
        require(write_picture({frame.width, frame.height, canvas.read_pixels()},
                              options.folder / (std::string{name} + ".png")));
    }
}

}  // namespace
}  // namespace esker::bench

int main(int count, char** words) {
    esker::bench::Options options;
    char* rest = nullptr;
    if (count > 1) {
        options.canvas.width = static_cast<int>(std::strtol(words[1], &rest, 10));
        options.canvas.height = *rest == 'x' ? static_cast<int>(std::strtol(rest + 1, nullptr, 10)) : 0;
    }
    if (count > 2) options.frames = static_cast<int>(std::strtol(words[2], nullptr, 10));
    if (count > 3) options.folder = words[3];
    if (count > 4 || options.canvas.height < 1) {
        std::fputs("usage: esker-render-bench [WxH] [FRAMES] [FOLDER]\n", stderr);
        return 2;
    }
    esker::bench::run(options);
}
