#pragma once

#include "formats/meshes/surface.hpp"

namespace esker {

/// The downward rays of one sample: a square of them that fills its cell, and one through its middle.
/// They are met with triangles in double precision, and give a vertex's height exactly.
class RayBundle {
public:
    RayBundle(int supersample, double spacing);

    /// Metres from the middle to beyond the farthest triangle that can be hit, along x or z.
    double reach() const { return offsets_.back() + tolerance_; }

    /// Moves the bundle, and forgets what it hit.
    void aim(const Point& middle);
    void meet(const Triangle& triangle);
    /// NaN for a void. A ray counts only if the one opposite hits too, so a slope keeps its height up to its
    /// border.
    float height() const;

private:
    struct Hit {
        double height;
        double rank;  ///< The highest wins.
    };

    /// `triangle` is relative to the middle, and faces up.
    void cast(const Triangle& triangle, const Point& ray, double margin, Hit& top) const;

    std::vector<double> offsets_;  ///< Of the rays from the middle, along either axis.
    double tolerance_;
    Point middle_;
    std::vector<Hit> hits_;  ///< Row by row.
    Hit middle_hit_{};
};

}  // namespace esker
