#include <array>

#include "esker/sync.hpp"

namespace esker {

std::string_view refusal_name(Refusal refusal) {
    static constexpr std::array<std::string_view, 14> names{
        "none",     "malformed",   "version",          "unauthorised", "forbidden", "invalid",  "too_large",
        "too_fast", "cannot_undo", "different_ground", "busy",         "too_slow",  "migrated", "stopping"};
    static_assert(names.size() == static_cast<std::size_t>(Refusal::stopping) + 1);
    const auto index = static_cast<std::size_t>(refusal);
    return index < names.size() ? names[index] : "unknown";
}

}  // namespace esker
