// `terrain.create`, which writes a recipe so that the terrain can be saved like any other.
#include <algorithm>
#include <limits>

#include "formats/file.hpp"
#include "lua/call.hpp"
#include "lua/recipe_text.hpp"
#include "lua/relabel.hpp"
#include "recipe/recipe_data.hpp"

namespace esker::scripting {
namespace {

struct Square {
    double size = 0;
    int resolution = 0;
    Position middle;  ///< Its y is the lowest ground.
    double height = 0;
    std::int64_t seed = 0;

    double spacing() const { return size / (resolution - 1); }
};

std::string toml_pair(double first, double second) {
    return concat("[", toml_real(first), ", ", toml_real(second), "]");
}

std::string world_table(const Square& square) {
    return concat(
        created_mark, "version = 1\n\n[world]\nseed = ", square.seed,
        "\nspacing = ", toml_real(square.spacing()), "\nsize = ", toml_pair(square.size, square.size),
        "\norigin = ", toml_pair(square.middle.x, square.middle.z), "\nheight_range = ",
        toml_pair(square.middle.y, square.middle.y + (square.height > 0 ? square.height : 1)), "\n");
}

std::string constant_table(double value, const char* blend) {
    return concat("\n[[height]]\nstep = \"constant\"\nblend = \"", blend, "\"\nvalue = ", toml_real(value),
                  "\n");
}

/// The offset makes the hills move with the terrain.
std::string noise_table(const Square& square, const Value& options) {
    const double feature = options["feature"].number(1e-3, 1e9, square.size / 4);
    const std::int64_t octaves = options["octaves"].whole(1, 24, 5);
    const double roughness = options["roughness"].number(0, 1, 0.5);
    return concat("\n[[height]]\nstep = \"noise\"\namplitude = 1\nfractal = \"",
                  options["ridged"].flag() ? "ridged" : "fbm", "\"\nfrequency = ", toml_real(1 / feature),
                  "\noctaves = ", octaves, "\ngain = ", toml_real(roughness),
                  "\noffset = ", toml_pair(0 - square.middle.x, 0 - square.middle.z), "\n");
}

Area samples_of(const World& world) {
    return world.info().bounds.value_or(Area{});
}

Range measure(const World& world) {
    constexpr std::int64_t strip = 256;
    const Area all = samples_of(world);
    Range range{farthest, -farthest};
    for (std::int64_t z = all.z; z < all.end_z(); z += strip) {
        const Patch patch = granted(world.read({all.x, z, all.columns, std::min(strip, all.end_z() - z)}));
        const auto [low, high] = std::minmax_element(patch.heights.begin(), patch.heights.end());
        range = {std::min<double>(range.low, *low), std::max<double>(range.high, *high)};
    }
    return range;
}

/// Stretches the picture from corner to corner. `samples` are the terrain's.
std::string picture_table(const Square& square, const std::string& name, const Grid& picture,
                          const Area& samples) {
    // The file step puts a pixel on its centre if the pixels are the samples, and else goes by the edges.
    const auto centre = [&](std::int64_t first, int pixels) {
        const int half = pixels / 2;
        const double cells = pixels == square.resolution ? half : (square.resolution - 1) / 2.0;
        return (static_cast<double>(first) + cells) * square.spacing();
    };
    return concat(
        "\n[[height]]\nstep = \"file\"\npath = ", toml_string(name),
        "\nencoding = \"grey\"\nrange = [0, 1]\nresample = \"linear\"\nsize = ",
        toml_pair(square.size, square.size), "\ncentre = ",
        toml_pair(centre(samples.x, picture.shape().columns), centre(samples.z, picture.shape().rows)),
        "\nscale = ", toml_real(square.height), "\n");
}

std::string layer_tables(const Value& options) {
    std::vector<std::string> names{"grass", "rock", "dirt", "snow"};
    std::vector<std::optional<Color>> colors(names.size());
    if (const Value list = options["layers"]) {
        names.clear();
        colors.clear();
        list.each(max_layers, [&](const Value& layer) {
            const bool bare = layer.is(LUA_TSTRING);
            names.push_back(bare ? layer.text() : layer.with_keys({"name", "color"}).field("name", 1).text());
            colors.emplace_back();
            if (!bare && layer.field("color", 2)) colors.back() = layer.field("color", 2).color();
        });
        if (names.empty()) refuse(list.name(), " is empty, but a terrain needs a layer");
        check_layer_names(names);
    }
    const bool rock = options["rock"].flag(true);
    const double rock_slope = options["rockSlope"].number(0, 90, 38);
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        text += concat("\n[[layer]]\nname = ", toml_string(names[i]), "\n");
        if (const std::optional<Color>& color = colors[i])
            text += concat("color = \"", color_text(*color), "\"\n");
        if (i == 1 && rock)
            text += concat("slope = ", toml_pair(rock_slope, 90), "\nslope_edge = 2\nover_paint = true\n");
    }
    return text;
}

int create(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"size", "resolution", "pos", "height", "seed", "feature", "octaves", "roughness",
                        "ridged", "flat", "image", "layers", "rock", "rockSlope"});
    call.check_may_replace();
    const int most = call.state.game.most_resolution;
    using Seeds = std::numeric_limits<std::int64_t>;
    const Square square{
        .size = options["size"].number(0.01, 1e8, 256),
        .resolution = static_cast<int>(options["resolution"].whole(2, most, std::clamp(most, 2, 257))),
        .middle = options["pos"] ? options["pos"].position() : Position{},
        .height = options["height"].number(0, highest, 20),
        .seed = options["seed"].whole(Seeds::min(), Seeds::max(), 1)};
    const std::string noise = noise_table(square, options);
    const std::string layers = layer_tables(options);
    const bool flat = options["flat"].flag();
    if (flat && options["image"]) refuse("a terrain cannot be both flat and from an image");
    call.charge(10.0 * square.resolution * square.resolution);

    Host host = call.state.game.host;
    const auto world_from = [&host](const std::string& text) {
        return granted(World::create(granted(Recipe::parse(text, "terrain.create")), host));
    };
    std::string text = world_table(square);
    if (const Value image = options["image"]) {
        const std::string path = path_text(call.existing_file(image.text()));
        Grid picture =
            granted(host.load_grid(path, {.range = Range{0, 1}, .encoding = ImportSettings::Encoding::grey}));
        host.load_grid = [picture](const std::string&, const ImportSettings&) { return Grid{picture}; };
        text += picture_table(square, image.text(), picture, samples_of(world_from(text)));
    } else if (!flat) {
        text += noise;
        const Range range = measure(world_from(text));
        const double relief = range.high - range.low;
        text += constant_table(0 - range.low, "add");
        text += constant_table(relief > 0 ? square.height / relief : 0, "multiply");
    }
    text += constant_table(square.middle.y, "add") + layers;
    call.state.replace_terrain(std::make_shared<Terrain>(world_from(text), call.script.name));
    return call.results(true);
}

}  // namespace

void check_layer_names(const std::vector<std::string>& names) {
    for (auto name = names.begin(); name != names.end(); ++name) {
        if (name->empty()) refuse("a layer's name is empty");
        const Result<Recipe> written = Recipe::parse("[[layer]]\nname = " + toml_string(*name));
        if (!written || written->data().layers[0].name != *name)
            refuse("the layer's name ", in_quotes(*name), " must be UTF-8 without control characters");
        if (std::find(names.begin(), name, *name) != name) refuse("two layers are named ", in_quotes(*name));
    }
}

Functions creation_functions() {
    static constexpr Function all[] = {{"create", create}};
    return all;
}

}  // namespace esker::scripting
