// Which built-in model a kind gets.
#include "base/text.hpp"
#include "models/species.hpp"
#include "models/species_look.hpp"

namespace esker::models {
namespace {

struct Species {
    std::string_view word;
    Model (*make)(const glm::vec3& color);
    Color color;  ///< This and the size are for kinds without a rule.
    double size;
};

/// The first whose word is part of a kind's name applies.
constexpr Species all_species[] = {
    {"stump", stump, {92, 76, 60}, 1.2},    {"rock", boulder, {142, 138, 132}, 2},
    {"stone", boulder, {142, 138, 132}, 1}, {"boulder", boulder, {142, 138, 132}, 3},
    {"bush", bush, {88, 112, 58}, 2.5},     {"shrub", bush, {104, 114, 68}, 2},
    {"cact", cactus, {84, 122, 76}, 1.5},   {"reed", reeds, {136, 140, 76}, 1.5},
    {"grass", tussock, {116, 142, 70}, 1},  {"pine", pine, {48, 84, 54}, 5.5},
    {"spruce", spruce, {42, 74, 54}, 5},    {"birch", birch, {106, 138, 62}, 6},
    {"palm", palm, {80, 128, 56}, 6},       {"oak", oak, {68, 104, 46}, 9},
    {"willow", willow, {96, 128, 62}, 8},   {"fir", spruce, {42, 74, 54}, 5},
    {"conifer", spruce, {42, 74, 54}, 5},   {"tree", oak, {62, 100, 50}, 6},
};

/// An unknown kind is a tree if it makes landmarks, or else a bush if it is green, or else a rock.
std::string_view fallback_word(const ScatterRule* rule) {
    if (!rule || rule->landmark) return "tree";
    return rule->color.g > rule->color.r && rule->color.g > rule->color.b ? "bush" : "rock";
}

const Species* species_in(std::string_view name) {
    for (const Species& species : all_species) {
        if (name.find(species.word) != name.npos) return &species;
    }
    return nullptr;
}

const Species* species_of(std::string_view kind, const ScatterRule* rule) {
    const Species* named = species_in(lower_case(kind));
    return named ? named : species_in(fallback_word(rule));
}

}  // namespace

SpeciesLook look_of_species(std::string_view kind) {
    const Species* species = species_of(kind, nullptr);
    return {species->color, species->size};
}

Model built_in_model(std::string_view kind, const ScatterRule* rule) {
    const Species* species = species_of(kind, rule);
    const Color color = rule ? rule->color : species->color;
    const auto size = static_cast<float>(rule && rule->size > 0 ? rule->size : species->size);

    Model model = species->make(decoded({color.r, color.g, color.b, 255}));
    for (ModelVertex& vertex : model.vertices) vertex.position *= size;
    model.sway *= size;
    model.variety = 1;
    model.unify_images();
    return model;
}

}  // namespace esker::models
