// The options of `esker render`. Only arguments.cpp includes this, since CLI11 is slow to compile.
#pragma once

#include "arguments.hpp"
#include "options.hpp"

namespace esker::cli {

inline void require_within(const std::string& option, double value, double low, double high) {
    if (value < low || value > high)
        throw CLI::ValidationError{option, concat(value, " is not from ", low, " to ", high)};
}

/// `value` is a double, or an optional one.
template <class Number>
void add_bounded(CLI::App& app, const std::string& name, const std::string& unit, Number& value, Range range,
                 const std::string& help) {
    add_numbers(app, name, unit, help, [=, &value](const Numbers& one) {
        require_within(name, one[0], range.low, range.high);
        value = one[0];
    });
}

inline CLI::Option* add_place(CLI::App& app, const std::string& name, std::optional<Place>& place,
                              const std::string& help) {
    const auto parse = [name, &place](const std::string& text) {
        const Numbers numbers = numbers_in(name, text, "X,Y,Z");
        for (const double number : numbers) require_within(name, number, -1e14, 1e14);
        constexpr char gaps[] = ",; \t";
        const std::size_t y =
            text.find_first_not_of(gaps, text.find_first_of(gaps, text.find_first_not_of(gaps)));
        place = {{numbers[0], numbers[1], numbers[2]}, text[y] == '+'};
    };
    return app.add_option_function<std::string>(name, parse, help)->type_name("X,Y,Z");
}

inline void add_size(CLI::App& app, int& width, int& height, const std::string& help) {
    const auto parse = [&width, &height](const std::string& text) {
        constexpr int most = 8192;
        std::string pair = lower_case(text);
        std::replace(pair.begin(), pair.end(), 'x', ',');
        const std::optional<Numbers> sides = parse_numbers(pair, 2);
        const auto fits = [](double side) { return side >= 1 && side <= most && side == std::floor(side); };
        if (!sides || !std::ranges::all_of(*sides, fits)) {
            throw CLI::ValidationError{
                "--size",
                concat(in_quotes(text), " is not a size such as 1920x1080, with sides from 1 to ", most)};
        }
        width = static_cast<int>((*sides)[0]);
        height = static_cast<int>((*sides)[1]);
    };
    app.add_option_function<std::string>("--size", parse, help)->type_name("WxH");
}

inline void add_view(CLI::App& app, RenderArguments& render) {
    // Those of DebugView, and then the overlays.
    const std::vector<std::string_view> names = {"none",   "normals", "slope",     "weights",   "flow",
                                                 "biomes", "levels",  "wireframe", "collision", "navmesh"};
    const auto parse = [names, &render](const std::string& text) {
        const std::string name = lower_case(text);
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end())
            throw CLI::ValidationError{"--view", concat(in_quotes(text), " is not ", alternatives(names))};
        if (name == "collision") {
            render.overlay = Overlay::collision;
        } else if (name == "navmesh") {
            render.overlay = Overlay::navmesh;
        } else {
            render.picture.settings.view = static_cast<DebugView>(found - names.begin());
        }
    };
    app.add_option_function<std::string>("--view", parse, concat("A debug view: ", alternatives(names)))
        ->type_name("WORD");
}

inline void add_render_options(CLI::App& app, Arguments& arguments) {
    RenderArguments& render = arguments.render;
    PictureOptions& picture = render.picture;
    RenderSettings& settings = picture.settings;
    app.add_option("-o,--output", arguments.output, "Ends in .png or .jpg")
        ->required()
        ->check([](const std::string& path) {
            const bool known =
                ending(".png")(path).empty() || ending(".jpg")(path).empty() || ending(".jpeg")(path).empty();
            return known ? "" : concat(in_quotes(path), " does not end in .png or .jpg");
        });
    add_size(app, picture.canvas.width, picture.canvas.height, "In pixels; 1280x720 by default");
    CLI::Option* camera = add_place(app, "--camera", render.camera,
                                    "Where the eye is. A Y such as +2 counts from the ground or the sea");
    CLI::Option* look_at =
        add_place(app, "--look-at", render.look_at, "What is in the middle of the picture");
    camera->needs(look_at);
    look_at->needs(camera);
    add_bounded(app, "--fov", "DEGREES", render.field_of_view, {1, 150},
                "From bottom to top; 50 with --camera, else 40");
    add_numbers(app, "--sun", "AZIMUTH,ELEVATION", "Degrees from north toward east, and above the horizon",
                [&settings](const Numbers& angles) {
                    require_within("--sun", angles[0], -360, 360);
                    require_within("--sun", angles[1], -90, 90);
                    settings.sun_azimuth = angles[0];
                    settings.sun_elevation = angles[1];
                });
    add_bounded(app, "--haze", "FACTOR", settings.haze, {0, 100}, "1 by default; 0 for clear air");
    add_bounded(app, "--clouds", "SHARE", settings.clouds, {0, 1}, "How much of the sky they cover");
    add_bounded(app, "--exposure", "FACTOR", settings.exposure, {0.001, 1000}, "1 by default");
    add_bounded(app, "--time", "SECONDS", picture.seconds, {0, 1e9},
                "Moves the wind, the waves and the clouds");
    add_whole(app, "--samples", 1, 256, "Frames to average, for smooth edges; 4 by default",
              [&picture](std::int64_t count) { picture.samples = static_cast<int>(count); });
    add_bounded(app, "--detail", "FACTOR", picture.detail, {0.1, 6},
                "How far fine ground and objects reach; 1 by default");
    add_view(app, render);
    app.add_flag("--gles", picture.canvas.gles, "Draw with OpenGL ES 3.0, as WebGL2 does");
    app.add_flag("--software", picture.canvas.software, "Draw on the processor, even if there is a GPU");
    app.add_flag("--stats", render.stats, "Print the camera, the device, triangles and draw calls");
}

}  // namespace esker::cli
