#include "world/object_digest.hpp"

#include <numeric>

#include "sampling/sites.hpp"

namespace esker {

ObjectDigest::ObjectDigest(const Rect& square, std::span<const Object> objects)
    : corner_{square.x0, square.z0}, cells_per_metre_(side / (square.x1 - square.x0)) {
    const auto for_each_own = [&](const auto& take) {
        for (const Object& object : objects) {
            const auto& [x, y, z] = object.position;
            if (holds(square, {x, z})) take(object, cell_of(z, corner_.z) * side + cell_of(x, corner_.x));
        }
    };
    for_each_own([&](const Object& /*object*/, int cell) { ++starts_[cell + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    objects_.resize(starts_.back());
    auto next = starts_;
    for_each_own([&](const Object& object, int cell) { objects_[next[cell]++] = object; });
    if (!objects_.empty()) heights_ = {objects_[0].position.y, objects_[0].position.y};
    for (const Object& object : objects_)
        heights_ = {lesser(heights_.low, object.position.y), greater(heights_.high, object.position.y)};
}

}  // namespace esker
