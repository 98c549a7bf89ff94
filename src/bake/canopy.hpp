#pragma once

#include <array>

#include "base/plane.hpp"
#include "esker/world.hpp"

namespace esker {

/// Objects as the preview shows them: shaded crowns with shadows, or a tint where they are smaller than a
/// pixel. It changes the ground's colour before that is lit, so a wooded hill keeps its shape.
class Canopy {
public:
    Canopy(const WorldInfo& info, const Area& area);

    /// Metres beyond an area from which an object may show in it.
    static double reach(const WorldInfo& info);

    /// Later objects lie on top.
    void draw(const Object& object, const World& world);
    /// Lays one row over colours in linear light, each channel as long as the row.
    void cover(std::int64_t z, const std::array<float*, 3>& channels, Simd simd) const;

private:
    /// In pixels.
    struct Disc {
        Point centre;
        float radius;
    };

    /// Calls `paint(index, share, east, south)` for the pixels that a disc covers. The last two say where on
    /// the disc a pixel is, in radii.
    template <class Paint>
    void fill(const Disc& disc, const Paint& paint) const;

    const WorldInfo& info_;
    double south_;                 ///< The sign of z that leads south.
    Plane sunlight_;               ///< The share of the ground's light that no shadow takes.
    Plane gaps_;                   ///< The share of the ground that no crown hides.
    std::array<Plane, 3> crowns_;  ///< Their colour, times their share.
};

}  // namespace esker
