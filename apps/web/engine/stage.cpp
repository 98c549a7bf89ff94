#include "web/engine/stage.hpp"

#include <cmath>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "esker/picture.hpp"

namespace esker::web {
namespace {

constexpr float field_of_view = 46;

Position point_in(const val& object) {
    return {object["x"].as<double>(), object["y"].as<double>(), object["z"].as<double>()};
}

val object_of(const Position& point) {
    val object = val::object();
    object.set("x", point.x);
    object.set("y", point.y);
    object.set("z", point.z);
    return object;
}

double metres_between(const Position& a, const Position& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// Sees to the horizon, unlike `Profile::web()`, and asks less of one thread than `desktop()`.
Profile viewer_profile(const WorldInfo& info, const val& quality) {
    Profile profile = for_renderer();
    profile.colliders = false;
    // Each level that is taken from the true ground costs four times the last.
    profile.mesh.decimated_levels = 1;
    profile.near_chunks = quality["nearChunks"].as<double>();
    // A finite world does not fade away, so all of it is streamed, from however far it is seen.
    profile.view_distance = info.bounds ? 1e9 : std::clamp(8000 * info.spacing, 16'000.0, 1e9);
    profile.morph_frames = quality["morphFrames"].as<int>();
    profile.budgets = {.spawns = 64, .despawns = 64, .rebuilds = 64};
    profile.memory_bytes = std::size_t{128} << 20;
    // Objects end with the true ground, on which they stand.
    const double true_ground = 2 * profile.near_chunks * info.chunk_cells * info.spacing;
    profile.objects.model_distance = std::min(quality["modelMetres"].as<double>(), true_ground);
    profile.objects.landmark_distance = std::min(quality["landmarkMetres"].as<double>(), true_ground);
    profile.detail_scale = quality["grass"].as<double>();
    return profile;
}

}  // namespace

std::string Stage::show(const Land& land, const val& quality) {
    const World& world = land.world();
    Streamer streamer{world, viewer_profile(world.info(), quality)};
    if (!streamer.status()) return complaint_of(streamer.status());
    if (renderer_) {
        if (const Status changed = renderer_->set_world(world); !changed) return complaint_of(changed);
    } else {
        Result<Renderer> made = Renderer::create(world);
        if (!made) return complaint_of(made);
        renderer_ = *std::move(made);
    }
    streamer_ = std::move(streamer);
    world_ = world;
    pilot_.north = world.info().north;
    return set_quality(quality);
}

void Stage::release() {
    renderer_.reset();
    streamer_.reset();
}

std::string Stage::set_quality(const val& quality) {
    settings_.shadow_size = quality["shadowSize"].as<int>();
    settings_.pixel_error = quality["pixelError"].as<double>();
    settings_.terrain_triangles = quality["triangles"].as<unsigned>();
    settings_.relief = quality["relief"].as<double>();
    settings_.ambient_occlusion = quality["occlusion"].as<bool>();
    settings_.grass = quality["grass"].as<double>() > 0;
    if (!streamer_ || !world_) return {};
    return complaint_of(streamer_->set_profile(viewer_profile(world_->info(), quality)));
}

val Stage::stream(double milliseconds) {
    if (!streamer_ || !renderer_) return val::null();
    Status status;
    if (Profile profile = streamer_->profile(); profile.budgets.slice_ms != milliseconds) {
        profile.budgets.slice_ms = milliseconds;
        status = streamer_->set_profile(profile);
    }
    const std::span<const Change> changes = streamer_->update(pilot_.eye());
    if (Status taken = renderer_->take(changes); status) status = std::move(taken);
    val report = val::object();
    report.set("pending", streamer_->stats().pending);
    report.set("changed", !changes.empty());
    report.set("error", complaint_of(status ? streamer_->status() : status));
    return report;
}

std::string Stage::draw(int width, int height, double seconds, const val& ring) {
    if (!streamer_ || !renderer_) return {};
    std::vector<OverlayLine> lines;
    if (!ring.isNull()) {
        lines = ring_lines(point_in(ring), ring["radius"].as<double>(),
                           ring["held"].as<bool>() ? Color{255, 190, 70} : Color{255, 255, 255});
    }
    Camera camera = pilot_.camera();
    camera.near_plane = editor::near_plane_for(camera, streamer_->shown());
    const Frame frame{.camera = camera, .width = width, .height = height, .seconds = seconds, .lines = lines};
    return complaint_of(renderer_->draw(*streamer_, frame, settings_));
}

std::vector<OverlayLine> Stage::ring_lines(const Position& centre, double radius, Color color) const {
    constexpr int pieces = 64;
    const editor::Ground height = ground();
    // Raised a little, so that a coarse tile hides none of it.
    const auto draped = [&](double x, double z) {
        const Position exact{x, height(x, z).value_or(centre.y), z};
        return Position{x, exact.y + 0.12 + metres_between(exact, pilot_.eye()) * 0.003, z};
    };
    const auto rim = [&](int piece) {
        const double angle = 2 * pi * piece / pieces;
        return draped(centre.x + radius * std::cos(angle), centre.z + radius * std::sin(angle));
    };
    const Position foot = draped(centre.x, centre.z);
    std::vector<OverlayLine> lines{
        {foot, {foot.x, foot.y + metres_between(foot, pilot_.eye()) * 0.02, foot.z}, color}};
    for (int piece = 0; piece < pieces; ++piece) lines.push_back({rim(piece), rim(piece + 1), color});
    return lines;
}

void Stage::frame(const Land& land, double aspect) {
    pilot_.look(frame_land(land.world(), aspect, settings_.sun_azimuth, field_of_view));
}

val Stage::camera() const {
    val camera = val::object();
    camera.set("eye", object_of(pilot_.eye()));
    camera.set("target", object_of(pilot_.camera().target));
    return camera;
}

void Stage::look(const val& camera) {
    pilot_.look({.eye = point_in(camera["eye"]),
                 .target = point_in(camera["target"]),
                 .field_of_view = field_of_view});
}

void Stage::orbit(const val& pivot, double right_degrees, double up_degrees) {
    pilot_.orbit(point_in(pivot), right_degrees, up_degrees);
}

void Stage::approach(const val& point, double share) {
    pilot_.approach(point_in(point), share);
}

void Stage::fly(double forward, double right, double up, bool fast, double seconds) {
    if (!world_) return;
    const WorldInfo& info = world_->info();
    const editor::Ground height = ground();
    // The pace goes by the height above this floor, so there is one beyond the world's edge too.
    pilot_.move({forward, right, up, fast}, seconds, [&](double x, double z) {
        const double floor = height(x, z).value_or(info.height_range.low);
        return static_cast<float>(std::max(floor, info.sea_level.value_or(floor)));
    });
}

val Stage::along(double x, double y, double metres) const {
    return object_of(pilot_.along(x, y, metres));
}

val Stage::pick(double x, double y) const {
    if (!world_) return val::null();
    const WorldInfo& info = world_->info();
    const std::optional<Position> hit = pilot_.pick(
        x, y, ground(), info.bounds ? std::optional{extent_of(*info.bounds, info.spacing)} : std::nullopt);
    return hit ? object_of(*hit) : val::null();
}

editor::Ground Stage::ground() const {
    return [this](double x, double z) -> std::optional<float> {
        const std::optional<ResidentHeight> found = streamer_ ? streamer_->height(x, z) : std::nullopt;
        return found ? std::optional{found->height} : std::nullopt;
    };
}

}  // namespace esker::web
