// A map's folder, read and checked, and the steps from there to a world.
#pragma once

#include <set>

#include "esker/unturned.hpp"
#include "formats/file.hpp"
#include "formats/unturned/hierarchy.hpp"
#include "formats/unturned/tables.hpp"
#include "formats/unturned/trees.hpp"

namespace esker::unturned {

/// Starts the recipe of a world that was made from a map.
inline constexpr std::string_view recipe_heading = "# An Unturned map.";
/// These start the tags by which a layer remembers its GUID or, without one, its slot in every tile.
inline constexpr std::string_view guid_tag = "unturned:";
inline constexpr std::string_view slot_tag = "unturned-slot:";

struct MapTile {
    Materials materials;
    std::array<int, tile_slots>
        layers{};  ///< Each slot's layer in the world; -1 if it is unused and has none.
    std::array<std::uint64_t, tile_slots> sums{};  ///< Of each slot's weights.
    std::uint64_t start = 0;                       ///< In the shelf, of the heights. The weights follow.
    bool has_heights = false;
    bool has_weights = false;
    std::string holes;
};

struct MapLayer {
    std::string name;
    std::string color;
    std::vector<std::string> tags;
};

struct Map {
    std::filesystem::path folder;  ///< Absolute, and free of links.
    File shelf;  ///< Temporary. It has each tile's heights and weights, also where the map has no file for
                 ///< them.
    UnturnedInfo info;
    Tables tables;
    std::map<Coord, MapTile> tiles;  ///< Never empty.
    Area cells;                      ///< Around them all.
    std::vector<MapLayer> layers;
    Trees trees;
    std::string bundle_sha1;           ///< Of a legacy map's materials, if it has the file.
    std::set<std::string> files_read;  ///< Their names within the folder.

    /// Null if the map has no tile there.
    const MapTile* tile_at(const Coord& coord) const;
    /// As the map has them, or as they were converted.
    Result<TileBytes> bytes_of_tile(const MapTile& tile) const;
    /// The asset of the object that a tree becomes.
    std::string asset_of(const Tree& tree) const;
};

Result<std::shared_ptr<Map>> read_map(const std::filesystem::path& folder, const UnturnedOptions& options,
                                      const Progress& progress);
/// Merges the tiles' materials into `Map::layers`.
void name_layers(Map& map);

/// These two add to the map's notes. The world goes on reading from the map.
Result<World> world_of_map(const std::shared_ptr<Map>& map, const Host& host, const Progress& progress);
Status add_paint_and_trees(const World& world, const std::shared_ptr<Map>& map, const Progress& progress);

/// Whether writing to the path would change what is in a folder, or in a folder that it links to.
bool reaches_into(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace esker::unturned
