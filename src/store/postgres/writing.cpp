#include "store/postgres/writing.hpp"

#include <utility>

namespace esker::postgres {
namespace {

constexpr std::size_t most_gathered_bytes = std::size_t{8} << 20;
/// Pages leave in lots of this size, so that the database stores some while the next are compressed.
constexpr std::size_t lot_bytes = std::size_t{24} << 10;

Query pages_query(const WorldId& world, const std::vector<PageRow>& pages) {
    const auto integers = [&](auto member) { return Datum::list(TypeId::integer_list, pages, member); };
    Query query{
        "INSERT INTO chunk_modifications (world_id, level, page_x, page_z, revision, hash, recipe_hash, "
        "checksum, "
        "modified_at, modified_by, data) SELECT $1, unnest($2), unnest($3), unnest($4), unnest($5), "
        "unnest($6), "
        "unnest($7), unnest($8), to_timestamp(unnest($9)), unnest($10), unnest($11) "
        "ON CONFLICT (world_id, level, page_x, page_z) DO UPDATE SET revision = excluded.revision, "
        "hash = excluded.hash, recipe_hash = excluded.recipe_hash, checksum = excluded.checksum, "
        "modified_at = excluded.modified_at, modified_by = excluded.modified_by, data = excluded.data",
        {world.id, integers([](const PageRow& page) { return page.summary.key.level; }),
         integers([](const PageRow& page) { return page.summary.key.x; }),
         integers([](const PageRow& page) { return page.summary.key.z; }),
         integers([](const PageRow& page) { return page.summary.revision; }),
         integers([](const PageRow& page) { return page.summary.hash; }),
         integers([](const PageRow& page) { return page.recipe_hash; }),
         integers([](const PageRow& page) { return page.checksum; }),
         integers([](const PageRow& page) { return page.time; }),
         Datum::list(TypeId::text_list, pages, [](const PageRow& page) { return page.author; })}};
    query.parameters.push_back(
        Datum::list(TypeId::bytes_list, pages, [](const PageRow& page) { return ByteView{page.contents}; }));
    return query;
}

}  // namespace

Status Batch::put_state(const StateRow& state) {
    if (state_ && state_->checksum == state.checksum) return {};
    queries_.push_back(
        {"UPDATE world_config SET revision = $2, key_sum = $3, hash_sum = $4, checksum = $5, "
         "updated_at = now() WHERE id = $1 "
         "RETURNING pg_notify('esker', concat_ws(' ', id, generation, revision))",
         {world_.id, state.revision, state.key_sum, state.hash_sum, state.checksum}});
    return {};
}

/// Worlds are made in turn, so that none takes a grid for unused that another is about to share.
void Batch::lock_grids() {
    if (std::exchange(has_grid_lock_, true)) return;
    queries_.push_back({"SET LOCAL lock_timeout = 0"});
    queries_.push_back({"SELECT pg_advisory_xact_lock(1165192050, 2)"});
}

Status Batch::put_recipe(const RecipeRow& recipe, const WorldInfo& info) {
    lock_grids();
    const Area bounds = info.bounds.value_or(Area{});
    queries_.push_back(
        {"UPDATE world_config SET recipe = $2, seed = $3, recipe_hash = $4, chunk_size = $5, spacing = $6, "
         "(bounds_x, bounds_z, bounds_columns, bounds_rows) = (SELECT $7, $8, $9, $10 WHERE $11 = 1) WHERE "
         "id = $1",
         {world_.id, recipe.text, recipe.seed, recipe.hash, info.chunk_cells, info.spacing, bounds.x,
          bounds.z, bounds.columns, bounds.rows, info.bounds.has_value()}});
    int number = 0;
    for (const auto& [path, settings, shape, hash] : recipe.grids) {
        const Point centre = shape.centre.value_or(Point{});
        queries_.push_back(
            {"INSERT INTO world_grids VALUES ($1, $2, $3, $4, $5, $6, $7, $8 = 1, $9, "
             "CASE WHEN $10 = 1 THEN $11 END, CASE WHEN $10 = 1 THEN $12 END)",
             {world_.id, number++, path, settings, shape.columns, shape.rows, shape.spacing, shape.has_voids,
              hash, shape.centre.has_value(), centre.x, centre.z}});
    }
    queries_.push_back({"DELETE FROM grid_blocks WHERE grid NOT IN (SELECT hash FROM world_grids)"});
    return {};
}

Status Batch::put_grid_block(std::uint64_t grid, int number, ByteView contents) {
    lock_grids();
    queries_.push_back(
        {"INSERT INTO grid_blocks VALUES ($1, $2, $3) ON CONFLICT (grid, number) "
         "DO UPDATE SET data = excluded.data WHERE grid_blocks.data <> excluded.data",
         {grid, number, contents}});
    return send_if_large(contents.size());
}

Status Batch::put_page(const PageRow& page) {
    pages_.push_back(page);
    const std::size_t bytes = sizeof page + page.contents.size();
    lot_ += bytes;
    if (lot_ >= lot_bytes) {
        lot_ = 0;
        ESKER_TRY(connection_.post(pages_query(world_, std::exchange(pages_, {}))));
    }
    return send_if_large(bytes);
}

/// The row stays, for those who catch up by revision.
Status Batch::erase_page(const PageKey& key, std::uint64_t revision) {
    return put_page({.summary = {key, 0, revision}});
}

Status Batch::put_receipts(std::span<const ReceiptRow> receipts) {
    if (receipts.empty()) return {};
    return connection_.post(
        {"INSERT INTO session_receipts SELECT $1, unnest($2), to_timestamp(unnest($3)), unnest($4) "
         "ON CONFLICT (world_id, session) DO UPDATE SET modified_at = excluded.modified_at, data = "
         "excluded.data",
         {world_.id,
          Datum::list(TypeId::text_list, receipts, [](const ReceiptRow& row) { return row.receipt.session; }),
          Datum::list(TypeId::integer_list, receipts, [](const ReceiptRow& row) { return row.time; }),
          Datum::list(TypeId::bytes_list, receipts,
                      [](const ReceiptRow& row) { return ByteView{row.receipt.contents}; })}});
}

Status Batch::put_log(std::span<const LogEntry> log) {
    if (log.empty()) return {};
    return connection_.post(
        {"INSERT INTO edit_log VALUES ($1, $2, $3, $4)",
         {world_.id, log.back().revision,
          Datum::list(TypeId::integer_list, log, [](const LogEntry& entry) { return entry.revision; }),
          Datum::list(TypeId::bytes_list, log,
                      [](const LogEntry& entry) { return ByteView{entry.contents}; })}});
}

Status Batch::prune(std::int64_t time, std::uint64_t revision) {
    queries_.push_back({"DELETE FROM session_receipts WHERE world_id = $1 AND modified_at < to_timestamp($2)",
                        {world_.id, time}});
    queries_.push_back(
        {"DELETE FROM edit_log WHERE world_id = $1 AND last_revision < $2", {world_.id, revision}});
    return {};
}

Status Batch::send_if_large(std::size_t more_bytes) {
    bytes_ += more_bytes;
    return bytes_ < most_gathered_bytes ? Status{} : send(false);
}

Status Batch::send(bool last) {
    if (!pages_.empty()) queries_.push_back(pages_query(world_, pages_));
    if (last) queries_.push_back({"COMMIT"});
    pages_.clear();
    bytes_ = lot_ = 0;
    // Making a world may have to wait for another to be made, or to delete a large one.
    return connection_.run(std::exchange(queries_, {}), state_ ? 1 : 100);
}

}  // namespace esker::postgres
