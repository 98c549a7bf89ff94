// One revision, as clients and other authorities are told of it.
#pragma once

#include "codec/keeper.hpp"
#include "edit/revision.hpp"

namespace esker::sync::serving {

struct Change {
    struct Written {
        PageKey key;
        std::uint64_t before = 0;  ///< The page's revision until then.
    };

    std::uint64_t revision = 0;
    std::vector<Written> written;  ///< On all levels.
    std::vector<Area> reads;       ///< Indices of pages of level 0. No two overlap.
    Bytes applied;  ///< An `Applied` without age and author. Empty if it can only go out as pages.
    std::string author;
};

/// `samples` are what the edits read. Without edits, it goes out as pages.
Change change_of(const Snapshot& from, const Revision& made, const std::vector<Edit>& edits,
                 std::span<const Area> samples, const std::string& author);

LogEntry log_entry_of(const Change& change);
/// Nothing for an entry that cannot be read.
std::optional<Change> change_in(const LogEntry& entry);

}  // namespace esker::sync::serving
