#include "store/postgres/schema.hpp"

#include "base/errors.hpp"

namespace esker::postgres {
namespace {

/// Numbered from 1. One that has been released never changes.
std::vector<std::vector<Query>> migrations() {
    return {
        {
            {"CREATE TABLE world_config (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, "
             "name text NOT NULL UNIQUE, generation bigint NOT NULL DEFAULT 1, seed bigint, recipe text, "
             "recipe_hash bigint, chunk_size integer, spacing double precision, bounds_x bigint, "
             "bounds_z bigint, bounds_columns bigint, bounds_rows bigint, revision bigint, key_sum bigint, "
             "hash_sum bigint, checksum bigint, created_at timestamptz NOT NULL DEFAULT now(), "
             "updated_at timestamptz NOT NULL DEFAULT now())"},
            {"CREATE TABLE chunk_modifications (world_id bigint NOT NULL REFERENCES world_config ON DELETE "
             "CASCADE, level integer NOT NULL, page_x bigint NOT NULL, page_z bigint NOT NULL, "
             "revision bigint NOT NULL, hash bigint NOT NULL, recipe_hash bigint NOT NULL, "
             "checksum bigint NOT NULL, modified_at timestamptz NOT NULL, modified_by text NOT NULL, "
             "data bytea NOT NULL, PRIMARY KEY (world_id, level, page_x, page_z)) "
             "WITH (toast_tuple_target = 8160)"},
            // Its condition always holds, and keeps the planner from searching it for a single page.
            {"CREATE INDEX chunk_modifications_by_revision ON chunk_modifications (world_id, revision) WHERE "
             "revision >= 0"},
            {"CREATE TABLE world_grids (world_id bigint NOT NULL REFERENCES world_config ON DELETE CASCADE, "
             "number integer NOT NULL, path text NOT NULL, settings text NOT NULL, width integer NOT NULL, "
             "height integer NOT NULL, spacing double precision NOT NULL, has_voids boolean NOT NULL, "
             "hash bigint NOT NULL, centre_x double precision, centre_z double precision, "
             "PRIMARY KEY (world_id, number))"},
            {"CREATE TABLE grid_blocks (grid bigint NOT NULL, number integer NOT NULL, data bytea NOT NULL, "
             "PRIMARY KEY (grid, number))"},
            {"CREATE TABLE session_receipts (world_id bigint NOT NULL REFERENCES world_config ON DELETE "
             "CASCADE, session text COLLATE \"C\" NOT NULL, modified_at timestamptz NOT NULL, data bytea NOT "
             "NULL, "
             "PRIMARY KEY (world_id, session)) WITH (fillfactor = 50)"},
            {"CREATE TABLE edit_log (world_id bigint NOT NULL REFERENCES world_config ON DELETE CASCADE, "
             "last_revision bigint NOT NULL, revisions bigint[] NOT NULL, entries bytea[] NOT NULL, "
             "PRIMARY KEY (world_id, last_revision))"},
            // The first two are compressed already, and the log is soon gone.
            {"ALTER TABLE chunk_modifications ALTER data SET STORAGE EXTERNAL"},
            {"ALTER TABLE grid_blocks ALTER data SET STORAGE EXTERNAL"},
            {"ALTER TABLE edit_log ALTER revisions SET STORAGE EXTERNAL, ALTER entries SET STORAGE EXTERNAL"},
        },
    };
}

Query version_query(std::size_t& version) {
    return {"SELECT max(version) FROM esker_migrations", {}, [&](Fields row) { version = row.bits(); }};
}

Status refuse_newer(std::size_t version, std::size_t known) {
    if (version <= known) return {};
    return bad_input("its tables have version ", version, ", but this Esker knows up to version ", known,
                     "; use a newer Esker");
}

}  // namespace

Result<bool> prepare_schema(Connection& connection, bool create) {
    const std::vector<std::vector<Query>> steps = migrations();
    bool present = false;
    std::size_t version = 0;
    ESKER_TRY(connection.start({{"SELECT to_regclass('esker_migrations') IS NOT NULL", {}, [&](Fields row) {
                                     present = row.integer() != 0;
                                 }}}));
    if (!present && !create) return false;
    if (present) ESKER_TRY(connection.run({version_query(version)}));
    ESKER_TRY(refuse_newer(version, steps.size()));
    if (version == steps.size()) return true;

    constexpr int slowness = 100;
    ESKER_TRY(connection.run({{"BEGIN ISOLATION LEVEL READ COMMITTED"},
                              {"SET LOCAL lock_timeout = 0"},
                              {"SELECT pg_advisory_xact_lock(1165192050, 1)"},  // "Eskr"
                              {"CREATE TABLE IF NOT EXISTS esker_migrations (version integer PRIMARY KEY, "
                               "applied_at timestamptz NOT NULL DEFAULT now())"},
                              version_query(version)},
                             slowness));
    if (version > steps.size()) connection.roll_back();
    ESKER_TRY(refuse_newer(version, steps.size()));
    std::vector<Query> due;
    while (version < steps.size()) {
        due.insert(due.end(), steps[version].begin(), steps[version].end());
        due.push_back({"INSERT INTO esker_migrations VALUES ($1)", {++version}});
    }
    due.push_back({"COMMIT"});
    ESKER_TRY(connection.run(due, slowness));
    return true;
}

}  // namespace esker::postgres
