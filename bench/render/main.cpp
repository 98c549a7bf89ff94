// esker-render-bench [WxH] [FRAMES] [FOLDER]: draws fixed views of `alpine` with the desktop profile, and may
// keep a picture of each in the folder.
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
    {"eye-level", {0, 0}, 1.7, {100, 0, -40}},
    {"air", {0, 0}, 300, {100, -30, -40}},
    {"30-km", {0, 0}, 2500, {100, -20, -40}},
};

void require(const Status& status) {
    if (!status) must(Result<int>{status.error()});
}

struct Options {
    OffscreenOptions canvas{1920, 1080};
    int frames = 0;  ///< By default as suits the device.
    std::filesystem::path folder;
};

void run(const Options& options) {
    const Offscreen canvas = must(Offscreen::create(options.canvas));
    const int frames = options.frames > 0 ? options.frames : gl::features().software ? 3 : 200;
    const auto alpine = std::ranges::find(presets(), "alpine", &Preset::name);
    const World world = must(World::create(alpine->text, {.jobs = thread_pool()}));
    Renderer renderer = must(Renderer::create(world));
    Streamer streamer{world, for_renderer()};

    std::printf("%s\n%d x %d, median of %d frames\n", canvas.device().c_str(), options.canvas.width,
                options.canvas.height, frames);
    std::printf("  %-10s %6s %18s %14s %11s %10s %10s\n", "view", "tiles", "terrain triangles",
                "all triangles", "draw calls", "submit ms", "frame ms");
    for (const auto& [name, from, above, way] : fixed_views) {
        const Viewer viewer{world.lift({from.x, -1e6, from.z}, above)};
        const Position eye = viewer.position;
        require(renderer.take(streamer.wait_for_all({&viewer, 1})));
        require(streamer.status());
        Frame frame = canvas.frame({.eye = eye,
                                    .target = {eye.x + way.x, eye.y + way.y, eye.z + way.z},
                                    .near_plane = std::max(above / 20, 0.25)});
        RenderStats stats = must(renderer.draw(streamer, frame));  // It compiles and allocates.
        glFinish();

        std::vector<double> submitted;
        std::vector<double> finished;
        for (int i = 0; i < frames; ++i) {
            const auto elapsed = [start = std::chrono::steady_clock::now()] {
                return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
                    .count();
            };
            frame.seconds = i / 60.0;
            stats = must(renderer.draw(streamer, frame));
            submitted.push_back(elapsed());
            glFinish();
            finished.push_back(elapsed());
        }
        std::ranges::sort(submitted);
        std::ranges::sort(finished);
        std::printf("  %-10s %6d %18llu %14llu %11d %10.2f %10.2f\n", name, stats.tiles,
                    static_cast<unsigned long long>(stats.terrain_triangles),
                    static_cast<unsigned long long>(stats.triangles), stats.draw_calls, submitted[frames / 2],
                    finished[frames / 2]);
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
