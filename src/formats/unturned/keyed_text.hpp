// The game's text files: JSON as people write it by hand, and Level.hierarchy, which is JSON without colons
// and commas.
#pragma once

#include <string_view>
#include <vector>

#include "esker/result.hpp"

namespace esker::unturned {

/// It points into the text that was parsed.
struct Entry {
    enum class Kind { word, list, table };

    Kind kind = Kind::table;
    std::string_view key;
    std::string_view text;  ///< A word within its quotes, or a list or table with its brackets.
    std::vector<Entry> items;

    const Entry* find(std::string_view name, Kind of_kind) const;
};

/// The outermost table needs no braces. Comments, stray commas and a byte order mark are let through.
Result<Entry> parse_keyed_text(std::string_view text);

/// Whether Config.json leaves `Use_Legacy_Ground` on.
Result<bool> parse_config(std::string_view bytes);

}  // namespace esker::unturned
