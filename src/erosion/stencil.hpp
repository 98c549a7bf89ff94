// Passes over a window in which each sample reads its eight neighbours.
#pragma once

#include "base/simd.hpp"
#include "base/slices.hpp"

namespace esker {

/// Keeps track of the ring of samples that each pass leaves invalid. A pass is one run over memory, across
/// the ends of rows; what wraps around stays within that ring.
class Stencil {
public:
    Stencil(Slices& slices, const Area& area, Simd simd) : slices_(slices), area_(area), simd_(simd) {}

    std::ptrdiff_t stride() const { return static_cast<std::ptrdiff_t>(area_.columns); }
    Area valid() const { return grown(area_, -ring_); }

    /// Adds slices that call `body(index)` for the samples whose neighbours, up to `reach` away, are all
    /// valid. Planes may be swapped between passes at once, as long as their memory lasts until the slices
    /// have run.
    template <class Body>
    void pass(const Body& body, int reach = 1) {
        ring_ += reach;
        assert(!valid().empty());
        const std::int64_t ends = ring_ * (area_.columns + 1);
        slices_.add_bands(
            {0, ends, 1, area_.count() - 2 * ends}, cost, [body, simd = simd_](const Area& run) {
                for_each_lane(simd, run.rows,
                              [body, first = static_cast<std::ptrdiff_t>(run.z)](std::ptrdiff_t i) {
                                  body(first + i);
                              });
            });
    }

private:
    static constexpr int cost = 8;

    Slices& slices_;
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
