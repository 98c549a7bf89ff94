#include "recipe/scatter_settings.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

/// Metres. Trees are wider, and bushes and boulders narrower.
constexpr double least_landmark_size = 4;

struct Look {
    std::string_view word;
    Color color;
    double size;
};

/// The first whose word is part of a kind's name applies. Saves hash these defaults, so a new word or look
/// takes a new recipe version.
constexpr Look usual_looks[] = {
    {"rock", {142, 138, 132}, 2},  {"stone", {142, 138, 132}, 1}, {"boulder", {142, 138, 132}, 3},
    {"bush", {88, 112, 58}, 2.5},  {"shrub", {104, 114, 68}, 2},  {"cactus", {84, 122, 76}, 1.5},
    {"reed", {136, 140, 76}, 1.5}, {"grass", {116, 142, 70}, 1},  {"pine", {48, 84, 54}, 5.5},
    {"spruce", {42, 74, 54}, 5},   {"birch", {106, 138, 62}, 6},  {"palm", {80, 128, 56}, 6},
    {"oak", {68, 104, 46}, 9},     {"stump", {92, 76, 60}, 1.2},  {"willow", {92, 122, 62}, 8},
    {"fir", {42, 74, 54}, 5},      {"", {62, 100, 50}, 6},
};

const Look& look_for(const std::string& kind) {
    const std::string name = lower_case(kind);
    return *std::find_if(std::begin(usual_looks), std::end(usual_looks),
                         [&](const Look& look) { return name.find(look.word) != std::string::npos; });
}

Form trunk_form(ScatterSettings::Trunk& trunk) {
    Form form{"Trunk"};
    form.add("radius", trunk.radius, {1e-3, 1e3}, "m", "At scale 1.");
    form.add("height", trunk.height, {1e-3, 1e3}, "m", "At scale 1.");
    return form;
}

void add_pattern(Form& form, ScatterSettings& rule) {
    form.choice("sampler", rule.sampler, {"poisson", "grid"},
                "Poisson disk is even without order; a jittered grid is quicker and packs tighter.");
    form.add("density", rule.density, {0, 1e6}, "per 100 m²", "Of allowed ground.");
    form.add("min_spacing", rule.min_spacing, {0, 1e6}, "m", "Between objects of its kind.");
    form.add("jitter", rule.jitter, limits::share, "",
             "How far a `grid` strays from straight rows, as far as `min_spacing` allows.");
    form.add("spacing_from_others", rule.spacing_from_others, {0, 1e6}, "m",
             "From objects of other kinds. Of two that are too close, the earlier rule's stays.");
    form.add("others", rule.others, "The kinds that `spacing_from_others` applies to; by default all.");
    form.add("seed_offset", rule.seed_offset, limits::seed_offset, "", "Gives another pattern.");
}

void add_bearing(Form& form, ScatterSettings& rule) {
    form.add("scale", rule.scale, {1e-3, 1e3}, "", "The least and the most.");
    form.add("yaw", rule.yaw, {-360, 360}, "degrees", "The least and the most, turning +z toward +x.");
    form.add("lean", rule.lean, limits::share, "", "0 stands upright, and 1 along the ground's normal.");
    form.table("trunk", rule.trunk, trunk_form, "Makes it solid.");
    form.add("color", rule.color, "In the preview; by default one that suits the kind.");
    form.add("size", rule.size, {0, 1e3}, "m",
             "Its width in the preview at scale 1; by default one that suits the kind. 0 hides it.");
    form.add(
        "landmark", rule.landmark,
        "Whether it is drawn beyond the distance of models; by default if it has a `trunk` or a `size` of "
        "4 m or more.");
    form.add("model", rule.model,
             "The path of a glTF file, for whatever draws it. No effect on the objects.");
    form.fields.back().shapes_world = false;
    form.add("model_height", rule.model_height, {0, 1e3}, "m",
             "What the model is fitted to at scale 1. 0 leaves it as it is.");
    form.fields.back().shapes_world = false;
}

}  // namespace

Form scatter_form(ScatterSettings& rule) {
    Form form{"Scatter"};
    form.add("name", rule.name,
             "Unique; by default `scatter1`, `scatter2` and so on. The pattern and the ids come from it.");
    form.add("kind", rule.kind, "What the game is to show; by default the name. Rules may share one.");
    add_pattern(form, rule);
    add_bearing(form, rule);
    form.included.push_back(habitat_form(rule));
    return form;
}

Status complete_scatter(std::vector<ScatterSettings>& rules, const std::vector<LayerSettings>& layers) {
    std::vector<std::string_view> kinds;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        ScatterSettings& rule = rules[i];
        if (rule.name.empty()) rule.name = concat("scatter", i + 1);
        if (rule.kind.empty()) rule.kind = rule.name;
        kinds.emplace_back(rule.kind);
        const Look& look = look_for(rule.kind);
        rule.color = rule.color.value_or(look.color);
        rule.size = rule.size.value_or(look.size);
        rule.landmark = rule.landmark.value_or(rule.trunk || *rule.size >= least_landmark_size);
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (rules[earlier].name != rule.name) continue;
            return bad_input("scatter rules ", earlier + 1, " and ", i + 1, " are both named ",
                             in_quotes(rule.name), "; give them two names and one kind");
        }
    }
    for (const ScatterSettings& rule : rules) {
        Status known = check_layers(rule, layers);
        if (known) known = check_known("kind", rule.others, kinds);
        if (!known) return at_place(concat("scatter ", in_quotes(rule.name)), known.error());
    }
    return {};
}

}  // namespace esker
