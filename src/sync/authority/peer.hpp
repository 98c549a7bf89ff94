// All that the authority knows of one connection.
#pragma once

#include <deque>

#include "sync/authority/change.hpp"
#include "sync/authority/followers.hpp"
#include "sync/authority/inbox.hpp"

namespace esker::sync::serving {

/// A request that waits for its answer.
struct Pending {
    Request request;
    std::string author;
    std::vector<Area> reads;   ///< Samples, for each edit.
    Answer refusal;            ///< What was plain when it arrived. It holds unless the request is a repeat.
    std::size_t cost = 0;      ///< In `Channel::queued`.
    std::optional<bool> warm;  ///< Nothing until it has been asked.
    int failures = 0;          ///< Rounds in which its pages could not be loaded.
};

/// A message that waits until the requests before it are answered.
struct Chore {
    ClientMessage message;
    std::uint64_t after = 0;  ///< A value of `Peer::answered`.
    std::size_t cost = 0;
};

/// A page that the client does not have as it stands.
struct Stale {
    std::uint64_t held = 0;  ///< The hash that it has, if that is known.
    bool asked = false;      ///< By a repair, so it goes out even if it is not followed.
};

struct Peer {
    enum class Stage { connected, welcomed, ready, ended };

    Connection id = 0;
    std::shared_ptr<Channel> channel;  ///< None for the authority's own edits.
    Stage stage = Stage::connected;
    double since = 0;  ///< When it connected.
    Player player;
    std::string session;

    std::deque<Pending> requests;
    std::deque<Chore> chores;
    std::uint64_t answered = 0;  ///< How many requests.
    std::uint64_t turn = 0;      ///< When a round last took one of them.

    Coverage coverage;
    ByPage<Stale> stale;
    /// Pages that it was sent without following them, perhaps after it had listed what it holds.
    ByPage<bool> retraced;
    /// The revisions of the coarse pages that it has got or worked out since they were last summed up.
    ByPage<std::uint64_t> coarse;
    ByPage<std::uint64_t> coarse_before;  ///< The same, for the summary that is under way.

    // For its next update.
    std::vector<std::shared_ptr<const Change>> changes;
    std::vector<Answer> answers;
    std::uint32_t syncing = 0;
    bool audit_due = false;

    std::string last_author;
    bool feeding = false;              ///< Whether its last update promised more.
    std::optional<double> stalled;     ///< Since when its link has had no room.
    int failures = 0;                  ///< Updates in a row in which a page could not be loaded.
    std::optional<double> audited;     ///< When. Nothing until it has something to audit.
    std::optional<std::uint64_t> sum;  ///< The last audit, while it holds.
    std::uint64_t seen = 0;            ///< The last revision that was looked at for it.

    // Whether it stands in each of the hub's lines.
    bool asking = false;
    bool busy = false;
    bool owed = false;

    bool ended() const { return stage == Stage::ended; }
};

/// The peers that have some kind of work, so that the others cost nothing.
class Line {
public:
    explicit Line(bool Peer::*member) : member_(member) {}

    void add(Peer& peer) {
        if (!std::exchange(peer.*member_, true)) peers_.push_back(&peer);
    }
    /// Empties it, and gives those that have not ended.
    std::vector<Peer*> take() {
        drop_ended();
        for (Peer* peer : peers_) peer->*member_ = false;
        return std::exchange(peers_, {});
    }
    void drop_ended() {
        std::erase_if(peers_, [](const Peer* peer) { return peer->ended(); });
    }
    const std::vector<Peer*>& peers() const { return peers_; }

private:
    bool Peer::*member_;
    std::vector<Peer*> peers_;
};

}  // namespace esker::sync::serving
