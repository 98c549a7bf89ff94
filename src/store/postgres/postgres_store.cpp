#include "store/postgres/postgres_store.hpp"

#include <utility>

#include "base/errors.hpp"
#include "store/postgres/listener.hpp"
#include "store/postgres/schema.hpp"
#include "store/postgres/writing.hpp"

namespace esker {
namespace postgres {
namespace {

constexpr const char* begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED";
constexpr const char* begin_viewing = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

Error replaced() {
    return io_error("it was migrated, replaced or deleted; open it again");
}

Result<std::vector<std::string>> world_names(Connection& connection) {
    const Result<bool> has_tables = prepare_schema(connection, false);
    ESKER_TRY(has_tables);
    std::vector<std::string> names;
    if (*has_tables) {
        ESKER_TRY(connection.run({{"SELECT name FROM world_config ORDER BY name COLLATE \"C\"",
                                   {},
                                   [&](Fields row) { names.push_back(row.text()); }}}));
    }
    return names;
}

/// In any other, one author's name that it has no letters for would fail every commit from then on.
Status check_encoding(Connection& connection) {
    std::string encoding;
    ESKER_TRY(connection.start(
        {{"SELECT current_setting('server_encoding')", {}, [&](Fields row) { encoding = row.text(); }}}));
    if (encoding == "UTF8" || encoding == "SQL_ASCII") return {};
    return bad_input("its encoding is ", encoding,
                     ", which cannot hold every name; make one with ENCODING 'UTF8'");
}

/// Reads and writes have a connection each, so a page load never waits for a commit.
class PostgresStore final : public Store, public Sharing {
public:
    PostgresStore(const DatabaseWorld& place, std::string name, bool read_only)
        : place_(place),
          name_(std::move(name)),
          frozen_(read_only),
          writable_(!read_only),
          writer_(place.url, place.patience),
          reader_(place.url, place.patience, read_only) {}

    Status open() {
        const Result<bool> has_tables = prepare_schema(writer_, false);
        ESKER_TRY(has_tables);
        if (*has_tables) {
            ESKER_TRY(reader_.start(
                {{"SELECT id, generation FROM world_config WHERE name = $1", {place_.name}, take_id()}}));
        }
        if (world_.id == 0) {
            const Result<std::vector<std::string>> names = world_names(writer_);
            ESKER_TRY(names);
            if (names->empty()) return io_error("there is no such world, nor any other");
            if (names->size() > 20) return io_error("there is no such world");
            return io_error("there is no such world; choose from ",
                            alternatives(std::vector<std::string_view>{names->begin(), names->end()}));
        }
        if (!writable_) writer_.close();
        return {};
    }

    /// Opens the transaction that the first write ends.
    Status prepare(bool replace) {
        ESKER_TRY(check_encoding(writer_));
        ESKER_TRY(prepare_schema(writer_, true));
        ESKER_TRY(writer_.run(
            {{begin_writing},
             {"SET LOCAL idle_in_transaction_session_timeout = 0"},
             {"INSERT INTO world_config (name) VALUES ($1) ON CONFLICT (name) DO UPDATE "
              "SET generation = world_config.generation + 1 WHERE $2 = 1 RETURNING id, generation",
              {place_.name, replace},
              take_id()}}));
        if (world_.id == 0) return io_error("the world exists already");
        std::vector<Query> clearing;
        for (const char* sql :
             {"DELETE FROM chunk_modifications WHERE world_id = $1",
              "DELETE FROM world_grids WHERE world_id = $1",
              "DELETE FROM session_receipts WHERE world_id = $1", "DELETE FROM edit_log WHERE world_id = $1"})
            clearing.push_back({sql, {world_.id}});
        held_ = Held::to_write;
        return writer_.run(clearing, 100);
    }

    const std::string& name() const override { return name_; }

    Result<RecipeRow> recipe() override {
        std::optional<RecipeRow> recipe;
        std::vector<GridRow> grids;
        ESKER_TRY(read({grids_query(world_, grids), recipe_query(world_, recipe)}));
        if (!recipe) return replaced();
        recipe->grids = std::move(grids);
        return *std::move(recipe);
    }

    Result<std::optional<Bytes>> grid_block(std::uint64_t grid, int number) override {
        std::optional<Bytes> block;
        ESKER_TRY(read({grid_block_query(grid, number, block)}));
        return block;
    }

    Result<Listing> listing() override {
        Listing listing;
        std::optional<StateRow> state;
        ESKER_TRY(read({state_query(world_, state), summaries_query(world_, listing.pages)}));
        if (!state) return replaced();
        listing.state = *state;
        return listing;
    }

    Result<std::optional<PageRow>> page(const PageKey& key) override {
        std::optional<PageRow> page;
        ESKER_TRY(read({page_query(world_, key, page)}));
        return page;
    }

    Result<std::vector<ReceiptRow>> receipts(std::span<const std::string> sessions) override {
        std::vector<ReceiptRow> rows;
        const std::vector<Query> queries{receipts_query(world_, sessions, rows)};
        ESKER_TRY(held_ == Held::to_write ? writer_.run(queries) : read(queries));
        return rows;
    }

    Result<std::vector<ReceiptRow>> all_receipts() override {
        std::vector<ReceiptRow> rows;
        ESKER_TRY(read({all_receipts_query(world_, rows)}));
        return rows;
    }

    /// PostgreSQL has tools of its own for that.
    Result<std::vector<std::string>> faults() override { return std::vector<std::string>{}; }

    bool writable() const override { return writable_; }

    Status write(const std::function<Status(Transaction&)>& changes) override {
        if (!writable_ || held_ == Held::to_view) return io_error("it is not open for writing");
        if (held_.exchange(Held::no) == Held::no) {
            locked_state_.reset();
            writer_.roll_back();  // In case an exception left the last one open.
            ESKER_TRY(writer_.start({{begin_writing}, locking_state_query(world_, locked_state_)}));
            if (!locked_state_) {
                writer_.roll_back();
                return replaced();
            }
        }
        Batch batch{writer_, world_, locked_state_};
        Status status = changes(batch);
        if (status) status = batch.commit();
        writer_.roll_back();
        return status;
    }

    void stop_writing() override {
        let_go();
        writer_.close();
        writable_ = false;
    }

    Sharing* sharing() override { return writable_ ? this : nullptr; }

    Result<StoreNews> hold(std::uint64_t since, bool write) override {
        StoreNews news;
        locked_state_.reset();
        // A writer's later statements see all that was committed before it got the lock.
        ESKER_TRY(writer_.start({{write ? begin_writing : begin_viewing},
                                 (write ? locking_state_query : state_query)(world_, locked_state_),
                                 pages_since_query(world_, since, news.pages),
                                 log_since_query(world_, since, news.log)}));
        held_ = write ? Held::to_write : Held::to_view;
        if (!locked_state_) return StoreNews{.replaced = true};
        news.state = *locked_state_;
        return news;
    }

    void let_go() override {
        const std::lock_guard lock{viewing_};
        held_ = Held::no;
        writer_.roll_back();
    }

    std::shared_ptr<void> listen(Hint hint) override {
        return std::make_shared<CommitListener>(place_.url, place_.patience, world_, std::move(hint));
    }

private:
    enum class Held { no, to_view, to_write };

    std::function<void(Fields)> take_id() {
        return [this](Fields row) { world_ = {row.integer(), row.integer()}; };
    }

    /// All from one moment. While other writers are kept out, any connection shows the same.
    Status read(std::vector<Query> queries) {
        if (held_ == Held::to_view) {
            const std::lock_guard lock{viewing_};
            if (held_ == Held::to_view) return writer_.run(queries);
        }
        if (queries.size() > 1 && !frozen_) {
            queries.insert(queries.begin(), {begin_viewing});
            queries.push_back({"COMMIT"});
        }
        const std::lock_guard lock{reading_};
        return reader_.start(queries);
    }

    const DatabaseWorld place_;
    const std::string name_;
    const bool frozen_;
    bool writable_;
    WorldId world_;
    std::atomic<Held> held_ = Held::no;
    std::optional<StateRow> locked_state_;
    std::mutex viewing_;  ///< Guards the writer while any thread may read through it.
    Connection writer_;
    std::mutex reading_;
    Connection reader_;
};

Result<std::shared_ptr<Store>> ready_store(const DatabaseWorld& place, bool read_only,
                                           const std::function<Status(PostgresStore&)>& ready) {
    const Result<std::string> database = describe_database(place.url);
    ESKER_TRY(database);
    if (place.name.empty() || place.name.size() > 255 || !is_text(place.name))
        return bad_input("the name of a world in a database is from 1 to 255 bytes of UTF-8");
    if (place.patience < Milliseconds{1} || place.patience > std::chrono::hours{24})
        return bad_input("the patience with a database is from a millisecond to a day");
    const auto store =
        std::make_shared<PostgresStore>(place, concat(in_quotes(place.name), " in ", *database), read_only);
    if (const Status status = ready(*store); !status) return at_place(store->name(), status.error());
    return std::shared_ptr<Store>{store};
}

}  // namespace
}  // namespace postgres

Result<std::shared_ptr<Store>> create_postgres_store(const DatabaseWorld& place, bool replace) {
    return postgres::ready_store(place, false, [&](auto& store) { return store.prepare(replace); });
}

Result<std::shared_ptr<Store>> open_postgres_store(const DatabaseWorld& place, bool read_only) {
    return postgres::ready_store(place, read_only, [](auto& store) { return store.open(); });
}

Result<std::vector<std::string>> database_worlds(const std::string& url) {
    const Result<std::string> database = postgres::describe_database(url);
    ESKER_TRY(database);
    postgres::Connection connection{url, DatabaseWorld{}.patience};
    Result<std::vector<std::string>> names = postgres::world_names(connection);
    if (!names) return at_place(*database, names.error());
    return names;
}

}  // namespace esker
