// What each session can undo and redo.
#pragma once

#include <list>
#include <map>

#include "sync/authority/delta.hpp"

namespace esker::sync::serving {

enum class Action { edit, undo, redo };

/// A request that was answered for the first time.
struct Deed {
    Action action = Action::edit;
    bool joins_stroke = false;
    bool refused = false;
    std::uint64_t number = 0;
    /// The session's request before it, which another authority may have answered.
    std::uint64_t previous = 0;
    Delta delta;  ///< Of an edit.
};

/// Beyond its bytes, the strokes that were made longest ago are forgotten, whoever made them.
class Strokes {
public:
    explicit Strokes(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// What an undo or a redo would take: nothing if there is no such stroke, and an error if it is
    /// forgotten.
    Result<std::span<const Delta>> next(const std::string& session, const Deed& deed) const;
    void record(const std::string& session, Deed deed);

private:
    struct Kept {
        std::vector<Delta> deltas;
        std::size_t bytes = 0;
        std::uint64_t age = 0;
    };
    struct History {
        std::list<Kept> done;
        std::list<Kept> undone;
        std::uint64_t last = 0;  ///< Request.
        std::uint64_t age = 0;
        bool open =
            false;  ///< Whether a stroke goes on: the last of `done`, or a forgotten one if that is empty.
        bool forgot_done = false;
        bool forgot_undone = false;
    };
    using Histories = std::map<std::string, History>;

    void renew(std::uint64_t& age, Histories::iterator owner);
    void drop_oldest(std::list<Kept>& strokes);
    void add(Histories::iterator owner, Delta delta);
    void trim();

    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::uint64_t clock_ = 0;
    Histories histories_;
    /// Every stroke and every history. A history is younger than all its strokes.
    std::map<std::uint64_t, Histories::iterator> by_age_;
};

}  // namespace esker::sync::serving
