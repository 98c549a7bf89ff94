#include "editor/view/scene.hpp"

#include <algorithm>
#include <cmath>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "editor/document/document.hpp"
#include "editor/view/pilot.hpp"
#include "esker/nav.hpp"
#include "render/overlays/overlays.hpp"

namespace esker::editor {
namespace {

constexpr double overlay_cells = 64;  // From the focus to the overlay's edge.

bool same_lines(std::span<const OverlayLine> a, std::span<const OverlayLine> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const OverlayLine& one, const OverlayLine& other) {
                          return one.from == other.from && one.to == other.to && one.color == other.color;
                      });
}

Result<std::vector<OverlayLine>> navmesh_overlay([[maybe_unused]] const World& world,
                                                 [[maybe_unused]] const Rect& rect,
                                                 [[maybe_unused]] const Progress& progress) {
#ifdef ESKER_WITH_NAV
    const WorldInfo& info = world.info();
    if (info.bounds && !touches(extent_of(*info.bounds, info.spacing), rect))
        return std::vector<OverlayLine>{};
    const Result<NavMesh> mesh = NavMesh::build(world, {.area = rect}, progress);
    ESKER_TRY(mesh);
    return render::navmesh_lines(world, mesh->triangles());
#else
    return bad_input("this esker was built without Recast; install librecast-dev and build it again");
#endif
}

int scaled(int pixels, float resolution) {
    return std::max(static_cast<int>(static_cast<float>(pixels) * resolution), 1);
}

Profile profile_for(const World& world, Profile profile) {
    const WorldInfo& info = world.info();
    // A finite world does not fade away, so all of it is streamed, from however far it is seen.
    if (info.bounds) profile.view_distance = 1e9;
    // The streamer refuses objects over many more chunks than this.
    for (double* distance : {&profile.objects.model_distance, &profile.objects.landmark_distance})
        *distance = std::min(*distance, 48 * info.chunk_cells * info.spacing);
    return profile;
}

}  // namespace

ViewSettings ViewSettings::defaults(bool software) {
    ViewSettings view{.profile = for_renderer()};
    view.profile.colliders = false;
    view.profile.budgets = {.spawns = 16, .despawns = 32, .rebuilds = 32, .slice_ms = 8};
    if (!software) return view;
    // Frames are few, so each takes all that is ready.
    view.profile.budgets = {.spawns = 256, .despawns = 256, .rebuilds = 256, .slice_ms = 100};
    view.profile.morph_frames = 1;
    view.profile.objects.model_distance = 80;
    view.resolution = 0.5F;
    view.animate = false;
    view.render.pixel_error = 2;
    view.render.shadow_size = 0;
    view.render.relief = 0;
    view.render.tessellation = view.render.ambient_occlusion = view.render.grass = false;
    return view;
}

void Scene::clear() {
    shown_.reset();
    next_.reset();
    followed_.reset();
    switched_ = profiled_ = drew_ = {};
}

void Scene::settings_changed() {
    frames_due_ = std::max(frames_due_, 1);
    if (shown_) profiled_ = shown_->streamer.set_profile(profile_for(shown_->world, settings.profile));
}

Status Scene::show_next() {
    std::unique_ptr<Stream> stream = std::move(next_);
    if (renderer_) {
        ESKER_TRY(renderer_->set_world(stream->world));
    } else {
        Result<Renderer> made = Renderer::create(stream->world);
        ESKER_TRY(made);
        renderer_ = *std::move(made);
    }
    shown_ = std::move(stream);
    overlay_key_ = {};
    settings_changed();
    return renderer_->take(shown_->catch_up());
}

void Scene::follow(const World& world, const Viewer& viewer, double seconds) {
    // One that is under way is finished first, or else a long drag of a slider would show nothing.
    if (!next_ && !(followed_ && same_world(*followed_, world))) {
        followed_ = world;
        Profile hasty = profile_for(world, settings.profile);
        hasty.morph_frames = 1;
        hasty.budgets.spawns = std::max(hasty.budgets.spawns, 64);
        next_ = std::make_unique<Stream>(world, hasty, seconds);
    }
    if (!next_) return;
    next_->update_unseen(viewer);
    if (shown_ && !next_->can_replace(shown_->streamer.shown(), seconds)) return;
    switched_ = show_next();
}

void Scene::update(const World& world, const Camera& camera, const Viewport& viewport, double seconds) {
    if (camera.eye != camera_.eye || camera.target != camera_.target ||
        camera.field_of_view != camera_.field_of_view || viewport != viewport_) {
        frames_due_ = std::max(frames_due_, 1);
    }
    camera_ = camera;
    viewport_ = viewport;
    const Viewer viewer{.position = camera.eye,
                        .focal_pixels = scaled(viewport.height, settings.resolution) /
                                        (2 * tangent_of_degrees(camera.field_of_view / 2))};
    follow(world, viewer, seconds);
    if (!shown_ || !renderer_) return;
    const std::span<const Change> changes = shown_->streamer.update(viewer);
    if (!changes.empty()) frames_due_ = settings.profile.morph_frames + 1;
    if (Status taken = renderer_->take(changes); !taken) switched_ = std::move(taken);
    update_overlay();
}

void Scene::update_overlay() {
    if (std::optional<Result<std::vector<OverlayLine>>> made = making_overlay_.take()) {
        if (!*made) log(host_, LogLevel::error, made->error().message);
        overlay_ = *made ? **std::move(made) : std::vector<OverlayLine>{};
        frames_due_ = std::max(frames_due_, 1);
    }
    if (settings.overlay == Overlay::none) {
        overlay_.clear();
        overlay_key_ = {};
        return;
    }
    const World& world = shown_->world;
    const double reach = std::min(overlay_cells * world.info().spacing, 500.0);
    const double x = std::round(focus_.x * 2 / reach) * reach / 2;
    const double z = std::round(focus_.z * 2 / reach) * reach / 2;
    const OverlayKey key{settings.overlay, world.revision(), with_margin({x, z, x, z}, reach)};
    if (making_overlay_.running() || key == overlay_key_) return;
    overlay_key_ = key;
    making_overlay_.start([world, key, centre = Point{x, z}, reach](const Progress& progress) {
        return key.overlay == Overlay::collision ? render::collision_lines(world, centre, reach)
                                                 : navmesh_overlay(world, key.rect, progress);
    });
}

void Scene::fit_target(int width, int height) {
    if (width == target_width_ && height == target_height_) return;
    target_width_ = width;
    target_height_ = height;
    color_ = gl::make_texture({.width = width, .height = height});
    depth_ = gl::make_texture({.format = GL_DEPTH_COMPONENT24, .width = width, .height = height});
    glBindFramebuffer(GL_FRAMEBUFFER, target_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    frames_due_ = std::max(frames_due_, 1);
}

void Scene::draw(std::span<const OverlayLine> cursor, double seconds) {
    if (!shown_ || !renderer_) return;
    fit_target(scaled(viewport_.width, settings.resolution), scaled(viewport_.height, settings.resolution));
    if (!settings.animate && frames_due_ == 0 && same_lines(cursor, cursor_)) return;
    frames_due_ = std::max(frames_due_ - 1, 0);
    cursor_.assign(cursor.begin(), cursor.end());
    std::vector<OverlayLine> lines = overlay_;
    lines.insert(lines.end(), cursor.begin(), cursor.end());
    camera_.near_plane = near_plane_for(camera_, shown_->streamer.shown());
    const Frame frame{.camera = camera_,
                      .width = target_width_,
                      .height = target_height_,
                      .framebuffer = target_.name(),
                      .seconds = settings.animate ? seconds : 0,
                      .lines = lines};
    RenderSettings look = settings.render;
    if (settings.overlay != Overlay::none) look.relief = 0;  // It would bury the lines.
    const Result<RenderStats> drawn = renderer_->draw(shown_->streamer, frame, look);
    if (drawn) drawn_ = *drawn;
    drew_ = drawn ? Status{} : drawn.error();
}

void Scene::present() const {
    if (!shown_ || target_width_ == 0) return;
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, target_width_, target_height_, viewport_.x, viewport_.y,
                      viewport_.x + viewport_.width, viewport_.y + viewport_.height, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Ground Scene::ground() const {
    return [this](double x, double z) -> std::optional<float> {
        const std::optional<ResidentHeight> found = shown_ ? shown_->streamer.height(x, z) : std::nullopt;
        return found ? std::optional{found->height} : std::nullopt;
    };
}

std::string Scene::error() const {
    for (const Status& status :
         {switched_, profiled_, shown_ ? shown_->streamer.status() : Status{}, drew_}) {
        if (!status) return status.error().message;
    }
    return {};
}

bool Scene::busy() const {
    if (next_) return true;
    return shown_ && (frames_due_ > 0 || stream_stats().pending > 0 || making_overlay_.running());
}

}  // namespace esker::editor
