#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "esker/picture.hpp"
#include "mesh/tile_ground.hpp"
#include "render/offscreen/survey.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

Status check_picture_options(const PictureOptions& options) {
    if (options.samples < 1 || options.samples > 256)
        return bad_input("a picture's samples are ", options.samples, ", but must be from 1 to 256");
    if (!(options.detail >= 0.1 && options.detail <= 6))
        return bad_input("a picture's detail is ", options.detail, ", but must be from 0.1 to 6");
    return {};
}

/// What a camera has around it, in metres.
struct Surroundings {
    double clearance = 0;
    double view_distance = 0;
};

Result<Surroundings> settle_camera(const World& world, Camera& camera) {
    const WorldInfo& info = world.info();
    const Position& eye = camera.eye;
    if (eye == camera.target) return bad_input("the camera looks at the very point where it stands");
    if (camera.up == Direction{} && std::hypot(camera.target.x - eye.x, camera.target.z - eye.z) <
                                        1e-6 * std::abs(camera.target.y - eye.y))
        camera.up = {0, 0, info.north == North::negative_z ? -1.0F : 1.0F};
    camera.near_plane = Camera{}.near_plane;
    camera.far_plane = Camera{}.far_plane;
    ESKER_TRY(View::create(camera));
    if (!world.chunk_at(eye.x, eye.z))
        return bad_input("the camera is beyond the reach of the world's samples");
    if (const std::optional<float> ground = world.height(eye.x, eye.z); ground && eye.y < *ground) {
        log(world.state().host, LogLevel::warning, "the camera is under the ground, which is ",
            rounded_text(*ground, 5), " m high there");
    }

    Surroundings around{render::clearance(world, eye), Profile{}.view_distance};
    around.view_distance = std::max({around.view_distance, 12000 * info.spacing, 10 * around.clearance});
    if (info.bounds) {
        const Rect extent = extent_of(*info.bounds, info.spacing);
        around.view_distance = std::max({around.view_distance, eye.x - extent.x0, extent.x1 - eye.x,
                                         eye.z - extent.z0, extent.z1 - eye.z});
    }
    around.view_distance = std::min(around.view_distance, 1e9);
    // Depth has 24 bits, so the near plane goes as far out as it can, with room for trees.
    constexpr double tree_height = 50;
    camera.near_plane =
        std::max(std::clamp(around.clearance / 8, 0.02, 0.5), (around.clearance - tree_height) / 4);
    camera.far_plane = 2 * around.view_distance + around.clearance;
    return around;
}

constexpr double model_metres = 300;
constexpr double landmark_metres = 1600;

/// Whether all of the world's true ground is quickly made.
bool is_small(const WorldInfo& info) {
    return info.bounds && info.bounds->count() < 5'000'000;
}

/// The metres that level 0 reaches.
double near_reach(const WorldInfo& info, double detail) {
    return std::min((is_small(info) ? 640 : 320) * detail, 16.0 * info.chunk_cells) * info.spacing;
}

/// Each level that is taken from the true ground costs four times the last, and only objects need it, to
/// stand on.
int decimated_levels(const WorldInfo& info, double detail) {
    const int most = MeshOptions{}.decimated_levels;
    int levels = is_small(info) ? most : 0;
    while (levels < most && level_spacing(near_reach(info, detail), levels) < 0.75 * landmark_metres * detail)
        ++levels;
    return levels;
}

/// Finer than a game's. What is too far below the camera to be seen at a level does not get that level.
Profile still_profile(const WorldInfo& info, const Surroundings& around, double full_detail, double share) {
    const double detail = full_detail * share;
    Profile profile = for_renderer();
    profile.mesh.decimated_levels = decimated_levels(info, full_detail);
    profile.colliders = false;
    profile.hysteresis_chunks = 0;
    profile.view_distance = around.view_distance;
    const auto along_map = [&](double distance) {
        return std::sqrt(std::max(distance * distance - around.clearance * around.clearance, 0.0));
    };
    const double chunk_width = info.chunk_cells * info.spacing;

    for (int level = 0; level <= max_level; ++level)
        profile.bands.push_back(along_map(level_spacing(near_reach(info, detail), level)));

    const double farthest = 48 * chunk_width;
    profile.objects.model_distance = std::min(along_map(model_metres * detail), farthest);
    profile.objects.landmark_distance = std::min(along_map(landmark_metres * detail), farthest);
    const bool sees_detail = std::ranges::any_of(
        info.detail, [&](const DetailKind& kind) { return kind.distance > around.clearance / 2; });
    profile.detail_scale = sees_detail ? std::min(detail, 1.0) : 0;
    return profile;
}

/// Widens the detail in stages of about equal work, since one wait can neither report nor be cancelled.
Status stream_still(Streamer& streamer, Renderer& renderer, const WorldInfo& info, const Position& eye,
                    const Surroundings& around, double detail, const Progress& progress) {
    constexpr int stages = 12;
    const Viewer viewer{eye};
    for (int stage = 1; stage <= stages; ++stage) {
        const double share = static_cast<double>(stage) / stages;
        ESKER_TRY(streamer.set_profile(still_profile(info, around, detail, share)));
        ESKER_TRY(renderer.take(streamer.wait_for_all(viewer)));
        ESKER_TRY(streamer.status());
        ESKER_TRY(report(progress, share));
    }
    return {};
}

/// Spread evenly over the pixel, around its centre: equal steps across, and golden ones down.
Point sample_offset(int sample, int samples) {
    const double step = sample - (samples - 1) / 2.0;
    return {step / samples, std::remainder(step * 0.6180339887, 1.0)};
}

/// Averages frames as light adds up, not as sRGB does.
class Exposure {
public:
    Exposure() {
        for (int code = 0; code < 256; ++code) {
            const float value = static_cast<float>(code) / 255;
            light_[code] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
    }

    void add(std::span<const std::uint8_t> pixels) {
        sums_.resize(pixels.size());
        for (std::size_t i = 0; i < pixels.size(); ++i) sums_[i] += light_[pixels[i]];
        ++frames_;
    }

    std::vector<std::uint8_t> mean() const {
        std::vector<std::uint8_t> pixels(sums_.size());
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const float light = sums_[i] / frames_;
            const float value =
                light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
            pixels[i] = static_cast<std::uint8_t>(rounded(255 * saturated(value)));
        }
        return pixels;
    }

private:
    std::array<float, 256> light_{};
    std::vector<float> sums_;
    float frames_ = 0;
};

}  // namespace

Result<Picture> render_picture(const World& world, const PictureOptions& options, const Progress& progress) {
    ESKER_TRY(check_picture_options(options));
    ESKER_TRY(check_tileable(world.info()));
    const Result<Offscreen> canvas = Offscreen::create(options.canvas);
    ESKER_TRY(canvas);
    Result<Renderer> renderer = Renderer::create(world);
    ESKER_TRY(renderer);
    ESKER_TRY(report(progress, 0.05));

    Picture picture{
        .width = options.canvas.width, .height = options.canvas.height, .device = canvas->device()};
    const double aspect = static_cast<double>(picture.width) / picture.height;
    picture.camera =
        options.camera ? *options.camera : frame_land(world, aspect, options.settings.sun_azimuth);
    picture.camera.aspect = aspect;
    const Result<Surroundings> around = settle_camera(world, picture.camera);
    ESKER_TRY(around);
    Streamer streamer{world, still_profile(world.info(), *around, options.detail, 0)};
    ESKER_TRY(stream_still(streamer, *renderer, world.info(), picture.camera.eye, *around, options.detail,
                           progress_part(progress, 0.1, 0.7)));

    RenderSettings settings = options.settings;
    if (options.samples > 1) settings.anti_aliasing = false;
    Frame frame = canvas->frame(picture.camera);
    frame.seconds = options.seconds;
    frame.lines = options.lines;
    Exposure exposure;
    for (int sample = 0; sample < options.samples; ++sample) {
        frame.jitter = sample_offset(sample, options.samples);
        const Result<RenderStats> stats = renderer->draw(streamer, frame, settings);
        ESKER_TRY(stats);
        if (sample == 0) picture.stats = *stats;  // The others use its shadow maps again.
        exposure.add(canvas->read_pixels());
        ESKER_TRY(report(progress, 0.7 + 0.3 * (sample + 1) / options.samples));
    }
    picture.pixels = exposure.mean();
    return picture;
}

}  // namespace esker
