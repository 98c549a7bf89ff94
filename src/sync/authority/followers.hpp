// Which pages a connection follows, and which connections follow a page.
#pragma once

#include "sync/authority/keys.hpp"
#include "world/edits/snapshot.hpp"

namespace esker::sync::serving {

struct Peer;

/// The pages of one subscription.
class Coverage {
public:
    Coverage() = default;
    Coverage(std::span<const Rect> areas, double horizon, double spacing);

    /// Of page indices. They may overlap.
    const std::vector<Area>& blocks(int level) const { return levels_[level]; }
    bool holds(const PageKey& key) const;
    /// Calls `take` once for each of a level's pages that is not empty.
    void for_each(const Snapshot& snapshot, int level,
                  const std::function<void(const PageSummary&)>& take) const;

private:
    std::array<std::vector<Area>, max_level + 1> levels_;
};

/// Each block is filed under at most four squares about as wide as itself, so a lookup meets only
/// subscriptions near the page, whatever their sizes.
class Followers {
public:
    void add(Peer& peer, const Coverage& coverage, int level);
    void remove(Peer& peer, const Coverage& coverage, int level);
    /// Appends them. One may come more than once.
    void find(const PageKey& key, std::vector<Peer*>& found) const;

private:
    struct Entry {
        Peer* peer = nullptr;
        Area block;
    };
    /// For each level. A square's `level` is its tier: it is 2^tier pages wide.
    std::array<HashedByPage<std::vector<Entry>>, max_level + 1> squares_;
    /// For each level, how many blocks each tier has.
    std::array<std::map<int, int>, max_level + 1> tiers_;
};

}  // namespace esker::sync::serving
