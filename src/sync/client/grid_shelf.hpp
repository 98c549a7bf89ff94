// Getting the grids that a recipe names, each only once.
#pragma once

#include <map>

#include "sync/messages.hpp"

namespace esker::sync {

class GridShelf {
public:
    GridShelf(Cache cache, std::size_t most_bytes) : cache_(std::move(cache)), most_bytes_(most_bytes) {}

    /// For each connection. It keeps what it has of these grids, looks in the cache, and forgets all others.
    Status want(const std::vector<GridRow>& rows);
    /// What to ask for now. Only a few blocks are under way at a time, so that they fit a link's backlog.
    std::vector<FetchGrid> next_fetches();
    Status take(GridBlock block);
    /// In the order of the rows, once all are there.
    std::optional<std::vector<Grid>> grids() const;

private:
    struct Entry {
        GridRow row;
        std::optional<Grid> grid;
        std::map<std::uint32_t, Bytes> blocks;  ///< Until it is whole.
        std::uint32_t asked = 0;                ///< All blocks before this one are here or under way.
    };

    void load_cached(Entry& entry) const;
    Status assemble(Entry& entry);

    Cache cache_;
    std::size_t most_bytes_;
    std::vector<std::uint64_t> order_;
    std::map<std::uint64_t, Entry> entries_;
    std::size_t block_bytes_ = 0;
    int under_way_ = 0;
};

}  // namespace esker::sync
