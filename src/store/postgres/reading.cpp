#include "store/postgres/reading.hpp"

namespace esker::postgres {
namespace {

/// A time comes as microseconds since 2000.
std::int64_t seconds_since_1970(Fields& row) {
    return row.integer() / 1'000'000 + 946'684'800;
}

PageSummary summary_in(Fields& row) {
    return {{row.small_integer(), row.integer(), row.integer()}, row.bits(), row.bits()};
}

PageRow page_in(Fields row) {
    return {summary_in(row), row.bits(), row.text(), seconds_since_1970(row), row.bits(), row.bytes()};
}

auto state_into(std::optional<StateRow>& state) {
    return [&](Fields row) { state = StateRow{row.bits(), row.bits(), row.bits(), row.bits()}; };
}

auto receipts_into(std::vector<ReceiptRow>& receipts) {
    return [&](Fields row) { receipts.push_back({{row.text(), row.bytes()}, seconds_since_1970(row)}); };
}

}  // namespace

Query state_query(const WorldId& world, std::optional<StateRow>& state) {
    return {
        "SELECT revision, key_sum, hash_sum, checksum FROM world_config WHERE id = $1 AND generation = $2",
        {world.id, world.generation},
        state_into(state)};
}

Query locking_state_query(const WorldId& world, std::optional<StateRow>& state) {
    return {
        "SELECT revision, key_sum, hash_sum, checksum FROM world_config WHERE id = $1 AND generation = $2 "
        "FOR NO KEY UPDATE",
        {world.id, world.generation},
        state_into(state)};
}

Query recipe_query(const WorldId& world, std::optional<RecipeRow>& recipe) {
    return {"SELECT recipe, seed, recipe_hash FROM world_config WHERE id = $1 AND generation = $2",
            {world.id, world.generation},
            [&](Fields row) {
                recipe = RecipeRow{row.text(), row.integer(), row.bits()};
            }};
}

Query grids_query(const WorldId& world, std::vector<GridRow>& grids) {
    return {
        "SELECT path, settings, width, height, spacing, has_voids, hash, centre_x IS NOT NULL, centre_x, "
        "centre_z FROM world_grids WHERE world_id = $1 ORDER BY number",
        {world.id},
        [&](Fields row) {
            grids.push_back({row.text(),
                             row.text(),
                             {row.small_integer(), row.small_integer(), row.real(), row.integer() != 0},
                             row.bits()});
            if (row.integer() != 0) grids.back().shape.centre = Point{row.real(), row.real()};
        }};
}

Query grid_block_query(std::uint64_t grid, int number, std::optional<Bytes>& block) {
    return {"SELECT data FROM grid_blocks WHERE grid = $1 AND number = $2", {grid, number}, [&](Fields row) {
                block = row.bytes();
            }};
}

Query summaries_query(const WorldId& world, std::vector<PageSummary>& pages) {
    return {
        "SELECT level, page_x, page_z, hash, revision FROM chunk_modifications WHERE world_id = $1 AND hash "
        "<> 0",
        {world.id},
        [&](Fields row) { pages.push_back(summary_in(row)); }};
}

Query page_query(const WorldId& world, const PageKey& key, std::optional<PageRow>& page) {
    return {
        "SELECT level, page_x, page_z, hash, revision, recipe_hash, modified_by, modified_at, checksum, data "
        "FROM chunk_modifications WHERE world_id = $1 AND level = $2 AND page_x = $3 AND page_z = $4 AND "
        "hash <> 0",
        {world.id, key.level, key.x, key.z},
        [&](Fields row) { page = page_in(row); }};
}

Query pages_since_query(const WorldId& world, std::uint64_t revision, std::vector<PageRow>& pages) {
    return {
        "SELECT level, page_x, page_z, hash, revision, recipe_hash, modified_by, modified_at, checksum, data "
        "FROM chunk_modifications WHERE world_id = $1 AND revision > $2 AND revision >= 0 ORDER BY revision",
        {world.id, revision},
        [&](Fields row) { pages.push_back(page_in(row)); }};
}

Query log_since_query(const WorldId& world, std::uint64_t revision, std::vector<LogEntry>& log) {
    return {
        "SELECT revision, entry FROM edit_log, unnest(revisions, entries) AS item (revision, entry) "
        "WHERE world_id = $1 AND last_revision > $2 AND revision > $2 ORDER BY revision",
        {world.id, revision},
        [&](Fields row) {
            log.push_back({row.bits(), row.bytes()});
        }};
}

Query receipts_query(const WorldId& world, std::span<const std::string> sessions,
                     std::vector<ReceiptRow>& receipts) {
    return {
        "SELECT session, data, modified_at FROM session_receipts WHERE world_id = $1 AND session = ANY($2)",
        {world.id,
         Datum::list(TypeId::text_list, sessions, [](const std::string& session) { return session; })},
        receipts_into(receipts)};
}

Query all_receipts_query(const WorldId& world, std::vector<ReceiptRow>& receipts) {
    return {"SELECT session, data, modified_at FROM session_receipts WHERE world_id = $1",
            {world.id},
            receipts_into(receipts)};
}

}  // namespace esker::postgres
