// What a server tells of itself: its health and its metrics.
#pragma once

#include <atomic>
#include <chrono>

#include "codec/keeper.hpp"
#include "esker/sync.hpp"

namespace esker::net {

/// Passes all on to a keeper, and notes whether its store answers. An idle authority would never find out, so
/// one whose store is shared, and may thus be far away, is made to ask for news now and then.
class WatchedKeeper : public Keeper {
public:
    explicit WatchedKeeper(std::shared_ptr<Keeper> keeper) : keeper_(std::move(keeper)) {}

    Result<std::unique_ptr<Round>> begin(bool write) override;
    bool has_news() override;
    void watch(std::function<void()> wake) override { keeper_->watch(std::move(wake)); }
    bool shared() const override { return keeper_->shared(); }
    bool keeps(const World& world) const override { return keeper_->keeps(world); }

    bool reachable() const { return reachable_; }

private:
    std::shared_ptr<Keeper> keeper_;
    std::atomic<bool> reachable_ = true;
    std::atomic<std::chrono::steady_clock::time_point> next_probe_;
};

/// In Prometheus's text format.
std::string metrics_text(const AuthorityStats& stats, const World& world, bool healthy);

}  // namespace esker::net
