// Navigation: where an agent can walk, and how it gets from here to there. The component esker::nav, on
// Recast and Detour.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "esker/world.hpp"

class dtNavMesh;

namespace esker {

/// An agent, and the part of the world that it walks in.
struct NavSettings {
    std::optional<Rect> area;  ///< By default all of a finite world.
    double radius = 0.5;       ///< Metres that it keeps from trunks, holes, the sea and steep ground.
    double height = 2;         ///< Metres. It passes under a trunk that is higher above the ground.
    double step = 0.4;         ///< Metres. It steps over a trunk or a ledge that is no taller.
    double max_slope = 45;     ///< Degrees, from 1 to 80.
    double wade = 0;           ///< Metres of sea that it walks through.
    /// Metres to which the mesh's edges are traced. By default half the radius, or more in a large area, held
    /// from 0.1 to 1.
    std::optional<double> cell;
};

/// A handle: copies share one mesh. It follows its world's edits. Every member may be called from any thread.
class NavMesh {
public:
    /// Builds every tile, on the host's jobs.
    static Result<NavMesh> build(const World& world, const NavSettings& settings = {},
                                 const Progress& progress = {});

    /// As given, with the area and the cell worked out.
    const NavSettings& settings() const;

    /// Rebuilds the tiles that edits have touched, and gives their number. After an error they wait for the
    /// next call.
    Result<int> update(const Progress& progress = {});

    /// Points on the ground, at most a metre apart on the map. Updates first. An end that is just off the
    /// mesh, such as one beside a trunk, moves onto it. It is an error if an end is farther off, or if there
    /// is no way.
    Result<std::vector<Position>> path(const Point& from, const Point& to);

    /// Whether the agent's centre may be there, as of the last update.
    bool walkable(const Point& point) const;

    /// For a debug view: three corners to a triangle, as of the last update.
    std::vector<Position> triangles() const;

    /// For the game's own Detour queries, which must not overlap `update` or `path`. Its coordinates are the
    /// world's less `origin()`.
    const dtNavMesh& detour() const;
    Position origin() const;

    struct State;

private:
    explicit NavMesh(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

/// Connected ground that has one fault.
struct FaultPatch {
    Position place;  ///< A point in it.
    Rect rect;       ///< Around it.
    double square_metres = 0;
};

struct WalkFault {
    double square_metres = 0;
    std::vector<FaultPatch> largest;  ///< Up to five, the largest first.
};

/// Where the paint misleads a player about what can be walked. Areas are measured on the map.
struct Walkability {
    Rect area;
    /// The layers that are named "rock", or whose material is named or tagged so. If there are none, all
    /// steep ground counts as unmarked.
    std::vector<std::string> rock_layers;
    double land_square_metres = 0;  ///< Without holes, and sea too deep to wade.
    WalkFault walkable_rock;        ///< Mostly rock, and no steeper than `max_slope`. Magenta.
    WalkFault unmarked_steep;       ///< Steeper, and not mostly rock. Orange.

    int columns = 0;
    int rows = 0;
    std::vector<std::uint8_t> picture;  ///< RGB, a pixel to a cell of the ground, northern row first.
};

/// Needs no navigation mesh. Of the settings it heeds the area, `max_slope` and `wade`.
Result<Walkability> check_walkability(const World& world, const NavSettings& settings = {},
                                      const Progress& progress = {});

}  // namespace esker
