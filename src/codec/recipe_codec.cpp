#include "codec/recipe_codec.hpp"

#include "base/pyramid.hpp"
#include "recipe/value.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr int block_samples = 1 << 18;

/// Only what differs from the defaults, so that new settings leave old saves readable.
std::string settings_text(const ImportSettings& settings) {
    const auto& [range, spacing, width, nodata, byte_order, encoding, voids, flip, smooth, mask, supersample,
                 up, nodes, pad] = settings;
    std::string text;
    if (range) text += concat("range=", range->low, ",", range->high, ";");
    if (spacing) text += concat("spacing=", *spacing, ";");
    if (width) text += concat("width=", *width, ";");
    if (nodata) text += concat("nodata=", *nodata, ";");
    const auto add_choice = [&](std::string_view name, auto choice) {
        if (choice != decltype(choice){}) text += concat(name, "=", static_cast<int>(choice), ";");
    };
    add_choice("byte_order", byte_order);
    add_choice("encoding", encoding);
    add_choice("voids", voids);
    add_choice("flip", flip);
    add_choice("smooth", smooth);
    add_choice("mask", mask);
    if (supersample != ImportSettings{}.supersample) text += concat("supersample=", supersample, ";");
    add_choice("up", up);
    for (const std::string& node : nodes) text += concat("node=", node.size(), ":", node, ";");
    add_choice("pad", pad);
    return text;
}

/// The protocol and the databases take text for UTF-8, and a recipe may have been saved as anything. One that
/// would grow too long to be read again stays as it is.
std::string text_to_keep(const std::string& written) {
    const Result<std::string> plain = plain_text(written);
    return plain && plain->size() <= max_recipe_bytes ? *plain : written;
}

int rows_in_block(const Grid::Shape& shape) {
    return std::max(1, block_samples / shape.columns);
}

/// Whole rows: their heights, and then any voids.
Area block_area(const Grid::Shape& shape, int number) {
    const int first_row = number * rows_in_block(shape);
    return {0, first_row, shape.columns, std::min(rows_in_block(shape), shape.rows - first_row)};
}

}  // namespace

RecipeRow recipe_row_of(const World& world) {
    RecipeRow row{text_to_keep(world.recipe().data().text), world.info().seed, world.info().recipe_hash};
    for (const auto& [path, settings, grid] : world.state().generator->grids)
        row.grids.push_back({path, settings_text(settings), grid.shape(), grid.hash()});
    return row;
}

std::optional<Grid> grid_with_hash(const World& world, std::uint64_t hash) {
    for (const auto& loaded : world.state().generator->grids) {
        if (loaded.grid.hash() == hash) return loaded.grid;
    }
    return std::nullopt;
}

int grid_block_count(const Grid::Shape& shape) {
    if (std::min(shape.columns, shape.rows) < 1 || std::max(shape.columns, shape.rows) > Grid::max_side ||
        std::int64_t{shape.columns} * shape.rows > Grid::max_samples) {
        return 0;
    }
    return (shape.rows - 1) / rows_in_block(shape) + 1;
}

Result<Bytes> encode_grid_block(const Grid& grid, int number) {
    using Content = Grid::Pyramid::Content;
    if (number < 0 || number >= grid_block_count(grid.shape()))
        return bad_input("the grid has no block ", number);
    const Area area = block_area(grid.shape(), number);
    std::vector<float> block;
    for (const Content content : {Content::heights, Content::voids}) {
        if (content == Content::voids && !grid.shape().has_voids) break;
        const Result<Plane> plane = grid.pyramid().read(content, 0, area);
        ESKER_TRY(plane);
        block.insert(block.end(), plane->data(), plane->data() + area.count());
    }
    return encode_floats(block);
}

Result<Grid> assemble_grid(const GridRow& row, const std::function<Result<Bytes>(int number)>& block,
                           std::unique_ptr<GridStore> store, const Progress& progress) {
    const Grid::Shape& shape = row.shape;
    Area area;
    std::vector<float> values;
    int number = 0;
    const auto fill_row = [&](int z, std::span<float> heights, std::span<float> voids) -> Status {
        if (z == area.end_z()) {
            ESKER_TRY(report(progress, static_cast<double>(z) / shape.rows));
            area = block_area(shape, number);
            values.resize(static_cast<std::size_t>(area.count()) * (shape.has_voids ? 2 : 1));
            const Result<Bytes> bytes = block(number);
            ESKER_TRY(bytes);
            const Status decoded = decode_floats(*bytes, values);
            if (!decoded) return at_place(concat("block ", number, " is damaged"), decoded.error());
            ++number;
        }
        const float* first = values.data() + (z - area.z) * area.columns;
        std::copy_n(first, heights.size(), heights.begin());
        if (shape.has_voids) std::copy_n(first + area.count(), voids.size(), voids.begin());
        return {};
    };
    Result<Grid> grid = Grid::from_rows(shape, fill_row, std::move(store));
    if (grid && grid->hash() != row.hash) return bad_input("it is damaged: its hash does not match");
    return grid;
}

Result<World> unedited_world(const RecipeRow& row, const std::vector<Grid>& grids, const std::string& name,
                             const Host& host) {
    const Result<Recipe> recipe = Recipe::parse(row.text, name);
    // It was read once, or there would be no world.
    if (!recipe) return at_place("its recipe takes a newer Esker, or is damaged", recipe.error());
    Host supplying = host;
    supplying.load_grid = [&](const std::string& path, const ImportSettings& settings) -> Result<Grid> {
        for (std::size_t i = 0; i < grids.size(); ++i) {
            const GridRow& grid = row.grids[i];
            if (recipe->data().resolve(grid.path) == path && grid.settings == settings_text(settings))
                return grids[i];
        }
        return bad_input("the save lacks the grid ", in_quotes(path));
    };
    Result<World> world = World::create(recipe->with_seed(row.seed), supplying);
    ESKER_TRY(world);
    world->state().host.load_grid = host.load_grid;  // The one above ends with this call.
    if (world->info().recipe_hash != row.hash) {
        return bad_input("its recipe has the hash ", hex_text(world->info().recipe_hash),
                         ", but its edits were made on ", hex_text(row.hash),
                         "; the recipe was changed or damaged");
    }
    return world;
}

}  // namespace esker
