#pragma once

#include <map>

#include "esker/world.hpp"

namespace esker::scripting {

/// Counts a world's added objects by group. The pages are the only record, so the counts follow undo, saves
/// and the game's own edits.
class Census {
public:
    /// Reads the pages that have changed since the last call.
    Status update(const World& world);

    /// Group 0 has the objects without one. No count is 0.
    const std::map<std::uint32_t, std::int64_t>& groups() const { return groups_; }
    std::int64_t count(std::uint32_t group) const { return groups_.contains(group) ? groups_.at(group) : 0; }
    std::int64_t total() const { return total_; }
    /// The pages that have some of a group, in metres.
    std::vector<Rect> places_of(std::uint32_t group, double spacing) const;

private:
    using Counts = std::map<std::uint32_t, std::int64_t>;
    void tally(const Counts& counts, int sign);

    std::uint64_t revision_ = 0;
    std::map<std::pair<std::int64_t, std::int64_t>, Counts> pages_;
    Counts groups_;
    std::int64_t total_ = 0;
};

}  // namespace esker::scripting
