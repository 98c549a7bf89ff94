#include "commands.hpp"
#ifdef ESKER_WITH_RENDER
#include "bake/output_folder.hpp"
#include "base/area.hpp"
#include "formats/output_file.hpp"
#include "render/overlays/overlays.hpp"
#endif
#ifdef ESKER_WITH_NAV
#include "esker/nav.hpp"
#endif

namespace esker::cli {

#ifdef ESKER_WITH_RENDER
namespace {

Result<Position> resolve(const World& world, const Place& place, std::string_view option) {
    if (!place.above_ground) return place.position;
    const auto [x, y, z] = place.position;
    const std::optional<double> sea = world.info().sea_level;
    const std::optional<double> ground = world.height(x, z);
    const std::optional<double> surface = std::max(ground, sea);
    if (!surface)
        return bad_input(option, ": there is no ground at ", x, ",", z,
                         " to be above; give the height without a +");
    return Position{x, *surface + y, z};
}

/// Lines are a blur from afar, so these views look down on one place from close by.
Camera close_up(const World& world, Camera camera, double distance) {
    const std::optional<Hit> hit = world.raycast(camera.eye, camera.target);
    camera.target = hit ? hit->position : world.ground(camera.target).value_or(camera.target);
    camera.eye =
        world.lift({camera.target.x, camera.target.y + distance, camera.target.z + distance}, distance / 2);
    return camera;
}

Result<Camera> choose_camera(const World& world, const RenderArguments& arguments) {
    const PictureOptions& options = arguments.picture;
    if (!arguments.camera || !arguments.look_at) {
        const double aspect = static_cast<double>(options.canvas.width) / options.canvas.height;
        const double sun = options.settings.sun_azimuth;
        const Camera framed = arguments.field_of_view
                                  ? frame_land(world, aspect, sun, *arguments.field_of_view)
                                  : frame_land(world, aspect, sun);
        if (arguments.overlay == Overlay::none) return framed;
        return close_up(world, framed,
                        arguments.overlay == Overlay::collision ? 30 * world.info().spacing : 80);
    }
    const Result<Position> eye = resolve(world, *arguments.camera, "--camera");
    ESKER_TRY(eye);
    const Result<Position> target = resolve(world, *arguments.look_at, "--look-at");
    ESKER_TRY(target);
    return Camera{.eye = *eye, .target = *target, .field_of_view = arguments.field_of_view.value_or(50)};
}

Result<std::vector<OverlayLine>> overlay_lines(Session& session, const World& world, const Point& centre) {
    const Overlay overlay = session.arguments.render.overlay;
    if (overlay == Overlay::none) return std::vector<OverlayLine>{};
    const WorldInfo& info = world.info();
    if (overlay == Overlay::collision) return render::collision_lines(world, centre, 64 * info.spacing);
#ifdef ESKER_WITH_NAV
    const Rect area = with_margin({centre.x, centre.z, centre.x, centre.z}, 150);
    const Result<NavMesh> mesh = NavMesh::build(world, {.area = area}, session.terminal.bar("Finding ways"));
    ESKER_TRY(mesh);
    return render::navmesh_lines(world, mesh->triangles());
#else
    return bad_input("this esker was built without Recast; install librecast-dev and build it again");
#endif
}

/// Before the long work. A picture may be a height file or a texture too.
Status check_output(const Session& session, const World& world) {
    const std::string& output = session.arguments.output;
    std::vector<std::string> inputs = session.files_read;
    for (const Layer& layer : world.info().layers)
        inputs.insert(inputs.end(), {layer.textures.albedo, layer.textures.normal, layer.textures.mask});
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (std::filesystem::equivalent(input, output, absent))
            return bad_input("the picture would replace ", input, ", which it reads; choose another name");
    }
    ESKER_TRY(OutputFile::create(output));
    return {};
}

std::string place_text(const Position& place) {
    const auto centimetres = [](double metres) { return std::round(100 * metres) / 100; };
    return concat(centimetres(place.x), ",", centimetres(place.y), ",", centimetres(place.z));
}

std::string stats_text(const Picture& picture) {
    const RenderStats& stats = picture.stats;
    return concat("Camera     --camera ", place_text(picture.camera.eye), " --look-at ",
                  place_text(picture.camera.target), " --fov ", picture.camera.field_of_view, "\nDevice     ",
                  picture.device, "\nTerrain    ", counted(stats.terrain_triangles, "triangle"), " in ",
                  counted(stats.tiles, "tile"), "\nA frame    ", counted(stats.triangles, "triangle"), " in ",
                  counted(stats.draw_calls, "draw call"), ", shadows included\n");
}

}  // namespace

Status run_render(Session& session) {
    const auto start = std::chrono::steady_clock::now();
    const Arguments& arguments = session.arguments;
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    const Progress progress = session.terminal.bar("Rendering");
    OutputFolder folder;
    ESKER_TRY(folder.make(std::filesystem::path{arguments.output}.parent_path()));
    ESKER_TRY(check_output(session, *world));

    const Result<Camera> camera = choose_camera(*world, arguments.render);
    ESKER_TRY(camera);
    const Result<std::vector<OverlayLine>> lines = overlay_lines(session, *world, camera->target);
    ESKER_TRY(lines);
    PictureOptions options = arguments.render.picture;
    options.camera = *camera;
    options.lines = *lines;
    if (arguments.render.overlay != Overlay::none) {
        options.settings.relief = 0;
        options.settings.grass = false;
    }
    const Result<Picture> picture = render_picture(*world, options, progress);
    ESKER_TRY(picture);
    ESKER_TRY(write_picture(*picture, arguments.output));

    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    session.print(concat("Rendered ", arguments.output, ", ", picture->width, " x ", picture->height,
                         " pixels, in ", rounded_text(taken.count(), 2), " s\n",
                         arguments.render.stats ? stats_text(*picture) : ""));
    return {};
}
#else
Status run_render(Session& /*session*/) {
    return bad_input(
        "this esker was built without graphics; install libepoxy-dev, libglm-dev and libtinygltf-dev, "
        "and build it again with -DESKER_GRAPHICS=ON");
}
#endif

}  // namespace esker::cli
