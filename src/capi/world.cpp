// Making a world in memory, and describing it.
#include "capi/world.hpp"

#include <cmath>

#include "capi/host.hpp"

using namespace esker;
using namespace esker::capi;

namespace {

/// A void still needs a height, which shapes the normals at its rim: that of the ground before it in its row,
/// or else above it.
Result<Grid> grid_with_voids(const float* heights, int columns, int rows, double spacing) {
    if (columns < 2 || rows < 2 || columns > Grid::max_side || rows > Grid::max_side)
        refuse("there are ", columns, " x ", rows, " heights, but a side takes from 2 to ", Grid::max_side);
    check_count(heights, static_cast<std::uint64_t>(columns) * rows, sizeof(float), "heights");
    const float* end = heights + static_cast<std::size_t>(columns) * rows;
    const auto is_void = [](float height) { return std::isnan(height); };
    const float* first_ground = std::find_if_not(heights, end, is_void);
    if (first_ground == end) refuse("every height is NaN");

    std::vector<float> above(columns, *first_ground);
    const Grid::Shape shape{columns, rows, spacing, std::any_of(heights, end, is_void)};
    return Grid::from_rows(shape, [&](int row, std::span<float> filled, std::span<float> voids) {
        const float* given = heights + static_cast<std::size_t>(columns) * row;
        for (int x = 0; x < columns; ++x) {
            if (!is_void(given[x])) {
                above[x] = given[x];
            } else if (x > 0 && !is_void(given[x - 1])) {
                above[x] = given[x - 1];
            } else if (x + 1 < columns && !is_void(given[x + 1])) {
                above[x] = given[x + 1];
            }
            filled[x] = above[x];
            if (!voids.empty()) voids[x] = is_void(given[x]) ? 1 : 0;
        }
        return Status{};
    });
}

template <class T>
const T& entry_of(const std::vector<T>& list, int index) {
    check_choice(index, std::ssize(list), "index");
    return list[index];
}

const char* name_in(const World& world, int list, int index) {
    check_choice(list, ESKER_DETAIL_KIND_NAME + 1, "list");
    if (list == ESKER_BIOME_NAME) return entry_of(world.info().biomes, index).c_str();
    if (list == ESKER_DETAIL_KIND_NAME) return entry_of(world.info().detail, index).name.c_str();
    const std::string_view name = world.kind_name(index);  // Of a whole string, so it ends in a zero.
    if (name.empty()) refuse("there is no kind of object with the index ", index);
    return name.data();
}

}  // namespace

EskerStatus esker_world_create(const char* recipe, const EskerWorldOptions* options, EskerWorld** world) {
    return shielded([&] {
        EskerWorld*& made = cleared(world, "world");
        const EskerWorldOptions given = read_options(options);
        if (recipe == nullptr) refuse("recipe, which may come from an unknown preset, is NULL");
        const Recipe parsed = granted(Recipe::parse(recipe, given.path != nullptr ? given.path : "recipe"));
        made = new EskerWorld{granted(World::create(parsed, host_from(given)))};
    });
}

EskerStatus esker_world_from_heights(const float* heights, int32_t columns, int32_t rows, double spacing,
                                     const EskerWorldOptions* options, EskerWorld** world) {
    return shielded([&] {
        EskerWorld*& made = cleared(world, "world");
        const EskerWorldOptions given = read_options(options);
        const Grid grid = granted(grid_with_voids(heights, columns, rows, spacing));
        made = new EskerWorld{granted(World::create(grid, host_from(given)))};
    });
}

void esker_world_destroy(EskerWorld* world) {
    destroy(world);
}

EskerStatus esker_world_info(const EskerWorld* world, EskerWorldInfo* info) {
    return shielded([&] {
        const World& asked = opened(world).world;
        const WorldInfo& known = asked.info();
        SizedOutput{info, "info"}.write({.chunk_cells = known.chunk_cells,
                                         .seed = known.seed,
                                         .spacing = known.spacing,
                                         .paint_spacing = known.paint_spacing,
                                         .lowest = known.height_range.low,
                                         .highest = known.height_range.high,
                                         .sea_level = known.sea_level.value_or(NAN),
                                         .bounds = to_c(known.bounds.value_or(Area{})),
                                         .north_is_positive_z = known.north == North::positive_z,
                                         .layers = static_cast<int32_t>(known.layers.size()),
                                         .biomes = static_cast<int32_t>(known.biomes.size()),
                                         .object_kinds = static_cast<int32_t>(known.object_kinds.size()),
                                         .detail_kinds = static_cast<int32_t>(known.detail.size()),
                                         .recipe_hash = known.recipe_hash,
                                         .revision = asked.revision(),
                                         .edits_hash = asked.edits_hash(),
                                         .memory_in_use = asked.memory_in_use()});
    });
}

EskerStatus esker_world_layer(const EskerWorld* world, int32_t index, EskerLayer* layer) {
    return shielded([&] {
        const Layer& known = entry_of(opened(world).world.info().layers, index);
        SizedOutput{layer, "layer"}.write({.color = {known.color.r, known.color.g, known.color.b, 255},
                                           .friction = known.material.friction,
                                           .bounce = known.material.bounce,
                                           .name = known.name.c_str(),
                                           .material = known.material.name.c_str()});
    });
}

EskerStatus esker_world_name(const EskerWorld* world, int32_t list, int32_t index, const char** name) {
    return shielded([&] {
        const char*& found = cleared(name, "name");
        found = name_in(opened(world).world, list, index);
    });
}

EskerStatus esker_world_hash(const EskerWorld* world, const EskerArea* area, uint64_t* hash) {
    return shielded([&] {
        uint64_t& answer = cleared(hash, "hash");
        answer = granted(opened(world).world.hash(from_c(required(area, "area"))));
    });
}
