#pragma once

#include "base/errors.hpp"
#include "recipe/recipe_data.hpp"

namespace esker {

/// The path in the recipe of a world that was made from a grid.
inline constexpr char own_grid_path[] = "(imported)";

struct LoadedGrid {
    std::string path;  ///< As the recipe has it, with forward slashes.
    ImportSettings settings;
    Grid grid;
};

inline Error no_way_to_load(const std::string& path) {
    return bad_input("the host has no load_grid to read ", in_quotes(path),
                     " with; esker::default_host() in <esker/formats.hpp> has one");
}

/// The one of another world's grids that a recipe asks for, by the arguments of `Host::load_grid`.
inline const Grid* grid_among(std::span<const LoadedGrid> grids, const Recipe& recipe,
                              const std::string& path, const ImportSettings& settings) {
    for (const LoadedGrid& loaded : grids) {
        if (recipe.data().resolve(loaded.path) == path && loaded.settings == settings) return &loaded.grid;
    }
    return nullptr;
}

/// The grids that a recipe names, each loaded once through the host.
class Files {
public:
    Files(const Recipe::Data& recipe, const Host& host) : recipe_(recipe), host_(host) {}

    Result<Grid> load(std::string written_path, const ImportSettings& settings) {
        // Files are told apart as written, so that the hash does not depend on the recipe's folder.
        std::replace(written_path.begin(), written_path.end(), '\\', '/');
        for (const LoadedGrid& file : loaded_) {
            if (file.path == written_path && file.settings == settings) return file.grid;
        }
        const std::string path = recipe_.resolve(written_path);
        if (!host_.load_grid) return no_way_to_load(path);
        Result<Grid> grid = host_.load_grid(path, settings);
        if (grid) loaded_.push_back({written_path, settings, *grid});
        return grid;
    }

    const Host& host() const { return host_; }
    const std::vector<LoadedGrid>& loaded() const { return loaded_; }

    void add_to(Hasher& hasher) const {
        for (const LoadedGrid& file : loaded_)
            hasher.add_integer(static_cast<std::int64_t>(file.grid.hash()));
    }

private:
    const Recipe::Data& recipe_;
    const Host& host_;
    std::vector<LoadedGrid> loaded_;
};

}  // namespace esker
