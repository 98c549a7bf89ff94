#pragma once

#include "store/postgres/reading.hpp"

namespace esker::postgres {

/// Writes within the connection's transaction, which has locked the world's row. It gathers what it is given,
/// so that a commit of up to some megabytes is one round trip.
class Batch final : public Transaction {
public:
    /// A world that is being made has no state.
    Batch(Connection& connection, const WorldId& world, const std::optional<StateRow>& state)
        : connection_(connection), world_(world), state_(state) {}

    Result<std::optional<StateRow>> state() override { return state_; }
    Status put_state(const StateRow& state) override;
    Status put_recipe(const RecipeRow& recipe, const WorldInfo& info) override;
    Status put_grid_block(std::uint64_t grid, int number, ByteView contents) override;
    Status put_page(const PageRow& page) override;
    Status erase_page(const PageKey& key, std::uint64_t revision) override;
    Status put_receipts(std::span<const ReceiptRow> receipts) override;
    Status put_log(std::span<const LogEntry> log) override;
    Status prune(std::int64_t time, std::uint64_t revision) override;
    Status commit() { return send(true); }

private:
    void lock_grids();
    Status send_if_large(std::size_t more_bytes);
    Status send(bool last);

    Connection& connection_;
    const WorldId world_;
    const std::optional<StateRow> state_;
    std::vector<Query> queries_;
    std::vector<PageRow> pages_;
    std::size_t bytes_ = 0;  ///< Since the last round trip.
    std::size_t lot_ = 0;    ///< Bytes of `pages_`.
    bool has_grid_lock_ = false;
};

}  // namespace esker::postgres
