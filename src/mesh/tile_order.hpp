#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/triangles.hpp"

namespace esker {

/// Tiles of a quadtree from front to back: no ray from the eye passes over a later one before an earlier one.
class TileOrder {
public:
    /// Chunks along x and z, plus 2^63, so that the quadtree has one root.
    using Place = std::array<std::uint64_t, 2>;

    struct Entry {
        Place corner{};
        std::uint64_t chunks = 1;  ///< Along a side.
        std::size_t mesh = 0;      ///< Its index in the list.
    };

    /// False if no tile is under or over the eye.
    bool sort(std::span<const Mesh* const> meshes, const Position& eye);
    std::span<const Entry> entries() const { return entries_; }
    /// Whether rays enter the tile by this edge, and some of it has no neighbour.
    bool is_exposed(const Entry& tile, Edge edge) const;

private:
    bool precedes(const Place& a, const Place& b) const;
    const Entry* tile_at(const Place& place) const;

    Place eye_{};
    std::vector<Entry> entries_;
};

}  // namespace esker
