// The records of the Trees.dat that is being written.
#pragma once

#include <unordered_map>

#include "bake/unturned/assets.hpp"
#include "bake/unturned/tile_ground.hpp"

namespace esker::unturned {

/// A source's records keep their places, which are their ids on the game's network: a felled tree leaves a
/// null record, and new ones follow the last.
class TreeList {
public:
    /// `source` and `unedited`, its world, are null or outlive this.
    TreeList(const World& world, const Map* source, const World* unedited, Assets& assets);

    /// Brings the trees on one tile up to date.
    Status add_tile(const SampledTile& ground);
    bool changed() const { return changed_; }
    std::string bytes();

private:
    Tree record_of(const Object& object, const SampledTile& ground);

    const World& world_;
    const Map* source_;
    const World* unedited_;
    Assets& assets_;
    std::vector<Tree> records_;
    std::unordered_map<std::uint64_t, std::size_t>
        places_;  ///< Of the source's records, by their objects' ids.
    bool changed_ = false;
};

}  // namespace esker::unturned
