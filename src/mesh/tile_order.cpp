#include "mesh/tile_order.hpp"

#include <algorithm>
#include <bit>

#include "base/maths.hpp"

namespace esker {

bool TileOrder::sort(std::span<const Mesh* const> meshes, const Position& eye) {
    entries_.clear();
    bool found = false;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const Mesh& mesh = *meshes[i];
        const std::uint64_t chunks = std::uint64_t{1} << mesh.tile.level;
        const auto first_chunk = [&](std::int64_t index) {
            return static_cast<std::uint64_t>(index) * chunks + (std::uint64_t{1} << 63);
        };
        const Place corner{first_chunk(mesh.tile.x), first_chunk(mesh.tile.z)};
        entries_.push_back({corner, chunks, i});

        const double size = (mesh.side - 1) * mesh.spacing;
        const double x = (eye.x - mesh.origin.x) / size;
        const double z = (eye.z - mesh.origin.z) / size;
        if (!(x >= 0 && x <= 1 && z >= 0 && z <= 1)) continue;
        const auto within = [&](double share) {
            return lesser(static_cast<std::uint64_t>(share * static_cast<double>(chunks)), chunks - 1);
        };
        eye_ = {corner[0] + within(x), corner[1] + within(z)};
        found = true;
    }
    if (!found) return false;
    std::sort(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
        return a.corner == b.corner ? a.mesh < b.mesh : precedes(a.corner, b.corner);
    });
    return true;
}

/// Of the first line of the quadtree that parts two chunks, the eye's side comes first.
bool TileOrder::precedes(const Place& a, const Place& b) const {
    if (a == b) return false;
    const std::uint64_t bit = std::bit_floor((a[0] ^ b[0]) | (a[1] ^ b[1]));
    const std::size_t axis = ((a[0] ^ b[0]) & bit) != 0 ? 0 : 1;
    const std::uint64_t line = greater(a[axis], b[axis]) & ~(bit - 1);
    return (a[axis] < line) == (eye_[axis] < line);
}

const TileOrder::Entry* TileOrder::tile_at(const Place& place) const {
    const auto holds = [&](const Entry& tile) {
        return place[0] - tile.corner[0] < tile.chunks && place[1] - tile.corner[1] < tile.chunks;
    };
    // A tile's chunks are all together in the order, so its corner is the next before or after any of them.
    const auto next = std::partition_point(entries_.begin(), entries_.end(),
                                           [&](const Entry& tile) { return precedes(tile.corner, place); });
    if (next != entries_.end() && holds(*next)) return &*next;
    if (next != entries_.begin() && holds(next[-1])) return &next[-1];
    return nullptr;
}

bool TileOrder::is_exposed(const Entry& tile, Edge edge) const {
    const std::size_t axis = edge == low_x || edge == high_x ? 0 : 1;
    const std::size_t along = 1 - axis;
    const bool low = edge == low_x || edge == low_z;
    Place beside = tile.corner;
    beside[axis] = low ? tile.corner[axis] - 1 : tile.corner[axis] + tile.chunks;
    if (low ? eye_[axis] > beside[axis] : eye_[axis] < beside[axis]) return false;
    while (beside[along] - tile.corner[along] < tile.chunks) {
        const Entry* neighbour = tile_at(beside);
        if (neighbour == nullptr) return true;
        beside[along] = neighbour->corner[along] + neighbour->chunks;
    }
    return false;
}

}  // namespace esker
