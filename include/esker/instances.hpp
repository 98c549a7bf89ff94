// Objects and ground detail, as a renderer or a physics engine takes them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "esker/world.hpp"

namespace esker {

struct Instance {
    float x = 0;  ///< Metres from `ObjectRegion::origin`.
    float y = 0;
    float z = 0;
    float scale = 1;
    Rotation rotation;
    std::uint64_t id = 0;
};

/// How an object is drawn. It never has both forms at once.
enum class ObjectForm { model, landmark };

/// One instanced draw.
struct Batch {
    int kind = 0;  ///< As `Object::kind`.
    ObjectForm form = ObjectForm::model;
    bool changed = false;  ///< By the region's last update. The other batches need no upload.
    std::span<const Instance> instances;
};

/// The drawn objects of one chunk. A batch keeps its place in the list, empty or not, until an edit changes
/// all.
struct ObjectRegion {
    ChunkIndex chunk;
    Position origin;  ///< The chunk's corner with the least x and z, at y = 0.
    Box bounds;       ///< In the world, with room for the objects' sizes.
    std::vector<Batch> batches;
};

/// Distances are metres along the map, from the nearest viewer. An object takes a form within that form's
/// distance, and keeps it for a twentieth farther, or 4 m if that is more. A distance of 0 turns a form off.
struct ObjectQuality {
    double model_distance = 200;
    double landmark_distance = 800;  ///< For the rules that make landmarks.
    /// The most that a chunk draws; 0 for no limit. Solid objects count first, and are all drawn regardless.
    int per_chunk = 0;
    bool operator==(const ObjectQuality&) const = default;
};

/// How thickly one kind of ground detail grows in one chunk. A patch is a cell of the ground.
struct Detail {
    ChunkIndex chunk;
    int kind = 0;        ///< Its place in `WorldInfo::detail`.
    int side = 0;        ///< Patches along x and along z.
    double spacing = 1;  ///< The width of a patch in metres.
    Position origin;     ///< The chunk's corner with the least x and z, at y = 0.
    Box bounds;          ///< Of what grows, in the world.
    /// Along x, then along z: from 0, bare, to 255, the kind's `density`. Empty if nothing grows.
    std::vector<std::uint8_t> cover;

    bool empty() const { return cover.empty(); }
    std::size_t bytes() const { return sizeof(Detail) + cover.capacity(); }
};

/// Blocks until the ground is generated.
Result<Detail> build_detail(const World& world, const ChunkIndex& chunk, int kind);

}  // namespace esker
