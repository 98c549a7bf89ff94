// A recipe as plain data.
#pragma once

#include <memory>

#include "esker/recipe.hpp"
#include "recipe/biome_settings.hpp"
#include "recipe/detail_settings.hpp"

namespace esker {

inline constexpr int newest_recipe_version = 1;
inline constexpr int max_steps = 256;

struct WorldSettings {
    std::int64_t seed = 1337;
    std::optional<double> spacing;
    std::optional<double> paint_spacing;
    std::optional<Point> size;
    Point origin;
    Shape outline;
    std::optional<Range> height_range;
    std::optional<double> sea_level;
    std::optional<double> bedrock_depth;
    North north = North::negative_z;
    int chunk_cells = 128;
};

/// How a step's result meets the ground so far.
enum class Blend { add, multiply, min, max, replace };

/// The settings of one kind of height step. Each kind lives with its code, in the generator.
class StepSettings {
public:
    virtual ~StepSettings() = default;
    virtual Form form() = 0;
    /// The name of the layer that the step paints, if any. A recipe that lacks the layer gets it.
    virtual std::string painted_layer() const { return {}; }
};

struct StepKind {
    std::string_view name;
    std::shared_ptr<StepSettings> (*make)();
    Blend blend;  ///< The default.
    std::string_view help;
};

struct StepEntry {
    const StepKind* kind = nullptr;
    std::shared_ptr<StepSettings> settings;
    Blend blend = Blend::add;
    MaskSettings mask;
    int line = 0;
};

struct Recipe::Data {
    std::string path;
    int version = 1;  ///< Of a recipe that states none, in every release.
    WorldSettings world;
    std::vector<StepEntry> steps;
    std::vector<BiomeSettings> biomes;
    std::vector<LayerSettings> layers;
    std::vector<ScatterSettings> scatter;
    std::vector<DetailSettings> detail;
    std::string text;  ///< As it was parsed. `with_seed` changes `world.seed` alone, so a save keeps both.

    /// A path written in the recipe, joined to the recipe's folder.
    std::string resolve(std::string written) const;
};

Form recipe_form(Recipe::Data& recipe);
/// The keys that every step has.
Form step_form(StepEntry& step);

/// A step without a `step` key is of the first kind.
Result<Recipe::Data> read_recipe(std::string_view text, const std::string& path,
                                 std::span<const StepKind> kinds);

/// The tables of the recipe reference, in Markdown.
std::string describe_recipes(std::span<const StepKind> kinds);

}  // namespace esker
