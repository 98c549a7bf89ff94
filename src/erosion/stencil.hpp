// Passes over a window in which each sample reads its eight neighbours.
#pragma once

#include "base/plane.hpp"
#include "base/simd.hpp"

namespace esker {

/// Keeps track of the ring of samples that each pass leaves invalid. A pass is one run over memory, across
/// the ends of rows; what wraps around stays within that ring.
class Stencil {
public:
    Stencil(const Area& area, Simd simd) : area_(area), simd_(simd) {}

    std::ptrdiff_t stride() const { return static_cast<std::ptrdiff_t>(area_.columns); }
    Area valid() const { return grown(area_, -ring_); }

    /// Calls `body(index)` for the samples whose neighbours are all valid.
    template <class Body>
    void pass(const Body& body) {
        pass(1, body);
    }

    /// The same for a body that reads up to `reach` samples away.
    template <class Body>
    void pass(int reach, const Body& body) {
        ring_ += reach;
        assert(!valid().empty());
        const std::ptrdiff_t first = ring_ * (stride() + 1);
        for_each_lane(simd_, area_.count() - 2 * first, [=](std::ptrdiff_t i) { body(first + i); });
    }

private:
    Area area_;
    Simd simd_;
    int ring_ = 0;
};

/// Calls `visit(offset, nearness)` for the eight neighbours. Nearness is 1 over the distance in cells.
template <class Visit>
[[gnu::always_inline]] inline void for_each_neighbour(std::ptrdiff_t stride, const Visit& visit,
                                                      float diagonal = 0.70710678F) {
    visit(-1, 1.0F);
    visit(1, 1.0F);
    visit(-stride, 1.0F);
    visit(stride, 1.0F);
    visit(-stride - 1, diagonal);
    visit(-stride + 1, diagonal);
    visit(stride - 1, diagonal);
    visit(stride + 1, diagonal);
}

}  // namespace esker
