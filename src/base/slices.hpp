#pragma once

#include <functional>
#include <list>

#include "base/plane.hpp"

namespace esker {

/// Long work as a list of short slices, so that it can pause between any two. What a running slice adds comes
/// next, ahead of those that were waiting. A slice is destroyed once it has run, with all that it holds.
///
/// A `cost` is a rough guess at the nanoseconds for one sample. It moves the cuts, and never a result.
class Slices {
public:
    /// The cost that one slice aims for.
    static constexpr std::int64_t grain = 400'000;

    Slices() = default;
    Slices(const Slices&) = delete;
    Slices& operator=(const Slices&) = delete;

    template <class Slice>
    void add(Slice slice) {
        add_until([slice = std::move(slice)] {
            slice();
            return true;
        });
    }

    /// Runs `slice` again and again until it returns true. It may add others only on that last turn.
    void add_until(std::function<bool()> slice) { waiting_.insert(next_, std::move(slice)); }

    /// Calls `slice(band)` for bands of whole rows, in order.
    template <class Slice>
    void add_bands(const Area& area, int cost, Slice slice) {
        const std::int64_t rows = ceil_div(area.rows, ceil_div(area.rows, band_of(area, cost).rows));
        add_until([area, slice = std::move(slice), rows, z = area.z]() mutable {
            slice(overlap(area, {area.x, z, area.columns, rows}));
            return (z += rows) >= area.end_z();
        });
    }

    /// Fills a plane with what `make(band)` gives. The plane must stay where it is until then.
    template <class Make>
    void add_made(Plane& plane, int cost, Make make) {
        add_bands(plane.area(), cost,
                  [&plane, make = std::move(make)](const Area& band) { plane.paste(make(band), band); });
    }

    void add_fill(Plane& plane, float value) {
        add_bands(plane.area(), 4, [&plane, value](const Area& band) {
            std::fill_n(plane.at(band.x, band.z), band.count(), value);
        });
    }

    /// Keeps something alive until the slices that have been added so far have run.
    void hold(std::shared_ptr<const void> state) {
        add([state = std::move(state)] {});
    }

    /// As large as any band of an area.
    static Area band_of(const Area& area, int cost) {
        return {area.x, area.z, area.columns,
                std::clamp<std::int64_t>(grain / (cost * area.columns), 1, area.rows)};
    }

    bool done() const { return waiting_.empty(); }

    void step() {
        next_ = std::next(waiting_.begin());
        if (waiting_.front()()) waiting_.pop_front();
        next_ = waiting_.end();
    }

    void finish() {
        while (!done()) step();
    }

private:
    std::list<std::function<bool()>> waiting_;
    std::list<std::function<bool()>>::iterator next_ = waiting_.end();  ///< What is added goes before this.
};

}  // namespace esker
