#include "sync/authority/followers.hpp"

#include "sync/coverage.hpp"

namespace esker::sync::serving {
namespace {

int tier_of(const Area& block) {
    int tier = 0;
    while ((std::int64_t{1} << tier) < std::max(block.columns, block.rows)) ++tier;
    return tier;
}

bool any_holds(std::span<const Area> blocks, const PageKey& key) {
    return std::any_of(blocks.begin(), blocks.end(),
                       [&key](const Area& block) { return block.contains(key.x, key.z); });
}

}  // namespace

Coverage::Coverage(std::span<const Rect> areas, double horizon, double spacing) {
    for (int level = 0; level <= max_level; ++level) {
        std::vector<Area>& blocks = levels_[level];
        for (const Rect& area : areas) {
            const Area block =
                level == 0 ? pages_of(area, spacing) : coarse_pages_of(area, horizon, level, spacing);
            const auto covers_it = [&block](const Area& other) { return covers(other, block); };
            if (!block.empty() && std::none_of(blocks.begin(), blocks.end(), covers_it))
                blocks.push_back(block);
        }
    }
}

bool Coverage::holds(const PageKey& key) const {
    return any_holds(levels_[key.level], key);
}

void Coverage::for_each(const Snapshot& snapshot, int level,
                        const std::function<void(const PageSummary&)>& take) const {
    const std::span<const Area> all = levels_[level];
    for (std::size_t i = 0; i < all.size(); ++i) {
        snapshot.for_each_in(level, all[i], [&](const PageSlot& slot) {
            if (!any_holds(all.first(i), slot.summary.key)) take(slot.summary);
        });
    }
}

void Followers::add(Peer& peer, const Coverage& coverage, int level) {
    for (const Area& block : coverage.blocks(level)) {
        const int tier = tier_of(block);
        const Area under = tiles_under(block, std::int64_t{1} << tier);
        ++tiers_[level][tier];
        for (std::int64_t i = 0; i < under.count(); ++i)
            squares_[level][nth_key(tier, under, i)].push_back({&peer, block});
    }
}

void Followers::remove(Peer& peer, const Coverage& coverage, int level) {
    for (const Area& block : coverage.blocks(level)) {
        const int tier = tier_of(block);
        const Area under = tiles_under(block, std::int64_t{1} << tier);
        if (--tiers_[level][tier] == 0) tiers_[level].erase(tier);
        for (std::int64_t i = 0; i < under.count(); ++i) {
            const auto square = squares_[level].find(nth_key(tier, under, i));
            if (square == squares_[level].end()) continue;
            std::erase_if(square->second, [&peer](const Entry& entry) { return entry.peer == &peer; });
            if (square->second.empty()) squares_[level].erase(square);
        }
    }
}

void Followers::find(const PageKey& key, std::vector<Peer*>& found) const {
    for (const auto& [tier, count] : tiers_[key.level]) {
        const auto square = squares_[key.level].find({tier, key.x >> tier, key.z >> tier});
        if (square == squares_[key.level].end()) continue;
        for (const Entry& entry : square->second) {
            if (entry.block.contains(key.x, key.z)) found.push_back(entry.peer);
        }
    }
}

}  // namespace esker::sync::serving
