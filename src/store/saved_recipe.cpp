#include "store/saved_recipe.hpp"

#include <set>

#include "base/pyramid.hpp"
#include "formats/import/sheet.hpp"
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

/// Whole rows: their heights, and then any voids.
Area block_area(const Grid::Shape& shape, int first_row) {
    const int rows = std::max(1, block_samples / shape.columns);
    return {0, first_row, shape.columns, std::min(rows, shape.rows - first_row)};
}

Status write_grid(const Grid& grid, Transaction& transaction) {
    using Content = Grid::Pyramid::Content;
    std::vector<float> block;
    for (int row = 0, number = 0; row < grid.shape().rows; ++number) {
        const Area area = block_area(grid.shape(), row);
        block.clear();
        for (const Content content : {Content::heights, Content::voids}) {
            if (content == Content::voids && !grid.shape().has_voids) break;
            const Result<Plane> plane = grid.pyramid().read(content, 0, area);
            ESKER_TRY(plane);
            block.insert(block.end(), plane->data(), plane->data() + area.count());
        }
        ESKER_TRY(transaction.put_grid_block(grid.hash(), number, encode_floats(block)));
        row = static_cast<int>(area.end_z());
    }
    return {};
}

Result<Grid> assemble_grid(Store& store, const GridRow& row, const Host& host, const Progress& progress) {
    const Grid::Shape& shape = row.shape;
    const std::size_t contents = shape.has_voids ? 2 : 1;
    // Padded to whole tiles, with a third more for the coarser levels.
    const std::uint64_t floats =
        (shape.columns + std::uint64_t{63}) * (shape.rows + std::uint64_t{63}) * 4 / 3 * contents;
    Result<std::unique_ptr<GridStore>> disk = store_on_disk_if_large(floats, host);
    ESKER_TRY(disk);

    Area area;
    std::vector<float> block;
    int number = 0;
    const auto fill_row = [&](int z, std::span<float> heights, std::span<float> voids) -> Status {
        if (z == area.end_z()) {
            ESKER_TRY(report(progress, static_cast<double>(z) / shape.rows));
            area = block_area(shape, z);
            block.resize(static_cast<std::size_t>(area.count()) * contents);
            const Result<std::optional<Bytes>> bytes = store.grid_block(row.hash, number);
            ESKER_TRY(bytes);
            const Status decoded = *bytes ? decode_floats(**bytes, block) : bad_input("it is missing");
            if (!decoded) return at_place(concat("block ", number, " is damaged"), decoded.error());
            ++number;
        }
        const float* first = block.data() + (z - area.z) * area.columns;
        std::copy_n(first, heights.size(), heights.begin());
        if (shape.has_voids) std::copy_n(first + area.count(), voids.size(), voids.begin());
        return {};
    };
    Result<Grid> grid = Grid::from_rows(shape, fill_row, *std::move(disk));
    if (grid && grid->hash() != row.hash) return bad_input("it is damaged: its hash does not match");
    return grid;
}

}  // namespace

Status write_recipe(const World& world, Transaction& transaction) {
    RecipeRow row{world.recipe().data().text, world.info().seed, world.info().recipe_hash};
    std::set<std::uint64_t> written;
    for (const auto& [path, settings, grid] : world.state().generator->grids) {
        row.grids.push_back({path, settings_text(settings), grid.shape(), grid.hash()});
        if (written.insert(grid.hash()).second) ESKER_TRY(write_grid(grid, transaction));
    }
    return transaction.put_recipe(row);
}

Result<Grid> read_grid(Store& store, const GridRow& row, const Host& host, const Progress& progress) {
    Result<Grid> grid = assemble_grid(store, row, host, progress);
    if (!grid) return at_place(concat("the grid ", in_quotes(row.path)), grid.error());
    return grid;
}

Result<World> unedited_world(const RecipeRow& row, const std::vector<Grid>& grids, const std::string& name,
                             const Host& host) {
    const Result<Recipe> recipe = Recipe::parse(row.text, name);
    if (!recipe) return at_place("its recipe cannot be read", recipe.error());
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
