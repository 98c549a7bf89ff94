// Maps of the game Unturned as worlds. Part of esker::formats; `Engine::unturned` in <esker/bake.hpp> writes
// them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "esker/world.hpp"

namespace esker {

struct UnturnedOptions {
    std::filesystem::path tables;  ///< A TOML file that names materials and trees.
};

/// What a map holds, and what of it did not reach the world as it was.
struct UnturnedInfo {
    struct Trees {
        int version = 0;
        std::uint64_t count = 0;  ///< With the null records.
        std::uint64_t null_records = 0;
        std::string sha1 = std::string(40, '0');  ///< Of Trees.dat; all zeros if there is none.
    };

    bool legacy = false;      ///< Whether the ground was converted from the two legacy grounds.
    std::optional<int> size;  ///< Metres, as Level.dat says.
    int tiles = 0;
    std::uint64_t hole_cells = 0;
    Trees trees;
    std::vector<std::string> unmapped_materials;  ///< GUIDs, or the SHA-1 of a bundle, that no table names.
    std::vector<std::string> unmapped_trees;      ///< GUIDs or ids.
    std::vector<std::string> not_read;            ///< Files and folders of the map.
    std::vector<std::string> notes;               ///< What was merged, widened or left out.
};

struct UnturnedMap {
    World world;
    UnturnedInfo info;
};

/// Whether it is a folder with Level.dat, Level.hierarchy or landscape heightmaps.
bool is_unturned_map(const std::filesystem::path& folder);

/// The map in the game's coordinates: its weights are hand paint, and its trees added objects. The tiles wait
/// in a temporary file, so the folder is not needed afterwards.
Result<UnturnedMap> open_unturned_map(const std::filesystem::path& folder,
                                      const UnturnedOptions& options = {}, const Host& host = {},
                                      const Progress& progress = {});

}  // namespace esker
