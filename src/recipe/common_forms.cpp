#include "recipe/common_forms.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

constexpr Range frequency_limits{1e-9, 1e3};
constexpr Range octave_limits{1, max_octaves};
constexpr Range lacunarity_limits{0.1, 16};
constexpr Range gain_limits{-2, 2};

Form warp_form(Warp& warp) {
    Form form{"Warp"};
    form.choice("type", warp.type, {"opensimplex2", "opensimplex2_reduced", "basic_grid"},
                "The noise that pushes.");
    form.add("amplitude", warp.amplitude, limits::height, "m", "How far it pushes.");
    form.add("frequency", warp.frequency, frequency_limits, "per m", "Of the first octave.");
    form.choice("fractal", warp.fractal, {"none", "progressive", "independent"},
                "Whether each octave is taken where the last one pushed to, or at the start.");
    form.add("octaves", warp.octaves, octave_limits, "", "How many pushes are summed.");
    form.add("lacunarity", warp.lacunarity, lacunarity_limits, "",
             "Each octave's frequency over the last one's.");
    form.add("gain", warp.gain, gain_limits, "", "Each octave's strength over the last one's.");
    form.add("seed_offset", warp.seed_offset, limits::seed_offset, "", "Added to the seed of the noise.");
    return form;
}

Form circle_form(Shape::Circle& circle) {
    Form form{"Circle"};
    form.add("centre", circle.centre, limits::position, "m", "[x, z].");
    form.add("radius", circle.radius, limits::length, "m", "From the centre to the outline.");
    return form;
}

Form rectangle_form(Shape::Rectangle& rectangle) {
    Form form{"Rectangle"};
    form.add("centre", rectangle.centre, limits::position, "m", "[x, z].");
    form.size("size", rectangle.size, "Along x and z, before it is turned.");
    form.add("angle", rectangle.angle, {-360, 360}, "degrees", "Turns +x toward +z.");
    return form;
}

Form noise_band_form(MaskSettings::NoiseBand& band) {
    Form form{"Noise mask"};
    form.add("range", band.range, limits::open, "", "The noise values that pass. Noise runs from -1 to 1.");
    form.add("edge", band.edge, {0, 10}, "", "The soft edge outside the range.");
    form.included.push_back(noise_form(band.noise));
    return form;
}

Form image_form(MaskSettings::Image& image) {
    Form form{"Image mask"};
    form.add("path", image.path,
             "A grey picture, north up: white passes; black, and all outside it, does not.");
    form.add("centre", image.centre, limits::position, "m", "By default the middle of the world.");
    form.size("size", image.size,
              "By default all of a finite world, or a sample to a pixel in an endless one.");
    form.checks.emplace_back([&image]() -> Status {
        if (image.path.empty()) return bad_input("an image mask needs a path");
        return {};
    });
    return form;
}

struct BandKeys {
    std::string_view name;
    std::string_view edge_name;
    std::string_view unit;
    std::optional<double> edge;
    std::string_view help;
    std::string_view edge_help = "Its soft edge.";
};

/// In the order of Quantity.
constexpr BandKeys band_keys[quantity_count] = {
    {"height",
     "height_edge",
     "m",
     {},
     "A band of heights.",
     "Its soft edge; by default 3% of the height range."},
    {"relative_height", "relative_height_edge", "", 0.03,
     "A band from 0 to 1 over the height range, clamped to it."},
    {"slope", "slope_edge", "degrees", 5, "A band of slopes."},
    {"curvature", "curvature_edge", "per m", 0.01,
     "A band of curvature: positive on ridges, negative in hollows."},
    {"flow", "flow_edge", "", 0.08, "A band of erosion's flow, from 0 on a ridge to 1 in a great river."},
    {"sediment", "sediment_edge", "m", 0.5, "A band of the depth of what erosion laid down."},
    {"wear", "wear_edge", "m", 1, "A band of the depth that erosion took away."},
    {"dug_depth", "dug_depth_edge", "m", 0.2,
     "A band of how far edits have lowered the ground; negative where they raised it."},
};

}  // namespace

Form noise_form(Noise& noise) {
    Form form{"Noise"};
    form.choice("type", noise.type,
                {"opensimplex2", "opensimplex2s", "perlin", "value", "value_cubic", "cellular"},
                "As in FastNoise Lite.");
    form.choice("fractal", noise.fractal, {"none", "fbm", "ridged", "ping_pong"}, "How octaves are summed.");
    form.add("frequency", noise.frequency, frequency_limits, "per m",
             "Of the first octave: the largest features are about 1 / frequency wide.");
    form.add("octaves", noise.octaves, octave_limits, "", "More add finer detail.");
    form.add("lacunarity", noise.lacunarity, lacunarity_limits, "",
             "Each octave's frequency over the last one's.");
    form.add("gain", noise.gain, gain_limits, "", "Each octave's strength over the last one's.");
    form.add("weighted_strength", noise.weighted_strength, limits::share, "",
             "Weakens detail where the earlier octaves are low, which smooths valleys.");
    form.add("ping_pong_strength", noise.ping_pong_strength, {0, 10}, "", "How often `ping_pong` folds.");
    form.choice("cellular_distance", noise.cellular_distance,
                {"euclidean", "euclidean_sq", "manhattan", "hybrid"}, "How `cellular` measures.");
    form.choice("cellular_return", noise.cellular_return,
                {"cell_value", "distance", "distance2", "distance2_add", "distance2_sub", "distance2_mul",
                 "distance2_div"},
                "What `cellular` gives.");
    form.add("cellular_jitter", noise.cellular_jitter, {0, 2}, "",
             "How far a cell's point strays from its middle.");
    form.add("offset", noise.offset, limits::position, "m", "Added to [x, z], before the warp.");
    form.add("seed_offset", noise.seed_offset, limits::seed_offset, "", "Added to the world's seed.");
    form.table("warp", noise.warp, warp_form, "Bends the noise.");
    return form;
}

Form shape_form(Shape& shape) {
    Form form{"Shape"};
    form.table("circle", shape.circle, circle_form, "A disc.");
    form.table("rectangle", shape.rectangle, rectangle_form, "A rectangle, which may be turned.");
    form.add("polygon", shape.polygon, limits::position, "m", "3 to 4096 corners, each [x, z].");
    form.checks.emplace_back([&shape]() -> Status {
        if ((shape.circle ? 1 : 0) + (shape.rectangle ? 1 : 0) + (shape.polygon.empty() ? 0 : 1) > 1) {
            return bad_input("give only one of circle, rectangle and polygon");
        }
        if (!shape.polygon.empty() && shape.polygon.size() < 3)
            return bad_input("a polygon needs at least 3 corners");
        return {};
    });
    return form;
}

MaskSettings::MaskSettings() {
    for (int i = 0; i < quantity_count; ++i) bands[i].edge = band_keys[i].edge;
}

bool MaskSettings::empty() const {
    const bool no_bands = std::none_of(bands.begin(), bands.end(), [](const Band& one) { return one.range; });
    return no_bands && biomes.empty() && !noise && !image && shape.empty() && !invert;
}

Form mask_form(MaskSettings& mask) {
    Form form{"Mask"};
    for (int i = 0; i < quantity_count; ++i) {
        const BandKeys& keys = band_keys[i];
        form.add(keys.name, mask.bands[i].range, limits::open, keys.unit, keys.help);
        form.add(keys.edge_name, mask.bands[i].edge, {0, 1e6}, keys.unit, keys.edge_help);
    }
    form.add("biome", mask.biomes, "A biome's name, or a list of them.");
    form.table("noise", mask.noise, noise_band_form, "Patches.");
    form.table("image", mask.image, image_form, "A painted mask. A path alone will do.");
    form.add("edge", mask.edge, limits::distance, "m", "The soft edge outside the shape.");
    form.add("invert", mask.invert, "Turns the whole mask inside out.");
    form.included.push_back(shape_form(mask.shape));
    form.checks.emplace_back([&mask]() -> Status {
        for (const auto& [quantity, most] :
             {std::pair{Quantity::relative_height, 1}, {Quantity::slope, 90}, {Quantity::flow, 1}}) {
            const std::optional<Range>& range = mask.band(quantity).range;
            if (!range || (range->low <= most && range->high >= 0)) continue;
            return bad_input(band_keys[static_cast<int>(quantity)].name, " runs from 0 to ", most,
                             ", so nothing lies from ", range->low, " to ", range->high);
        }
        return {};
    });
    return form;
}

}  // namespace esker
