#pragma once

#include "sampling/spot.hpp"
#include "world/state.hpp"

namespace esker {

/// Whether a point is a number, within reach, and within the world's bounds.
bool within_bounds(const WorldInfo& info, const Point& point);

/// The ground around a few points that lie close together and within bounds.
class Vicinity {
public:
    /// What to fetch besides voids.
    enum Content : unsigned { with_heights = 1, with_gradients = 2, with_weights = 4, with_biomes = 8 };

    /// The snapshot must outlive it.
    Vicinity(const World::State& world, const Snapshot& snapshot) : world_(world), snapshot_(snapshot) {}
    Status fetch(const Rect& around, unsigned content);

    bool has_ground(const Point& point) const;
    float height(const Point& point) const;
    Direction normal(const Point& point) const;
    float slope(const Point& point) const;
    float depth(const Point& point) const;
    int biome(const Point& point) const;
    Weights weights(const Point& point) const;
    Surface surface(const Point& point) const;

private:
    Status fetch_weights(const Area& painted, bool edited);

    const World::State& world_;
    const Snapshot& snapshot_;
    Plane voids_;
    Plane heights_;
    Gradient gradient_;
    Planes weights_;
    Planes biomes_;
};

}  // namespace esker
