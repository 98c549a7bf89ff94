// The authority's state, and the steps of an update. All but `inbox`, `waker` and the counts belong to the
// thread that holds the turn.
#pragma once

#include <thread>

#include "base/errors.hpp"
#include "sync/authority/peer.hpp"
#include "sync/authority/receipts.hpp"
#include "sync/authority/strokes.hpp"
#include "sync/authority/warming.hpp"

namespace esker::sync::serving {

/// The time that a step may take. It always does some work, and the rest waits for the next update.
class Deadline {
public:
    explicit Deadline(int milliseconds) : end_(Steady::now() + std::chrono::milliseconds{milliseconds}) {}
    bool passed() const { return Steady::now() >= end_; }

private:
    Steady::time_point end_;
};

/// What a round has decided about one request.
struct Verdict {
    Connection connection = 0;
    Answer answer;
    bool repeat = false;
    Player player;
    std::string session;
    Deed deed;
    std::vector<Edit> edits;  ///< As they were amended.
    EditReport report;
    std::optional<Error> error;  ///< Behind a refusal, if it was one.
};

/// What a round has worked out. Nobody hears of it until it is durable.
struct Batch {
    struct Session {
        Ledger ledger;
        bool changed = false;
    };

    std::uint64_t number = 0;
    Snapshot next;
    std::vector<std::shared_ptr<const Change>> changes;
    std::vector<EditedArea> areas;
    std::vector<Verdict> verdicts;
    std::map<std::string, Session> sessions;
};

struct Hub {
    Hub(const World& served, AuthorityOptions given, std::uint64_t probe);

    World world;
    AuthorityOptions options;
    Welcome welcome;  ///< Without the user.
    std::shared_ptr<Waker> waker;
    Inbox inbox;
    std::atomic<bool> outdated = false;

    mutable std::mutex counting;
    AuthorityStats stats;
    template <class T>
    void count(T AuthorityStats::*member, std::type_identity_t<T> more = 1,
               std::type_identity_t<T> fewer = 0) {
        const std::lock_guard lock{counting};
        stats.*member = stats.*member + more - fewer;
    }

    std::mutex turn;
    std::atomic<std::thread::id> turn_holder;
    bool stopped = false;
    double now = 0;                            ///< By the host's clock, at the start of the update.
    bool again = false;                        ///< Whether work was left that could be done at once.
    std::vector<std::function<void()>> hooks;  ///< Calls that wait for a safe point of an update.

    std::unordered_map<Connection, Peer> peers;
    std::vector<Connection> ended;
    Peer issuer;  ///< Of `Authority::issue`.
    Peer owner;   ///< Of edits of the world itself.
    std::optional<Verdict> owners_verdict;
    Line asking{&Peer::asking};  ///< With requests.
    Line busy{&Peer::busy};      ///< With chores.
    Line owed{&Peer::owed};      ///< With something for an update.
    double patrolled = 0;

    struct Allowance {
        double edits = 0;
        double time = 0;
    };
    std::unordered_map<std::string, Allowance> allowances;  ///< By user. A full one is left out.

    std::uint64_t salt = 0;  ///< Random.
    Warmer warmer;
    Ledgers ledgers;
    Strokes strokes;
    std::uint64_t batches = 0;
    std::uint64_t turns = 0;
    std::optional<Batch> in_doubt;  ///< Its commit failed, and may have gone through.

    Followers followers;
    /// Clients have been told of the coarse pages up to this revision.
    std::uint64_t summarised = 0;
    double summarised_at = 0;
    std::vector<PageSummary> unsummarised;  ///< Those of them whose followers are yet to be marked.
    struct EncodedPage {
        std::uint64_t revision = 0;
        Bytes field;
    };
    HashedByPage<EncodedPage> encoded;
    std::size_t encoded_bytes = 0;

    World::State& state() const { return world.state(); }
    Snapshot snapshot() const { return state().journal->snapshot(); }
    /// Bytes of backlog up to which a link is fed with pages and grids.
    std::size_t window() const {
        return std::clamp<std::size_t>(options.limits.backlog_bytes / 4, 1, 4 << 20);
    }
};

/// Runs the host's code, and turns what it throws into an error.
template <class Call>
Status guarded(std::string_view what, const Call& call) {
    try {
        return call();
    } catch (const std::exception& failure) {
        return io_error(what, " failed: ", failure.what());
    } catch (...) {
        return io_error(what, " failed");
    }
}

// connections.cpp
void complain(const Hub& hub, const std::string& message);
void notify(Hub& hub, const Peer& peer, Refusal refusal, const std::string& reason);
void run_hooks(Hub& hub);
/// Drops a peer that cannot keep up.
void send(Hub& hub, Peer& peer, ByteView message);
/// Whether its link can take pages or grids. Drops a peer whose link has long been unable to.
bool has_room(Hub& hub, Peer& peer);
/// Says goodbye, unless the refusal is `none`. The peer lives on until `reap`.
void end(Hub& hub, Peer& peer, Refusal refusal, const std::string& reason);
void end_all(Hub& hub, Refusal refusal, const std::string& reason);
/// Ends the connections whose time is up, and schedules audits.
void patrol(Hub& hub);
void reap(Hub& hub);

// intake.cpp
void take_arrivals(Hub& hub);
/// Queues one of the authority's own requests, and gives it the next number.
void queue_own(Hub& hub, Peer& peer, Request request, std::string author);

// subscriptions.cpp
void do_chores(Hub& hub);
void unfollow(Hub& hub, Peer& peer);
void mark_stale(Hub& hub, Peer& peer, const PageKey& key, Stale stale = {});

// spreading.cpp
/// Queues a published revision for those who follow what it wrote.
void spread(Hub& hub, const std::shared_ptr<const Change>& change);
/// The same for a page that changed in an unknown way.
void spread_page(Hub& hub, const PageKey& key);
/// Marks the coarse pages that clients could not work out, at most once a second.
void summarise(Hub& hub);

// delivery.cpp
void deliver(Hub& hub);

// judging.cpp
/// Adds a verdict to the batch. False if the request has to wait for another round.
bool decide(Hub& hub, Batch& batch, Peer& peer, Pending& pending);

// rounds.cpp
/// Takes in the news, and carries out the requests of those peers that are ready. It calls `then` in
/// any case, and within the round unless that has ended with a commit.
Status run_round(Hub& hub, std::vector<Peer*> asking, const std::function<void()>& then);

}  // namespace esker::sync::serving
