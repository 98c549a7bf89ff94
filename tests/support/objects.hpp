// Measuring objects.
#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "support/worlds.hpp"

namespace esker::test {

using Objects = std::vector<Object>;

inline Objects in_order(Objects objects) {
    std::sort(objects.begin(), objects.end(), [](const Object& a, const Object& b) {
        return std::tie(a.position.z, a.position.x, a.id) < std::tie(b.position.z, b.position.x, b.id);
    });
    return objects;
}

inline Objects those(Objects objects, const std::function<bool(const Object&)>& wanted) {
    std::erase_if(objects, std::not_fn(wanted));
    return objects;
}

inline Objects of_rule(const Objects& objects, int rule) {
    return those(objects, [=](const Object& object) { return object.rule == rule; });
}

/// The least distance between an object of one list and another object of the second, which is in order.
inline double least_gap(const Objects& some, const Objects& others) {
    double least = 1e9;
    for (const Object& a : some) {
        auto b = std::partition_point(others.begin(), others.end(), [&](const Object& one) {
            return one.position.z < a.position.z - least;
        });
        for (; b != others.end() && b->position.z < a.position.z + least; ++b) {
            const double gap = std::hypot(a.position.x - b->position.x, a.position.z - b->position.z);
            if (a.id != b->id) least = std::min(least, gap);
        }
    }
    return least;
}

/// Per 100 m².
inline double density_in(const World& world, const Rect& rect) {
    const auto count = static_cast<double>(must(world.objects(rect)).size());
    return 100 * count / ((rect.x1 - rect.x0) * (rect.z1 - rect.z0));
}

}  // namespace esker::test
