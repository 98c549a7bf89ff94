// The SQL of a save.
#pragma once

#include "store/sqlite/database.hpp"
#include "store/store.hpp"

namespace esker {

/// Writes within the connection's transaction.
class Tables final : public Transaction {
public:
    explicit Tables(Database& database) : database_(database) {}

    Status create();
    /// Fails unless the file is a save that this version reads.
    Status check_format();
    bool has_newer_format();

    Result<RecipeRow> recipe();
    Result<std::optional<Bytes>> grid_block(std::uint64_t grid, int number);
    Result<Listing> listing();
    Result<std::optional<PageRow>> page(const PageKey& key);
    Result<std::vector<std::string>> faults();
    Result<std::vector<ReceiptRow>> receipts(std::span<const std::string> sessions);
    Result<std::vector<ReceiptRow>> all_receipts();

    Result<std::optional<StateRow>> state() override;
    Status put_state(const StateRow& state) override;
    Status put_recipe(const RecipeRow& recipe, const WorldInfo& info) override;
    Status put_grid_block(std::uint64_t grid, int number, ByteView contents) override;
    Status put_page(const PageRow& page) override;
    Status erase_page(const PageKey& key, std::uint64_t revision) override;
    Status put_receipts(std::span<const ReceiptRow> receipts) override;
    Status put_log(std::span<const LogEntry> /*log*/) override { return {}; }
    Status prune(std::int64_t time, std::uint64_t revision) override;

private:
    Database& database_;
};

}  // namespace esker
