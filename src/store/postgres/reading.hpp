// The queries that read a world. Each refers to where it puts what it finds.
#pragma once

#include "store/postgres/connection.hpp"
#include "store/store.hpp"

namespace esker::postgres {

/// A world keeps its id when it is migrated or replaced, and starts a new generation.
struct WorldId {
    std::int64_t id = 0;
    std::int64_t generation = 0;
};

/// These two find nothing once the generation is over. The second keeps other writers out.
Query state_query(const WorldId& world, std::optional<StateRow>& state);
Query locking_state_query(const WorldId& world, std::optional<StateRow>& state);

Query recipe_query(const WorldId& world, std::optional<RecipeRow>& recipe);
Query grids_query(const WorldId& world, std::vector<GridRow>& grids);
Query grid_block_query(std::uint64_t grid, int number, std::optional<Bytes>& block);
Query summaries_query(const WorldId& world, std::vector<PageSummary>& pages);
Query page_query(const WorldId& world, const PageKey& key, std::optional<PageRow>& page);
Query pages_since_query(const WorldId& world, std::uint64_t revision, std::vector<PageRow>& pages);
Query log_since_query(const WorldId& world, std::uint64_t revision, std::vector<LogEntry>& log);
Query receipts_query(const WorldId& world, std::span<const std::string> sessions,
                     std::vector<ReceiptRow>& receipts);
Query all_receipts_query(const WorldId& world, std::vector<ReceiptRow>& receipts);

}  // namespace esker::postgres
