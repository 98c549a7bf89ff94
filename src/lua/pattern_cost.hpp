// Lua's pattern matching cannot be interrupted, and a short pattern can backtrack for years. So the sandbox
// first goes through the same search here, where it can count the steps and stop.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace esker::scripting {

/// Counts the matches from `start` on, up to `matches`. `spend` hears of steps as they are taken, and stops
/// the search by throwing.
std::size_t rehearse_search(std::string_view text, std::string_view pattern, bool anchored, std::size_t start,
                            std::size_t matches, const std::function<void(std::size_t steps)>& spend);

}  // namespace esker::scripting
