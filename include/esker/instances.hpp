// Objects and ground detail, as a renderer or a physics engine takes them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "esker/world.hpp"

namespace esker {

struct Instance {
    float x = 0;  ///< Metres from `Region::origin`.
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
    int kind = 0;  ///< Its place in `WorldInfo::object_kinds`.
    ObjectForm form = ObjectForm::model;
    bool changed = false;  ///< By the region's last change. The other batches need no upload.
    std::span<const Instance> instances;
};

/// The drawn objects of one chunk. A batch keeps its place in the list while the region lives, empty or not.
struct Region {
    ChunkIndex chunk;
    Position origin;  ///< The chunk's corner with the least x and z, at y = 0.
    Box bounds;       ///< In the world, with room for the objects' sizes.
    std::vector<Batch> batches;
};

/// Distances are metres along the map, from the nearest viewer.
struct ObjectQuality {
    double model_distance = 200;
    double landmark_distance = 800;  ///< Beyond both distances nothing is drawn.
    /// The most that a chunk draws; 0 for no limit. Solid objects count first, and are all drawn regardless.
    int per_chunk = 0;
    bool operator==(const ObjectQuality&) const = default;
};

}  // namespace esker
