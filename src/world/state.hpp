#pragma once

#include <mutex>

#include "esker/world.hpp"
#include "generate/generator.hpp"
#include "world/edits/journal.hpp"
#include "world/rays/revision.hpp"

namespace esker {

struct World::State {
    Host host;
    WorldInfo info;
    std::unique_ptr<Generator> generator;
    Recipe recipe;
    std::unique_ptr<Journal> journal = std::make_unique<Journal>();
    std::unique_ptr<RayRevision> ray_revision = std::make_unique<RayRevision>();

    /// The triangles of every mesh without holes, made when the first one is.
    struct WholeIndices {
        std::mutex mutex;
        std::shared_ptr<const std::vector<std::uint32_t>> list;
    };
    std::unique_ptr<WholeIndices> whole_indices = std::make_unique<WholeIndices>();

    /// 1 where a level has no ground, else 0. No plane if there is ground at every sample.
    Plane voids(int level, const Area& area, const Tiles& tiles) const;
    /// Whether `voids` may give a plane.
    bool may_have_voids(int level, const Area& area) const;
};

/// The most samples that one hash or one bake goes through.
inline constexpr std::int64_t max_swept_samples = std::int64_t{65537} * 65537;

/// Cuts a rectangle into slices, in order of z, whose objects are few enough to hold at once.
std::vector<Rect> object_slices(const WorldInfo& info, const Rect& rect);

/// Refuses an area that is empty, has more than `most` samples, or lies out of reach. `scale` is its
/// lattice's spacing over that of the heights.
Status check_area(const Area& area, int level, std::int64_t most, double scale = 1);

}  // namespace esker
