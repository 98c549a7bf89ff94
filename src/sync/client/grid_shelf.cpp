#include "sync/client/grid_shelf.hpp"

#include <utility>

#include "base/errors.hpp"

namespace esker::sync {
namespace {

constexpr int most_blocks_under_way = 4;

std::string cache_name_of(const GridRow& row, std::uint32_t block) {
    return "grid-" + hex_text(row.hash) + "-" + std::to_string(block);
}

std::uint32_t blocks_of(const GridRow& row) {
    return static_cast<std::uint32_t>(grid_block_count(row.shape));
}

/// Padded to whole tiles, with a third more for the coarser levels.
double bytes_of_grid(const Grid::Shape& shape) {
    return (shape.columns + 63.0) * (shape.rows + 63.0) * 4 / 3 * sizeof(float) * (shape.has_voids ? 2 : 1);
}

Error too_much_for_grids(double bytes, std::size_t most) {
    return {Error::Kind::memory, concat("the world's grids take ", std::ceil(bytes),
                                        " bytes, but the client's most_bytes is ", most)};
}

}  // namespace

Status GridShelf::want(const std::vector<GridRow>& rows) {
    std::map<std::uint64_t, Entry> wanted;
    double bytes = 0;
    for (const GridRow& row : rows) {
        if (blocks_of(row) == 0) return bad_input("the grid ", in_quotes(row.path), " has no possible shape");
        if (wanted.try_emplace(row.hash, Entry{row}).second) bytes += bytes_of_grid(row.shape);
    }
    if (bytes > static_cast<double>(most_bytes_)) return too_much_for_grids(bytes, most_bytes_);

    block_bytes_ = 0;
    under_way_ = 0;
    for (auto& [hash, entry] : wanted) {
        if (const auto old = entries_.find(hash);
            old != entries_.end() && blocks_of(old->second.row) == blocks_of(entry.row)) {
            entry.grid = std::move(old->second.grid);
            entry.blocks = std::move(old->second.blocks);
        }
        for (const auto& [number, block] : entry.blocks) block_bytes_ += block.size();
        if (!entry.grid && entry.blocks.empty()) load_cached(entry);
    }
    entries_ = std::move(wanted);
    order_.clear();
    for (const GridRow& row : rows) order_.push_back(row.hash);
    return {};
}

void GridShelf::load_cached(Entry& entry) const {
    if (!cache_.load || cache_.load(cache_name_of(entry.row, blocks_of(entry.row) - 1)).empty()) return;
    Result<Grid> grid = assemble_grid(entry.row, [&](int number) -> Result<Bytes> {
        return cache_.load(cache_name_of(entry.row, static_cast<std::uint32_t>(number)));
    });
    if (grid) entry.grid = *std::move(grid);
}

std::vector<FetchGrid> GridShelf::next_fetches() {
    std::vector<FetchGrid> fetches;
    for (auto& [hash, entry] : entries_) {
        for (; !entry.grid && entry.asked < blocks_of(entry.row) && under_way_ < most_blocks_under_way;
             ++entry.asked) {
            if (entry.blocks.count(entry.asked) != 0) continue;
            fetches.push_back({hash, entry.asked});
            ++under_way_;
        }
    }
    return fetches;
}

Status GridShelf::take(GridBlock block) {
    const auto found = entries_.find(block.hash);
    if (found == entries_.end() || found->second.grid || block.block >= found->second.asked ||
        found->second.blocks.count(block.block) != 0) {
        return bad_input("the server sent a part of a grid that was not asked for");
    }
    Entry& entry = found->second;
    if (block.contents.size() > most_bytes_ - block_bytes_)
        return too_much_for_grids(static_cast<double>(block_bytes_ + block.contents.size()), most_bytes_);
    --under_way_;
    block_bytes_ += block.contents.size();
    entry.blocks[block.block] = std::move(block.contents);
    return entry.blocks.size() == blocks_of(entry.row) ? assemble(entry) : Status{};
}

Status GridShelf::assemble(Entry& entry) {
    std::map<std::uint32_t, Bytes> blocks = std::exchange(entry.blocks, {});
    for (const auto& [number, block] : blocks) block_bytes_ -= block.size();
    Result<Grid> grid = assemble_grid(
        entry.row, [&](int number) -> Result<Bytes> { return blocks[static_cast<std::uint32_t>(number)]; });
    if (!grid) return at_place(concat("the grid ", in_quotes(entry.row.path)), grid.error());
    entry.grid = *std::move(grid);
    if (cache_.store) {
        for (const auto& [number, block] : blocks) cache_.store(cache_name_of(entry.row, number), block);
    }
    return {};
}

std::optional<std::vector<Grid>> GridShelf::grids() const {
    std::vector<Grid> all;
    for (const std::uint64_t hash : order_) {
        const std::optional<Grid>& grid = entries_.at(hash).grid;
        if (!grid) return std::nullopt;
        all.push_back(*grid);
    }
    return all;
}

}  // namespace esker::sync
