// From sampled ground to a tile's bytes and materials.
#pragma once

#include "bake/unturned/assets.hpp"
#include "bake/unturned/tile_ground.hpp"

namespace esker::unturned {

struct TileDraft {
    TileBytes bytes;
    Materials materials;
    std::array<int, tile_slots> layers{-1, -1, -1, -1,
                                       -1, -1, -1, -1};  ///< Each slot's, in the exported world.
};

/// The ground that a tile's bytes gave when the map was opened.
struct Unedited {
    SampledTile ground;
    std::span<const int> layers;  ///< Its layers' places in the exported world, or -1.
};

class TilePatcher {
public:
    TilePatcher(const WorldInfo& info, Assets& assets) : info_(info), assets_(assets) {}

    /// Writes what differs from the unedited ground or, if that is null, everything.
    void patch(TileDraft& tile, const SampledTile& ground, const Unedited* unedited);

    std::uint64_t clipped_samples = 0;
    std::set<std::string> folded;  ///< "A as B", for each layer that found no slot in some tile.

private:
    using Sums = std::array<std::uint64_t, max_layers>;

    void patch_heights(std::string& bytes, const SampledTile& ground, const Unedited* unedited);
    void patch_weights(TileDraft& tile, const SampledTile& ground, const Unedited* unedited);
    /// `wanted` are the layers' weights in the cells that change; `busy` marks the slots that others use.
    std::array<std::size_t, max_layers> find_slots(TileDraft& tile, const Sums& wanted,
                                                   std::array<bool, tile_slots> busy);
    std::size_t slot_most_like(const TileDraft& tile, std::size_t layer);

    const WorldInfo& info_;
    Assets& assets_;
};

}  // namespace esker::unturned
