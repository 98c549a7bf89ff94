#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <span>
#include <unordered_map>

#include "esker/edit.hpp"
#include "world/edits/snapshot.hpp"

namespace esker {

/// The pages as they were before some edits and after them.
struct Stroke {
    struct Step {
        PagePointer before;
        PagePointer after;
    };
    std::vector<Step> steps;
    std::vector<EditedArea> areas;
    std::size_t bytes = 0;
    std::map<PageKey, std::size_t> places;  ///< Of the steps, once a second edit has joined the first.
};

/// The names of kinds of object beyond the recipe's, numbered as they turn up. Any thread may call it.
class AssetNames {
public:
    int number_of(const std::string& name);
    /// Null if there is none. It lives as long as this does.
    const std::string* name_of(int number) const;

private:
    mutable std::mutex mutex_;
    std::deque<std::string> names_;
    std::unordered_map<std::string, int> numbers_;
};

/// Takes a world's edits in its place, where others have a say in them. Called without the journal's locks.
class EditRoute {
public:
    virtual ~EditRoute() = default;
    virtual Result<EditReport> apply(std::span<const Edit> edits, const EditOptions& options) = 0;
    virtual Result<bool> undo() = 0;
    virtual Result<bool> redo() = 0;
};

/// A world's latest snapshot, and its history.
class Journal {
public:
    using Listener = std::function<void(const EditedArea& area, std::uint64_t revision)>;

    /// Any thread may ask, also during an edit.
    Snapshot snapshot() const;
    std::uint64_t revision() const { return revision_; }

    /// Gives a world that has no edits those of a save, before anything has read it.
    void open(const std::shared_ptr<PageSource>& source, std::span<const PageSummary> pages,
              std::uint64_t revision);
    /// Says that the source now holds the pages that a snapshot changed after a revision, so they may be
    /// evicted.
    void release(const Snapshot& saved, std::uint64_t since, const std::shared_ptr<PageSource>& source,
                 TileCache& cache);

    /// Null unless the world is a client's or an authority's.
    std::shared_ptr<EditRoute> route() const;
    void set_route(std::shared_ptr<EditRoute> route);

    /// Held for the whole of an edit, an undo or a redo. It guards the members that follow.
    std::recursive_mutex editing;
    void publish(const Snapshot& snapshot);
    std::deque<Stroke> done;
    std::vector<Stroke> undone;
    std::size_t history_bytes = 0;
    int open_strokes = 0;         ///< `begin_stroke` calls without their end.
    bool stroke_started = false;  ///< Whether the last of `done` is the open one.

    /// Odd while what rays have cached may be older than the snapshot.
    std::atomic<std::uint64_t> sequence = 0;
    /// Whether the world is a client's, and lacks pages of some place or level.
    std::atomic<bool> partial = false;
    AssetNames assets;

    std::recursive_mutex listening;  ///< Held while listeners run. It guards their list.
    std::vector<std::shared_ptr<Listener>> listeners;
    /// Tells the listeners of a change. One that a listener makes waits until all have heard of earlier ones.
    void announce(std::span<const EditedArea> areas, std::uint64_t revision);

private:
    struct Notice {
        std::shared_ptr<Listener> listener;
        EditedArea area;
        std::uint64_t revision = 0;
    };
    std::deque<Notice> notices_;  ///< Guarded by `listening`.
    bool announcing_ = false;     ///< Likewise.

    mutable std::mutex mutex_;
    Snapshot latest_;
    std::shared_ptr<EditRoute> route_;
    std::atomic<std::uint64_t> revision_ = 0;
};

}  // namespace esker
