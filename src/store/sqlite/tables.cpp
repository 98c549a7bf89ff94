#include "store/sqlite/tables.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

constexpr std::int64_t application_id = 0x45736B72;  // "Eskr"

static_assert(application_id == 1165192050 && save_format == 1, "a pragma takes no parameters");
constexpr const char* schema[] = {
    "PRAGMA application_id = 1165192050",
    "PRAGMA user_version = 1",
    "CREATE TABLE recipe (text TEXT NOT NULL, seed INTEGER NOT NULL, hash INTEGER NOT NULL)",
    "CREATE TABLE grids (path TEXT NOT NULL, settings TEXT NOT NULL, width INTEGER NOT NULL, "
    "height INTEGER NOT NULL, spacing REAL NOT NULL, has_voids INTEGER NOT NULL, hash INTEGER NOT NULL)",
    "CREATE TABLE grid_blocks (grid INTEGER NOT NULL, number INTEGER NOT NULL, contents BLOB NOT NULL, "
    "PRIMARY KEY (grid, number))",
    "CREATE TABLE state (id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, key_sum INTEGER NOT NULL, "
    "hash_sum INTEGER NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE pages (level INTEGER NOT NULL, x INTEGER NOT NULL, z INTEGER NOT NULL, "
    "hash INTEGER NOT NULL, revision INTEGER NOT NULL, recipe INTEGER NOT NULL, author TEXT NOT NULL, "
    "time INTEGER NOT NULL, checksum INTEGER NOT NULL, contents BLOB NOT NULL, PRIMARY KEY (level, x, z))",
    "CREATE INDEX page_list ON pages (level, x, z, hash, revision)",
};

Result<bool> has_table(Database& database, const std::string& name) {
    bool present = false;
    ESKER_TRY(database.run("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", {name},
                           [&](Columns) { present = true; }));
    return present;
}

/// Reading a generated column runs its expression, which may take any time and memory.
Status check_columns(Database& database) {
    for (const char* listing :
         {"PRAGMA table_xinfo(recipe)", "PRAGMA table_xinfo(grids)", "PRAGMA table_xinfo(grid_centres)",
          "PRAGMA table_xinfo(grid_blocks)", "PRAGMA table_xinfo(state)", "PRAGMA table_xinfo(pages)",
          "PRAGMA table_xinfo(receipts)"}) {
        constexpr int place_of_hidden = 6;
        bool generated = false;
        ESKER_TRY(database.run(listing, {}, [&](Columns row) {
            for (int place = 0; place < place_of_hidden; ++place) row.integer();
            generated = generated || row.integer() != 0;
        }));
        if (generated) return bad_input("the file's tables are damaged: a column is generated");
    }
    return {};
}

/// Runs `read` in one transaction, unless no server has left a receipt yet.
Result<std::vector<ReceiptRow>> read_receipts(
    Database& database, const std::function<Status(const std::function<void(Columns)>& take)>& read) {
    std::vector<ReceiptRow> rows;
    const auto work = [&]() -> Status {
        const Result<bool> present = has_table(database, "receipts");
        ESKER_TRY(present);
        if (!*present) return {};
        return read([&](Columns row) { rows.push_back({{row.text(), row.bytes()}, row.integer()}); });
    };
    ESKER_TRY(database.transact("BEGIN", work));
    return rows;
}

/// Their table is there only if a grid has one.
Status read_centres(Database& database, std::vector<GridRow>& grids) {
    const Result<bool> present = has_table(database, "grid_centres");
    ESKER_TRY(present);
    if (!*present) return {};
    return database.run("SELECT grid, x, z FROM grid_centres", {}, [&](Columns row) {
        const std::uint64_t hash = row.bits();
        const Point centre{row.real(), row.real()};
        for (GridRow& grid : grids) {
            if (grid.hash == hash) grid.shape.centre = centre;
        }
    });
}

}  // namespace

Status Tables::create() {
    for (const char* statement : schema) ESKER_TRY(database_.run(statement));
    return {};
}

Status Tables::check_format() {
    std::int64_t value = 0;
    const auto take = [&](Columns row) { value = row.integer(); };
    ESKER_TRY(database_.run("PRAGMA application_id", {}, take));
    if (value != application_id) return bad_input("it is not an Esker save");
    ESKER_TRY(database_.run("PRAGMA user_version", {}, take));
    if (value > save_format)
        return bad_input("it has format ", value, ", but this Esker reads up to format ", save_format,
                         "; use a newer Esker");
    if (value < 1) return bad_input("the file is damaged: its format is ", value);
    return check_columns(database_);
}

bool Tables::has_newer_format() {
    std::int64_t application = 0;
    std::int64_t format = 0;
    return database_.run("PRAGMA application_id", {}, [&](Columns row) { application = row.integer(); }) &&
           database_.run("PRAGMA user_version", {}, [&](Columns row) { format = row.integer(); }) &&
           application == application_id && format > save_format;
}

Result<RecipeRow> Tables::recipe() {
    RecipeRow recipe;
    int count = 0;
    ESKER_TRY(database_.run("SELECT text, seed, hash FROM recipe LIMIT 2", {}, [&](Columns row) {
        recipe = {row.text(), row.integer(), row.bits()};
        ++count;
    }));
    if (count != 1) return bad_input("the file is damaged: it does not hold exactly one recipe");
    ESKER_TRY(database_.run(
        "SELECT path, settings, width, height, spacing, has_voids, hash FROM grids ORDER BY rowid", {},
        [&](Columns row) {
            recipe.grids.push_back(
                {row.text(),
                 row.text(),
                 {row.small_integer(), row.small_integer(), row.real(), row.integer() != 0},
                 row.bits()});
        }));
    ESKER_TRY(read_centres(database_, recipe.grids));
    return recipe;
}

Result<std::optional<Bytes>> Tables::grid_block(std::uint64_t grid, int number) {
    std::optional<Bytes> block;
    ESKER_TRY(database_.run("SELECT contents FROM grid_blocks WHERE grid = ? AND number = ?", {grid, number},
                            [&](Columns row) { block = row.bytes(); }));
    return block;
}

Result<std::optional<StateRow>> Tables::state() {
    std::optional<StateRow> state;
    ESKER_TRY(database_.run("SELECT revision, key_sum, hash_sum, checksum FROM state WHERE id = 1", {},
                            [&](Columns row) {
                                state = StateRow{row.bits(), row.bits(), row.bits(), row.bits()};
                            }));
    return state;
}

Result<Listing> Tables::listing() {
    Listing listing;
    const auto read = [&]() -> Status {
        const Result<std::optional<StateRow>> found = state();
        ESKER_TRY(found);
        listing.state = found->value_or(StateRow{.revision = INT64_MAX});  // Its checksum gives it away.
        return database_.run(
            "SELECT level, x, z, hash, revision FROM pages INDEXED BY page_list", {}, [&](Columns row) {
                listing.pages.push_back(
                    {{row.small_integer(), row.integer(), row.integer()}, row.bits(), row.bits()});
            });
    };
    ESKER_TRY(database_.transact("BEGIN", read));
    return listing;
}

Result<std::optional<PageRow>> Tables::page(const PageKey& key) {
    std::optional<PageRow> page;
    ESKER_TRY(
        database_.run("SELECT hash, revision, recipe, author, time, checksum, contents FROM pages "
                      "WHERE level = ? AND x = ? AND z = ?",
                      {key.level, key.x, key.z}, [&](Columns row) {
                          page = PageRow{{key, row.bits(), row.bits()},
                                         row.bits(),
                                         row.text(),
                                         row.integer(),
                                         row.bits(),
                                         row.bytes()};
                      }));
    return page;
}

Result<std::vector<std::string>> Tables::faults() {
    std::vector<std::string> faults;
    ESKER_TRY(database_.run("PRAGMA integrity_check(20)", {}, [&](Columns row) {
        if (std::string fault = row.text(); fault != "ok") faults.push_back(std::move(fault));
    }));
    return faults;
}

Result<std::vector<ReceiptRow>> Tables::receipts(std::span<const std::string> sessions) {
    return read_receipts(database_, [&](const auto& take) -> Status {
        for (const std::string& session : sessions)
            ESKER_TRY(database_.run("SELECT session, contents, time FROM receipts WHERE session = ?",
                                    {session}, take));
        return {};
    });
}

Result<std::vector<ReceiptRow>> Tables::all_receipts() {
    return read_receipts(database_, [&](const auto& take) {
        return database_.run("SELECT session, contents, time FROM receipts", {}, take);
    });
}

Status Tables::put_receipts(std::span<const ReceiptRow> receipts) {
    if (receipts.empty()) return {};
    ESKER_TRY(
        database_.run("CREATE TABLE IF NOT EXISTS receipts (session TEXT PRIMARY KEY, time INTEGER NOT NULL, "
                      "contents BLOB NOT NULL) WITHOUT ROWID"));
    for (const auto& [receipt, time] : receipts)
        ESKER_TRY(database_.run("REPLACE INTO receipts VALUES (?, ?, ?)",
                                {receipt.session, time, ByteView{receipt.contents}}));
    return {};
}

Status Tables::prune(std::int64_t time, std::uint64_t /*revision*/) {
    const Result<bool> present = has_table(database_, "receipts");
    ESKER_TRY(present);
    return *present ? database_.run("DELETE FROM receipts WHERE time < ?", {time}) : Status{};
}

Status Tables::put_state(const StateRow& state) {
    return database_.run("REPLACE INTO state VALUES (1, ?, ?, ?, ?)",
                         {state.revision, state.key_sum, state.hash_sum, state.checksum});
}

Status Tables::put_recipe(const RecipeRow& recipe, const WorldInfo& /*info*/) {
    for (const auto& [path, settings, shape, hash] : recipe.grids) {
        ESKER_TRY(
            database_.run("INSERT INTO grids VALUES (?, ?, ?, ?, ?, ?, ?)",
                          {path, settings, shape.columns, shape.rows, shape.spacing, shape.has_voids, hash}));
        if (!shape.centre) continue;
        ESKER_TRY(
            database_.run("CREATE TABLE IF NOT EXISTS grid_centres (grid INTEGER PRIMARY KEY, x REAL NOT "
                          "NULL, z REAL NOT NULL)"));
        ESKER_TRY(database_.run("REPLACE INTO grid_centres VALUES (?, ?, ?)",
                                {hash, shape.centre->x, shape.centre->z}));
    }
    return database_.run("INSERT INTO recipe VALUES (?, ?, ?)", {recipe.text, recipe.seed, recipe.hash});
}

Status Tables::put_grid_block(std::uint64_t grid, int number, ByteView contents) {
    return database_.run("INSERT INTO grid_blocks VALUES (?, ?, ?)", {grid, number, contents});
}

Status Tables::put_page(const PageRow& page) {
    const auto& [key, hash, revision] = page.summary;
    return database_.run("REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         {key.level, key.x, key.z, hash, revision, page.recipe_hash, page.author, page.time,
                          page.checksum, ByteView{page.contents}});
}

Status Tables::erase_page(const PageKey& key, std::uint64_t /*revision*/) {
    return database_.run("DELETE FROM pages WHERE level = ? AND x = ? AND z = ?", {key.level, key.x, key.z});
}

}  // namespace esker
