// The least that an authority does with a keeper.
#pragma once

#include <condition_variable>

#include "codec/keeper.hpp"
#include "edit/revision.hpp"
#include "store/saves.hpp"

namespace esker::test {

class Steward {
public:
    /// The save ends here, and only its keeper is left.
    explicit Steward(Save save) : world(save.world()), keeper(save.keeper()) {}

    /// With its news published.
    Result<std::unique_ptr<Round>> begin(bool write) {
        Result<std::unique_ptr<Round>> round = keeper->begin(write);
        if (!round || (*round)->news().migrated) return round;
        Snapshot next = snapshot();
        for (const PagePointer& page : (*round)->news().pages) next.set(std::make_shared<PageSlot>(page));
        next.revision = (*round)->news().revision;
        publish_snapshot(world.state(), next, {});
        return round;
    }
    News catch_up() { return must(begin(false))->news(); }

    /// The log entry and the session's receipt hold the revision's lowest byte.
    Status commit(Round& round, const Edit& edit, const std::string& session = "one") {
        const Snapshot next = must(revise(world.state(), snapshot(), {&edit, 1}, session)).snapshot;
        const LogEntry entry{next.revision, {static_cast<std::uint8_t>(next.revision)}};
        const Receipt receipt{session, entry.contents};
        Status status = round.commit(next, {&entry, 1}, {&receipt, 1});
        if (status) publish_snapshot(world.state(), next, {});
        return status;
    }
    Status edit(const Edit& edit, const std::string& session = "one") {
        const Result<std::unique_ptr<Round>> round = begin(true);
        return round ? commit(**round, edit, session) : round.error();
    }
    std::vector<Bytes> receipts(const std::vector<std::string>& sessions) {
        return must(must(begin(true))->receipts(sessions));
    }

    /// Whether the keeper has news, or wakes its watcher with some before long.
    bool awaits_news() const {
        std::mutex mutex;
        std::condition_variable woken;
        bool awake = false;
        keeper->watch([&] {
            const std::lock_guard lock{mutex};
            awake = true;
            woken.notify_one();
        });
        std::unique_lock lock{mutex};
        const bool heard =
            keeper->has_news() || woken.wait_for(lock, std::chrono::seconds{30}, [&] { return awake; });
        lock.unlock();
        keeper->watch({});
        return heard;
    }

    Snapshot snapshot() const { return world.state().journal->snapshot(); }

    World world;
    std::shared_ptr<Keeper> keeper;
};

}  // namespace esker::test
