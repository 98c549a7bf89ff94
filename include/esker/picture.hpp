// Pictures of a world, with no window and no need of a GPU. Part of the component esker::render.
#pragma once

#include <filesystem>
#include <string>

#include "esker/render.hpp"

namespace esker {

struct OffscreenOptions {
    int width = 1280;  ///< Pixels.
    int height = 720;
    bool gles = false;      ///< OpenGL ES 3.0, even where there is OpenGL 4.1.
    bool software = false;  ///< Draw on the processor, even where there is a GPU.
};

/// A GL context from EGL, and a framebuffer. It is current on its thread from `create` until its end, when
/// the EGL context before it is current again.
class Offscreen {
public:
    static Result<Offscreen> create(const OffscreenOptions& options = {});
    Offscreen(Offscreen&&) noexcept;
    Offscreen& operator=(Offscreen&&) noexcept;
    ~Offscreen();

    /// For `Renderer::draw`, with the size and the framebuffer filled in.
    Frame frame(const Camera& camera) const;
    /// What was drawn: RGB as sRGB, top row first. It waits for the GPU.
    std::vector<std::uint8_t> read_pixels() const;
    /// The driver's names for the device and for its version of GL.
    const std::string& device() const;

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// A camera that shows the land well, lit from the side: all of a finite world, or a view near the origin of
/// an endless one. `aspect` is width over height.
Camera frame_land(const World& world, double aspect, double sun_azimuth = RenderSettings{}.sun_azimuth,
                  double field_of_view = 40);

struct PictureOptions {
    OffscreenOptions canvas;
    /// By default that of `frame_land`. Its planes are replaced by ones that suit its height, and an `up`
    /// along its line of sight by north.
    std::optional<Camera> camera;
    RenderSettings settings;
    int samples = 4;    ///< From 1 to 256 frames, each shifted by part of a pixel, are averaged.
    double detail = 1;  ///< From 0.1 to 6. Multiplies how far each level of the ground, and objects, reach.
    double seconds = 0;
    std::span<const OverlayLine> lines;
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  ///< RGB as sRGB, top row first.
    Camera camera;                     ///< As it was used.
    RenderStats stats;                 ///< Of one frame.
    std::string device;
};

/// Makes its own `Offscreen`, and blocks until all that the camera sees is generated and drawn.
Result<Picture> render_picture(const World& world, const PictureOptions& options = {},
                               const Progress& progress = {});

/// As PNG or JPEG, by the extension, and whole or not at all.
Status write_picture(const Picture& picture, const std::filesystem::path& path);

}  // namespace esker
