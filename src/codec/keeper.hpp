// What an authority asks of a save. Several authorities may share one, each through a keeper of its own.
#pragma once

#include <functional>
#include <optional>

#include "codec/bytes.hpp"
#include "world/edits/snapshot.hpp"

namespace esker {

class World;

/// What an authority keeps of one revision, for the other authorities to tell their clients.
struct LogEntry {
    std::uint64_t revision = 0;
    Bytes contents;
};

/// What an authority keeps of one session, so that it carries out no request twice.
struct Receipt {
    std::string session;  ///< Printable ASCII.
    Bytes contents;
};

/// What others have committed since the world's revision, and also a commit of this keeper's own that was
/// reported as failed but went through.
struct News {
    std::uint64_t revision = 0;
    std::vector<PagePointer> pages;  ///< As they now stand, with their revisions. An emptied one is empty.
    std::vector<LogEntry> log;       ///< In order. Old entries may be gone.
    bool migrated = false;           ///< If so, the rest is empty and nothing can be committed.
};

/// A transaction. It is rolled back unless it is committed.
class Round {
public:
    virtual ~Round() = default;
    /// The authority publishes them in the world before it does anything else. From then until the round
    /// ends, any page of the world can be loaded.
    virtual const News& news() const = 0;
    /// In the order of `sessions`, and empty where there is none.
    virtual Result<std::vector<Bytes>> receipts(std::span<const std::string> sessions) = 0;
    /// Writes the pages in which `next` is newer than the news, and ends the round. It is durable on success,
    /// and the authority then publishes `next`. After a failure it may be either.
    virtual Status commit(const Snapshot& next, std::span<const LogEntry> log,
                          std::span<const Receipt> receipts) = 0;
};

/// One round at a time. The keeper lets the world's cache evict the pages that the save holds.
class Keeper {
public:
    virtual ~Keeper() = default;
    /// A round that may write keeps all other writers out until it ends. If the database is out of reach, it
    /// fails soon, and the next call connects again.
    virtual Result<std::unique_ptr<Round>> begin(bool write) = 0;
    /// Whether a round would be likely to bring news. It does not wait.
    virtual bool has_news() = 0;
    /// `wake` is called, from any thread, when `has_news` turns true. An empty one ends that.
    virtual void watch(std::function<void()> wake) = 0;
    /// Whether other authorities may write too, and so want a log.
    virtual bool shared() const = 0;
    /// False for a world other than its own, whose pages would spoil the save.
    virtual bool keeps(const World& world) const = 0;
};

}  // namespace esker
