// What a database has to do to hold a save. It keeps rows, and neither makes nor checks their checksums.
#pragma once

#include <functional>
#include <optional>

#include "codec/keeper.hpp"
#include "codec/recipe_codec.hpp"
#include "world/edits/snapshot.hpp"

namespace esker {

inline constexpr int save_format = 1;

/// What each save writes anew. The sums show when a row is lost or stale.
struct StateRow {
    std::uint64_t revision = 0;
    std::uint64_t key_sum = 0;
    std::uint64_t hash_sum = 0;
    std::uint64_t checksum = 0;
};

struct PageRow {
    PageSummary summary;
    std::uint64_t recipe_hash = 0;
    std::string author;
    std::int64_t time = 0;
    std::uint64_t checksum = 0;
    Bytes contents;
};

/// One save's state and pages.
struct Listing {
    StateRow state;
    std::vector<PageSummary> pages;
};

struct ReceiptRow {
    Receipt receipt;
    std::int64_t time = 0;  ///< Seconds since 1970.
};

/// Changes that nobody sees before they are committed.
class Transaction {
public:
    virtual ~Transaction() = default;
    /// As the last commit left it. Nothing in a new store.
    virtual Result<std::optional<StateRow>> state() = 0;
    virtual Status put_state(const StateRow& state) = 0;
    /// The info repeats some of the recipe, for those who query the database.
    virtual Status put_recipe(const RecipeRow& recipe, const WorldInfo& info) = 0;
    virtual Status put_grid_block(std::uint64_t grid, int number, ByteView contents) = 0;
    virtual Status put_page(const PageRow& page) = 0;
    virtual Status erase_page(const PageKey& key, std::uint64_t revision) = 0;
    /// Of different sessions.
    virtual Status put_receipts(std::span<const ReceiptRow> receipts) = 0;
    /// Only a shared store keeps it.
    virtual Status put_log(std::span<const LogEntry> log) = 0;
    /// Forgets the receipts from before a time, and the log before a revision.
    virtual Status prune(std::int64_t time, std::uint64_t revision) = 0;
};

/// What a store holds beyond some revision.
struct StoreNews {
    bool replaced = false;  ///< By another world, or by none. The rest is then empty.
    StateRow state;
    std::vector<PageRow> pages;  ///< An emptied one has the hash 0, and only its summary counts.
    std::vector<LogEntry> log;
};

/// What a store can do besides if it has several writers.
class Sharing {
public:
    /// Hears of a revision that the store has reached, or with nothing, that anything may have happened.
    using Hint = std::function<void(std::optional<std::uint64_t> revision)>;

    virtual ~Sharing() = default;
    /// Reads give the store as it is now, until `let_go` or the end of the next `write`, which has to be
    /// announced.
    virtual Result<StoreNews> hold(std::uint64_t since, bool write) = 0;
    virtual void let_go() = 0;
    /// Hints come from another thread for as long as the result lives.
    virtual std::shared_ptr<void> listen(Hint hint) = 0;
};

/// Any thread may read, also from within a `write`, of which there is one at a time. A new store comes to
/// exist, and can be read, with its first write. Errors give the reason; the caller adds the name.
class Store {
public:
    virtual ~Store() = default;
    /// For messages.
    virtual const std::string& name() const = 0;

    virtual Result<RecipeRow> recipe() = 0;
    virtual Result<std::optional<Bytes>> grid_block(std::uint64_t grid, int number) = 0;
    /// Reads no page's contents.
    virtual Result<Listing> listing() = 0;
    virtual Result<std::optional<PageRow>> page(const PageKey& key) = 0;
    /// Of those sessions that have one, in any order.
    virtual Result<std::vector<ReceiptRow>> receipts(std::span<const std::string> sessions) = 0;
    virtual Result<std::vector<ReceiptRow>> all_receipts() = 0;
    /// What the database finds wrong with its own structure.
    virtual Result<std::vector<std::string>> faults() = 0;

    virtual bool writable() const = 0;
    /// All of it or none, and durable on success. After a failure it may be either.
    virtual Status write(const std::function<Status(Transaction&)>& changes) = 0;
    /// Lets another writer in. Reads go on.
    virtual void stop_writing() = 0;
    /// Null unless this and others may write at once.
    virtual Sharing* sharing() { return nullptr; }
};

}  // namespace esker
