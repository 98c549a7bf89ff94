#include "generate/scatter/crowding.hpp"

#include "base/maths.hpp"

namespace esker {

double spacing_between(const ScatterSettings& a, const ScatterSettings& b) {
    if (a.kind == b.kind) return greater(a.min_spacing, b.min_spacing);
    const auto wanted = [](const ScatterSettings& rule, const std::string& kind) {
        const bool named = std::find(rule.others.begin(), rule.others.end(), kind) != rule.others.end();
        return named || rule.others.empty() ? rule.spacing_from_others : 0;
    };
    return greater(wanted(a, b.kind), wanted(b, a.kind));
}

Crowd::Crowd(const std::vector<Object>& objects, double depth) : depth_(depth) {
    members_.reserve(objects.size());
    for (const Object& object : objects)
        members_.push_back({std::floor(object.position.z / depth), {object.position.x, object.position.z}});
    // Ties may fall either way, as the answer is only yes or no.
    std::sort(members_.begin(), members_.end(),
              [](const Member& a, const Member& b) { return before(a, b); });
}

bool Crowd::has_one_within(double distance, const Position& position) const {
    const auto first_row = static_cast<std::int64_t>(std::floor((position.z - distance) / depth_));
    const auto last_row = static_cast<std::int64_t>(std::floor((position.z + distance) / depth_));
    for (std::int64_t row = first_row; row <= last_row; ++row) {
        const Member first{static_cast<double>(row), {position.x - distance, 0}};
        const Member last{first.row, {position.x + distance, 0}};
        auto member = std::lower_bound(members_.begin(), members_.end(), first,
                                       [](const Member& a, const Member& b) { return before(a, b); });
        for (; member != members_.end() && !before(last, *member); ++member) {
            const Point away{member->point.x - position.x, member->point.z - position.z};
            if (away.x * away.x + away.z * away.z < distance * distance) return true;
        }
    }
    return false;
}

}  // namespace esker
