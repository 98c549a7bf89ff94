// What a WORLD names, and which options fit it. The command line and the editor both ask here.
#pragma once

#include "base/server_name.hpp"
#include "esker/formats.hpp"
#include "esker/world.hpp"

namespace esker {

/// `heights` is a height file, a set of tiles or a mesh.
enum class WorldKind { recipe, heights, unturned_map, save, server };

/// Whether the path's extension is that of a saved world.
bool is_save(const std::filesystem::path& path);

/// The Unturned map that the path names, as its folder or its Level.dat. Else empty.
std::filesystem::path map_named_by(const std::filesystem::path& path);

/// Refuses options that the path's kind of world cannot take.
Result<WorldKind> kind_of_world(const std::filesystem::path& path, bool has_seed,
                                const ImportSettings& import, bool has_tables);

/// Refuses an output within `source`, if that is an Unturned map.
Status check_outside_map(const std::filesystem::path& output, const std::filesystem::path& source);
/// The same for the map that the world was opened from.
Status check_outside_map(const std::filesystem::path& output, const World& world);

}  // namespace esker
