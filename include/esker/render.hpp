// Drawing a streamed world with OpenGL 4.1 or OpenGL ES 3.0. The component esker::render.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "esker/culling.hpp"
#include "esker/streamer.hpp"

namespace esker {

enum class DebugView { none, normals, slope, weights, flow, biomes, levels, wireframe };

/// One of the three sizes at which every layer's textures are laid over each other.
struct TextureScale {
    double metres = 4;  ///< What one repeat covers, for a layer with the default `tile_size` of 4 m.
    double weight = 0;  ///< Its share, relative to the other two.
};

/// How the world looks. A change takes effect in the next frame.
struct RenderSettings {
    double sun_azimuth = 235;   ///< Degrees from north toward east.
    double sun_elevation = 24;  ///< Degrees above the horizon.
    double exposure = 1;
    double haze = 1;           ///< 0 for none.
    double clouds = 0.4;       ///< The share of the sky that they cover.
    double wind_speed = 4;     ///< Metres a second.
    double wind_azimuth = 70;  ///< Where it blows to.

    std::array<TextureScale, 3> scales{{{16, 0.4}, {64, 0.4}, {4, 0.2}}};
    /// Where layers meet, the one whose texture stands higher wins. This is the width of the change, from
    /// near 0, a sharp edge, to 1, a plain fade.
    double transition = 0.2;
    /// Metres by which the highest points of a texture stand out of the ground near the camera. 0 draws
    /// exactly the world's triangles.
    double relief = 0.1;
    bool tessellation = true;  ///< Whether hardware tessellation makes that relief, where there is any.

    double pixel_error = 1;  ///< How far a coarse tile may be thinned out. Level 0 never is.
    /// With more than this in view, `pixel_error` is raised, to at most five times its value.
    std::uint64_t terrain_triangles = 1'700'000;
    int shadow_size = 2048;  ///< Texels across each of the four shadow maps. 0 for no shadows.
    bool ambient_occlusion = true;
    bool anti_aliasing = true;
    bool objects = true;
    bool grass = true;
    bool sea = true;
    DebugView view = DebugView::none;
};

/// Drawn over the ground and hidden by it, such as a brush's ring or a collider's edges.
struct OverlayLine {
    Position from;
    Position to;
    Color color;
};

struct Frame {
    Camera camera;  ///< Its `aspect` is ignored.
    int width = 0;  ///< Pixels.
    int height = 0;
    unsigned framebuffer = 0;  ///< It receives colour as sRGB, and depth by the camera's planes.
    double seconds = 0;        ///< Moves the wind, the waves and the clouds.
    Point jitter;              ///< Pixels by which the picture is shifted, to average several.
    std::span<const OverlayLine> lines;
};

struct RenderStats {
    std::uint64_t terrain_triangles = 0;  ///< In the camera's view.
    std::uint64_t triangles = 0;          ///< Of everything, shadows included.
    int draw_calls = 0;                   ///< Likewise.
    int tiles = 0;                        ///< In the camera's view.
};

/// Through a point of the picture, in pixels from its top left corner. Where north is +z, pictures are
/// left-handed, so that east still lies to the right of north.
Ray ray_through(const Frame& frame, North north, double x, double y, double metres);

/// `Profile::desktop()`, or another, with the kind of mesh that a `Renderer` takes.
Profile for_renderer(Profile profile = Profile::desktop());

/// Every member needs the GL context that was current at `create`, and leaves GL's state changed.
class Renderer {
public:
    /// Reads the textures and models that the recipe names, and generates the built-in ones.
    static Result<Renderer> create(const World& world);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Starts on another world, and keeps the textures and models that both use. Follow it with the changes
    /// of a new streamer. After an error the old world stays.
    Status set_world(const World& world);

    /// Carries out what an update of the streamer returned. Its profile comes from `for_renderer`.
    Status take(std::span<const Change> changes);
    Result<RenderStats> draw(const Streamer& streamer, const Frame& frame,
                             const RenderSettings& settings = {});

    /// For each pixel of the last frame, top row first: the metres from the eye to what it shows, the sea
    /// left out. Infinity for the sky. It waits for the GPU.
    std::vector<float> read_distances() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace esker
