// The picture of the world. It needs a GL context, and knows nothing of windows or widgets.
#pragma once

#include <memory>

#include "editor/document/task.hpp"
#include "editor/view/pilot.hpp"
#include "editor/view/stream.hpp"
#include "esker/render.hpp"
#include "render/gl/api.hpp"

namespace esker::editor {

enum class Overlay { none, collision, navmesh };

struct ViewSettings {
    RenderSettings render;
    Profile profile;
    Overlay overlay = Overlay::none;
    float resolution = 1;  ///< The picture's pixels for each of the window's, along a side.
    bool animate = true;   ///< Otherwise it is drawn only when something changes.

    /// Lighter ones where the processor draws.
    static ViewSettings defaults(bool software);
};

/// Pixels of the window, from its lower left corner.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;
    bool operator==(const Viewport&) const = default;
};

class Scene {
public:
    Scene(ViewSettings first, Host host) : settings(std::move(first)), host_(std::move(host)) {}

    /// Once a frame. When the world is another, the last one stays in view until a coarse form of it is
    /// ready.
    void update(const World& world, const Camera& camera, const Viewport& viewport, double seconds);
    /// Brings the picture up to date, if anything has changed.
    void draw(std::span<const OverlayLine> cursor, double seconds);
    /// Copies the latest picture into the window's framebuffer.
    void present() const;
    /// Forgets the world in view, before an unrelated one.
    void clear();
    /// Reads the textures and models again, if their files have changed or appeared.
    void reload_assets() { followed_.reset(); }
    /// Call it after a change to `settings`.
    void settings_changed();
    /// Where the overlay is worked out.
    void focus_on(const Point& point) { focus_ = point; }

    Ground ground() const;
    bool has_ground() const { return shown_ && !shown_->streamer.shown().empty(); }
    bool changing_world() const { return next_ != nullptr; }
    /// Whether the picture is still changing by itself.
    bool busy() const;
    /// Why the world cannot be shown, or only in part. Empty if it can.
    std::string error() const;
    StreamStats stream_stats() const { return shown_ ? shown_->streamer.stats() : StreamStats{}; }
    const RenderStats& render_stats() const { return drawn_; }

    ViewSettings settings;

private:
    struct OverlayKey {
        Overlay overlay = Overlay::none;
        std::uint64_t revision = 0;
        Rect rect;
        bool operator==(const OverlayKey&) const = default;
    };

    void follow(const World& world, const Viewer& viewer, double seconds);
    Status show_next();
    void update_overlay();
    void fit_target(int width, int height);

    Host host_;
    std::unique_ptr<Stream> shown_;
    std::unique_ptr<Stream> next_;
    std::optional<World> followed_;  ///< The last that a stream was begun for.
    std::optional<Renderer> renderer_;
    // Each lasts until its step is tried again.
    Status switched_;
    Status profiled_;
    Status drew_;

    Camera camera_;
    Viewport viewport_;
    std::vector<OverlayLine> cursor_;
    int frames_due_ = 1;
    RenderStats drawn_;

    Point focus_;
    OverlayKey overlay_key_;
    std::vector<OverlayLine> overlay_;
    Task<Result<std::vector<OverlayLine>>> making_overlay_;

    gl::Framebuffer target_;
    gl::Texture color_;
    gl::Texture depth_;
    int target_width_ = 0;
    int target_height_ = 0;
};

}  // namespace esker::editor
