// A world that shows the confirmed pages, with the client's open requests laid over them.
#pragma once

#include <deque>

#include "sync/client/confirmed.hpp"

namespace esker::sync {

class Predictions {
public:
    /// Notes edits that the world is about to show. `from` is what it shows so far.
    void add(std::uint64_t request, std::span<const Edit> edits, const Snapshot& from, const Revision& result,
             double spacing);
    void answer(std::uint64_t request, bool accepted);
    /// The authority has sent a page that is not followed, which is newer than the edits accepted so far.
    void overtake(const PageKey& key);
    /// Whether an accepted edit is still shown by its prediction.
    bool has_accepted() const;
    /// For a new world, which shows none of them.
    void start_again();

    /// Drops the answered ones, and works out those again whose ground has changed. Gives the pages that the
    /// world may now show wrongly, as they should be.
    ByPage<Snapshot::Slot> rebase(ConfirmedPages& confirmed, const FollowedPages& followed,
                                  const std::string& author, double spacing);

private:
    struct Guess {
        enum class Fate { open, accepted, refused };

        std::uint64_t request = 0;
        std::vector<Edit> edits;
        Fate fate = Fate::open;
        bool worked_out = false;
        ByPage<std::uint64_t> inputs;  ///< The hashes of the pages that it changed, and of those around.
        std::vector<Snapshot::Slot> outputs;
        PageKeySet overtaken;

        void note(const Snapshot& from, const Revision& result, double spacing);
        void keep_untold(ConfirmedPages& confirmed, const FollowedPages& followed,
                         const ByPage<std::uint64_t>& expected) const;
    };

    void drop_answered(ConfirmedPages& confirmed, const FollowedPages& followed);

    std::deque<Guess> guesses_;  ///< In order of request.
    PageKeySet shown_;           ///< The pages that the world has from a guess.
    bool outdated_ = false;
};

}  // namespace esker::sync
