// A quick, coarse look at the ground, to place a camera by.
#pragma once

#include "esker/world.hpp"

namespace esker::render {

class Survey {
public:
    /// At most about `samples` a side. It is empty if the ground cannot be read, or the world is elsewhere.
    Survey(const World& world, const Rect& rect, int samples);

    /// Of the ground, or of the sea above it. Nothing beyond the survey, or where there is no ground.
    std::optional<double> height(double x, double z) const;
    /// Every sample that has ground, raised to the sea.
    const std::vector<Position>& points() const { return points_; }
    bool is_sea(double height) const { return sea_ && height <= *sea_; }
    double spacing() const { return patch_.spacing; }

private:
    Patch patch_;
    std::optional<double> sea_;
    std::vector<Position> points_;
};

/// About how many metres of air lie between a point and the nearest ground or sea.
double clearance(const World& world, const Position& eye);

}  // namespace esker::render
