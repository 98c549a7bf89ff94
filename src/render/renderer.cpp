// The order of a frame: shadow maps, the surface buffers, and then their lighting.
#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "render/grass/grass_renderer.hpp"
#include "render/ground/ground_renderer.hpp"
#include "render/light/lighting.hpp"
#include "render/objects/object_renderer.hpp"
#include "render/settings.hpp"

namespace esker {

using namespace render;

namespace {

/// The `Frame` block of frame.glsl.
struct FrameUniforms {
    glm::mat4 to_clip;
    glm::vec4 eye_wrapped;
    glm::vec4 sun;
    glm::vec4 wind;
};

/// Undoes what the game's own uploads may have left, which would have GL read our texels from elsewhere.
void reset_gl_unpacking() {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES})
        glPixelStorei(name, 0);
}

/// Undoes what the game's own drawing may have left.
void reset_gl_state(const gl::Features& features, North north) {
    for (const GLenum ability :
         {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL})
        glDisable(ability);
    constexpr GLenum framebuffer_srgb = 0x8DB9;  // The lighting encodes its own.
    if (!features.embedded) glDisable(framebuffer_srgb);
    reset_gl_unpacking();
    constexpr GLuint texture_units = 16;  // The least that a stage has.
    for (GLuint unit = 0; unit < texture_units; ++unit) glBindSampler(unit, 0);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glClearDepthf(1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glFrontFace(north == North::positive_z ? GL_CW : GL_CCW);
}

/// From the eye to the nearest and the farthest ground, roughly.
Range ground_distances(const Streamer& streamer, const Position& eye) {
    Range distances{std::numeric_limits<double>::infinity(), 0};
    const glm::dvec3 from{eye.x, eye.y, eye.z};
    for (const Mesh* mesh : streamer.shown()) {
        const auto& [low, high] = mesh->bounds;
        const glm::dvec3 before = glm::dvec3{low.x, low.y, low.z} - from;
        const glm::dvec3 beyond = glm::dvec3{high.x, high.y, high.z} - from;
        distances.low = std::min(distances.low, glm::length(glm::clamp(glm::dvec3{0}, before, beyond)));
        distances.high = std::max(distances.high, glm::length(glm::max(-before, beyond)));
    }
    if (const auto below = streamer.height(eye.x, eye.z)) distances.low = std::abs(eye.y - below->height);
    distances.low = std::min(distances.low, distances.high);
    return distances;
}

}  // namespace

struct Renderer::State {
    gl::Features features = gl::features();
    std::optional<World> world;
    LayerTextures textures;
    GroundRenderer ground{textures};
    ObjectRenderer objects;
    GrassRenderer grass;
    ShadowMaps shadows;
    SurfaceBuffers buffers;
    Lighting lighting;
    gl::Buffer frame_buffer;
    std::vector<View> views;   ///< The camera's, then each shadow map's.
    std::int64_t changes = 0;  ///< Counts all that the streamers have changed.

    /// Of what a shadow map shows. The far ones are too coarse to show the wind, or a step of the camera.
    std::uint64_t casters_of(const Pass& pass, double seconds) const {
        Hasher hasher;
        hasher.add_integer(changes);
        const RenderSettings& settings = pass.settings;
        double morphs = 0;
        for (const Mesh* mesh : pass.streamer.shown()) morphs += pass.streamer.morph(*mesh);
        const bool plants = settings.objects || settings.grass;
        for (const double value :
             {morphs, settings.pixel_error, pass.focal_pixels, settings.objects + 2.0 * settings.grass})
            hasher.add_real(value);
        if (pass.cascade >= 2 || !plants) return hasher.value();
        for (const double value : {seconds * settings.wind_speed, settings.wind_speed, settings.wind_azimuth,
                                   pass.eye.x, pass.eye.y, pass.eye.z})
            hasher.add_real(value);
        return hasher.value();
    }

    void bind(const FrameUniforms& uniforms) const {
        glBindBufferBase(GL_UNIFORM_BUFFER, gl::frame_block, frame_buffer.name());
        glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    }

    /// Those that hide most for least come first.
    Status draw_scene(const Pass& pass) {
        const bool plain = pass.settings.view == DebugView::none;
        if (plain && pass.settings.grass) grass.draw(pass);
        if (plain && pass.settings.objects) objects.draw(pass);
        return ground.draw(pass);
    }
};

Profile for_renderer(Profile profile) {
    profile.meshes = true;
    profile.mesh.layout = MeshLayout::compact;
    profile.mesh.paint = MeshPaint::all;
    return profile;
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const World& world) {
    ESKER_TRY(gl::check_context());
    Renderer renderer{std::make_unique<State>()};
    ESKER_TRY(renderer.set_world(world));
    return renderer;
}

Status Renderer::set_world(const World& world) {
    State& state = *state_;
    reset_gl_unpacking();
    ESKER_TRY(state.textures.load(world.info().layers));
    // The grass fails only if the driver refuses its shaders, and then there never was an old world.
    if (Status loaded = state.objects.set_world(world); !loaded) {
        if (state.world) ESKER_TRY(state.textures.load(state.world->info().layers));
        return loaded;
    }
    ESKER_TRY(state.grass.set_world(world));
    state.world = world;
    ++state.changes;
    state.ground.set_world(world);
    return {};
}

Status Renderer::take(std::span<const Change> changes) {
    state_->changes += std::ssize(changes);
    if (!changes.empty()) reset_gl_unpacking();
    Status first_failure;
    for (const Change& change : changes) {
        // One that fails must not cost the others: a lost `drop` would leave a pointer to nothing.
        const Status ground = change.mesh ? state_->ground.take(change) : Status{};
        if (first_failure) first_failure = ground;
        if (!ground) continue;
        const Status objects = state_->objects.take(change);
        if (first_failure) first_failure = objects;
        state_->grass.take(change);
    }
    return first_failure;
}

Result<RenderStats> Renderer::draw(const Streamer& streamer, const Frame& frame,
                                   const RenderSettings& settings) {
    State& state = *state_;
    const WorldInfo& info = state.world->info();
    ESKER_TRY(check_settings(settings, frame, state.features.texture_size));
    Camera camera = frame.camera;
    camera.aspect = static_cast<double>(frame.width) / frame.height;
    const auto camera_view = View::create(camera);
    ESKER_TRY(camera_view);
    if (state.buffers.width != frame.width || state.buffers.height != frame.height) {
        auto buffers = SurfaceBuffers::create(frame.width, frame.height);
        ESKER_TRY(buffers);
        state.buffers = std::move(*buffers);
    }

    const Position& eye = camera.eye;
    const Lens lens{frame, info.north};
    const glm::dvec3 sun = compass_direction(settings.sun_azimuth, settings.sun_elevation, info.north);
    const bool shadows = settings.view == DebugView::none && settings.sun_elevation > -1;
    state.shadows.fit(frame, lens, sun, ground_distances(streamer, eye),
                      info.height_range.high - info.height_range.low, shadows ? settings.shadow_size : 0);
    state.views.assign(1, *camera_view);
    for (const ShadowMaps::Cascade& cascade : state.shadows.cascades()) {
        const glm::mat4 matrix{cascade.to_clip};
        const auto view =
            View::create(std::span<const float, 16>{&matrix[0].x, 16}, ClipDepth::minus_one_to_one, eye);
        ESKER_TRY(view);
        state.views.push_back(*view);
    }

    const glm::dvec3 wind = compass_direction(settings.wind_azimuth, 0, info.north) * settings.wind_speed;
    const FrameUniforms uniforms{lens.to_clip,
                                 {glm::mod(eye.x, 4096.0), eye.y, glm::mod(eye.z, 4096.0), lens.focal_pixels},
                                 {sun, 0},
                                 {wind.x, wind.z, glm::mod(frame.seconds, 3600.0), 0}};
    RenderStats stats;
    const Pass seen{settings, streamer, state.views[0], eye, lens.focal_pixels, -1, 0, stats};
    reset_gl_state(state.features, info.north);
    state.bind(uniforms);
    if (settings.objects) ESKER_TRY(state.objects.prepare(seen));
    ESKER_TRY(state.ground.prepare(seen, state.views, settings.objects ? state.objects.reach() : 1e30));

    reset_gl_state(state.features, info.north);
    int index = 0;
    for (const ShadowMaps::Cascade& cascade : state.shadows.cascades()) {
        const Pass pass{settings,          streamer, state.views[index + 1], eye,
                        lens.focal_pixels, index,    cascade.texel,          stats};
        if (!state.shadows.begin(index++, state.casters_of(pass, frame.seconds))) continue;
        state.bind({cascade.to_clip, uniforms.eye_wrapped, {sun, 1}, uniforms.wind});
        ESKER_TRY(state.draw_scene(pass));
    }
    state.buffers.begin();
    state.bind(uniforms);
    ESKER_TRY(state.draw_scene(seen));
    ESKER_TRY(state.lighting.draw({seen, frame, lens, info, state.buffers, state.shadows}));
    glBindVertexArray(0);
    return stats;
}

std::vector<float> Renderer::read_distances() const {
    return state_->buffers.read_distances();
}

}  // namespace esker
