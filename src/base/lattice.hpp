#pragma once

#include "base/area.hpp"

namespace esker {

/// A block of samples placed on the map. Positions come from global indices, so no window shifts a bit.
struct Lattice {
    Area area;
    double spacing = 1;  ///< Metres between samples.

    double x(std::int64_t column) const { return static_cast<double>(column) * spacing; }
    double z(std::int64_t row) const { return static_cast<double>(row) * spacing; }
    Rect extent() const { return extent_of(area, spacing); }
    bool operator==(const Lattice&) const = default;
};

}  // namespace esker
