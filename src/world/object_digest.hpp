#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/maths.hpp"
#include "esker/object.hpp"

namespace esker {

/// The objects of one square of the map, sorted into a small grid.
class ObjectDigest {
public:
    /// Takes those of `objects` that the square `holds`.
    ObjectDigest(const Rect& square, std::span<const Object> objects);

    std::size_t bytes() const { return sizeof(ObjectDigest) + objects_.capacity() * sizeof(Object); }

    /// Calls `take(object)` for each object in a box, and for a few beside it.
    template <class Take>
    void for_each_around(const Box& box, const Take& take) const {
        if (box.high.y < heights_.low || box.low.y > heights_.high) return;
        const int first = cell_of(box.low.x, corner_.x);
        const int last = cell_of(box.high.x, corner_.x);
        const int last_row = cell_of(box.high.z, corner_.z);
        for (int row = cell_of(box.low.z, corner_.z); row <= last_row; ++row) {
            const std::uint32_t end = starts_[row * side + last + 1];
            for (std::uint32_t i = starts_[row * side + first]; i < end; ++i) take(objects_[i]);
        }
    }

private:
    static constexpr int side = 16;

    /// It never falls as `metres` rises, so no rounding puts an object outside the cells of a box that holds
    /// it.
    int cell_of(double metres, double corner) const {
        return static_cast<int>(clamped((metres - corner) * cells_per_metre_, 0.0, side - 1.0));
    }

    Point corner_;
    double cells_per_metre_;
    Range heights_{1, 0};                                  ///< Of the bases.
    std::array<std::uint32_t, side * side + 1> starts_{};  ///< Of each cell's objects.
    std::vector<Object> objects_;
};

}  // namespace esker
