// Choosing a look by the words in a name.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/text.hpp"

namespace esker::render {

/// The entry whose `words`, with spaces between, has the one that ends last in `name`: "rocky_grass" is
/// grass. Of two that end together the longer wins, so "sandstone" is not stone. Null if there is none.
template <class Table>
auto find_by_words(const Table& table, std::string_view name) -> decltype(&table[0]) {
    const std::string text = lower_case(name);
    decltype(&table[0]) found = nullptr;
    std::pair<std::size_t, std::size_t> best;
    for (const auto& entry : table) {
        for (std::string_view rest = entry.words; !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find(' '));
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
            const std::size_t at = text.rfind(word);
            if (at == text.npos || std::pair{at + word.size(), word.size()} <= best) continue;
            best = {at + word.size(), word.size()};
            found = &entry;
        }
    }
    return found;
}

}  // namespace esker::render
