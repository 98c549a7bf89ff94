#include "store/saved_recipe.hpp"

#include <set>

#include "base/errors.hpp"
#include "formats/import/sheet.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

Status write_grid(const Grid& grid, Transaction& transaction) {
    for (int number = 0; number < grid_block_count(grid.shape()); ++number) {
        const Result<Bytes> block = encode_grid_block(grid, number);
        ESKER_TRY(block);
        ESKER_TRY(transaction.put_grid_block(grid.hash(), number, *block));
    }
    return {};
}

Result<Grid> stored_grid(Store& store, const GridRow& row, const Host& host, const Progress& progress) {
    const Grid::Shape& shape = row.shape;
    const std::size_t contents = shape.has_voids ? 2 : 1;
    // Padded to whole tiles, with a third more for the coarser levels.
    const std::uint64_t floats =
        (shape.columns + std::uint64_t{63}) * (shape.rows + std::uint64_t{63}) * 4 / 3 * contents;
    Result<std::unique_ptr<GridStore>> disk = store_on_disk_if_large(floats, host);
    ESKER_TRY(disk);
    const auto block = [&](int number) -> Result<Bytes> {
        Result<std::optional<Bytes>> bytes = store.grid_block(row.hash, number);
        ESKER_TRY(bytes);
        if (!*bytes) return bad_input("block ", number, " is damaged: it is missing");
        return std::move(**bytes);
    };
    return assemble_grid(row, block, *std::move(disk), progress);
}

}  // namespace

Status write_recipe(const World& world, Transaction& transaction) {
    std::set<std::uint64_t> written;
    for (const auto& loaded : world.state().generator->grids) {
        if (written.insert(loaded.grid.hash()).second) ESKER_TRY(write_grid(loaded.grid, transaction));
    }
    return transaction.put_recipe(recipe_row_of(world), world.info());
}

Result<Grid> read_grid(Store& store, const GridRow& row, const Host& host, const Progress& progress) {
    Result<Grid> grid = stored_grid(store, row, host, progress);
    if (!grid) return at_place(concat("the grid ", in_quotes(row.path)), grid.error());
    return grid;
}

}  // namespace esker
