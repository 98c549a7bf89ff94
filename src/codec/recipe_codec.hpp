// What a world is generated from, its recipe and its grids, as a save and the wire carry them.
#pragma once

#include <functional>

#include "codec/bytes.hpp"
#include "esker/world.hpp"

namespace esker {

struct GridRow {
    std::string path;      ///< As the recipe has it.
    std::string settings;  ///< Those of its import, as text.
    Grid::Shape shape;
    std::uint64_t hash = 0;
};

struct RecipeRow {
    std::string text;
    std::int64_t seed = 0;
    std::uint64_t hash = 0;  ///< `WorldInfo::recipe_hash`.
    std::vector<GridRow> grids;
};

RecipeRow recipe_row_of(const World& world);
/// One of those that the world's recipe loaded.
std::optional<Grid> grid_with_hash(const World& world, std::uint64_t hash);

/// 0 for a shape that no grid can have.
int grid_block_count(const Grid::Shape& shape);
Result<Bytes> encode_grid_block(const Grid& grid, int number);
/// Asks for each block once, in order, and verifies the grid against its hash. It lies in `store`, if any.
Result<Grid> assemble_grid(const GridRow& row, const std::function<Result<Bytes>(int number)>& block,
                           std::unique_ptr<GridStore> store = {}, const Progress& progress = {});

/// The world without its edits, verified against the recipe's hash. `grids` are those of the row, in order.
/// It reads no file.
Result<World> unedited_world(const RecipeRow& row, const std::vector<Grid>& grids, const std::string& name,
                             const Host& host);

}  // namespace esker
