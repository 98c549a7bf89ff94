// What a database has to do to hold a save. It keeps rows, and neither makes nor checks their checksums.
#pragma once

#include <functional>
#include <optional>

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

/// Changes that nobody sees before they are committed.
class Transaction {
public:
    virtual ~Transaction() = default;
    /// As the last commit left it. Nothing in a new store.
    virtual Result<std::optional<StateRow>> state() = 0;
    virtual Status put_state(const StateRow& state) = 0;
    virtual Status put_recipe(const RecipeRow& recipe) = 0;
    virtual Status put_grid_block(std::uint64_t grid, int number, ByteView contents) = 0;
    virtual Status put_page(const PageRow& page) = 0;
    virtual Status erase_page(const PageKey& key) = 0;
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
    /// What the database finds wrong with its own structure.
    virtual Result<std::vector<std::string>> faults() = 0;

    virtual bool writable() const = 0;
    /// All of it or none, and durable on success. After a failure it may be either.
    virtual Status write(const std::function<Status(Transaction&)>& changes) = 0;
    /// Lets another writer in. Reads go on.
    virtual void stop_writing() = 0;
};

}  // namespace esker
