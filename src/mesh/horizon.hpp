#pragma once

#include <array>
#include <vector>

#include "esker/mesh.hpp"
#include "mesh/frustum.hpp"

namespace esker {

/// For each direction on the map, the slope below which a ray from the eye has surely met the ground.
///
/// A ray that starts above the ground, and is later below a tile's floor, has crossed a triangle, unless it
/// passed a place without ground on the way. So the eye must be above the ground, tiles must come front to
/// back, and a direction stops rising at its first opening.
///
/// Directions are split among four faces, as in a cube map. In each, depth runs along x or z, and bearings
/// and slopes are taken over depth, so that a line between a tile's squares has one depth from end to end.
class Horizon {
public:
    static constexpr int faces = 4;
    static constexpr int bins = 256;  ///< In a face. Each spans 0.2 to 0.45 degrees.

    /// `keep_depths` is needed for `hides_afterwards`.
    void start(const Perspective& view, bool keep_depths);
    /// Whether all of the box that is in view lies below the horizon. It must be behind all that was added.
    bool hides(const Box& box) const;
    /// Rays may get under the ground within this part of the map.
    void open(const Rect& rect);
    /// Raises the horizon to the tile's floors, and opens its holes.
    void add(const Mesh& mesh);

    /// Ends the adding.
    void finish();
    /// As `hides`, for a box at any depth: only ground that is nearer counts.
    bool hides_afterwards(const Box& box) const;

private:
    using Slopes = std::array<float, faces * bins>;

    void add_to_face(const Mesh& mesh, int face);
    void raise(int face, double depth, double left, double width, const std::array<float, 16>& heights);

    Position eye_;
    Slopes slopes_{};  ///< Infinity for directions that are out of view.
    Slopes limits_{};  ///< The most that each slope may become.
    /// The slopes that ground up to each band of depth gives. Empty unless they were asked for.
    std::vector<Slopes> bands_;
};

}  // namespace esker
