// Talus: pairs of samples trade what lies above the angle of repose, so no mass is lost and no extreme grows.
#pragma once

#include <vector>

#include "erosion/eroded.hpp"
#include "erosion/rock.hpp"

namespace esker {

struct Thermal {
    double strength = 1;
    double talus = 34;     ///< Degrees.
    double distance = 30;  ///< Metres that debris travels, about.
    Rock rock;
    std::uint32_t seed = 0;
};

/// Trades first between distant samples and then between ever nearer ones, which takes a few rounds where
/// neighbours alone would take thousands.
class ThermalLevel {
public:
    ThermalLevel(const Thermal& settings, double cell);

    int reach() const { return reach_; }
    /// Adds the slices that make the change and the sediment over an area grown by the reach, within which
    /// they are valid.
    void erode(Slices& slices, const Area& area, ReadHeights read, Eroded& eroded, Simd simd) const;
    /// The most that those slices hold at once.
    std::size_t working_bytes(const Area& area) const;

private:
    /// One of a round's eight partners, in cells. The others follow by turns of 45 degrees.
    struct Round {
        int x, z;
    };

    Thermal settings_;
    double cell_;
    std::vector<Round> rounds_;
    int reach_ = 0;
};

}  // namespace esker
