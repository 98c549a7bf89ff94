#pragma once

#include "esker/streamer.hpp"
#include "stream/item.hpp"

namespace esker {

/// Writes down an update's changes, and keeps them within its budgets.
class Ledger {
public:
    void begin(std::uint64_t update_number, const Budgets& budgets);
    std::span<const Change> changes() const { return changes_; }

    int spawns_left() const { return left_.spawns; }
    int rebuilds_left() const { return left_.rebuilds; }
    bool may_drop() const { return left_.despawns > 0; }
    /// Whether this update has added or replaced it. The game will then see any further change to it as well.
    bool has_sent(const Item& item) const { return item.sent_in == update_number_; }
    bool may_replace(const Item& item) const { return left_.rebuilds > 0 || has_sent(item); }

    void add(Item& item);
    void set_shown(Item& item, bool shown);
    void replace(Item& item);
    void drop(Item& item);

private:
    struct Slots {
        int count = 0;
        std::vector<int> free;
    };

    void write(Change::Action action, const Item& item);

    std::uint64_t update_number_ = 0;
    Budgets left_;
    std::vector<Change> changes_;
    std::array<Slots, kind_count> slots_;
};

}  // namespace esker
