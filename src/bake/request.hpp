#pragma once

#include "esker/bake.hpp"

namespace esker {

/// A bake's options, checked and with their defaults worked out.
struct BakeRequest {
    static Result<BakeRequest> from(const World& world, const BakeOptions& options);

    bool wants(std::string_view map) const;
    /// Fails at once if the files cannot fit on the folder's disk.
    Status check_room(const std::filesystem::path& folder) const;

    Area area;
    Area paint_area;
    std::vector<std::string> maps;
};

/// Refuses an area that is too large for one file. `scale` is its lattice's spacing over that of the heights.
Status check_size(const Area& area, double scale);

/// Refuses a name that is no map's, whatever its letter case.
Status check_map_names(const std::vector<std::string>& names);

}  // namespace esker
