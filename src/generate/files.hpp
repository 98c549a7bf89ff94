#pragma once

#include "base/errors.hpp"
#include "recipe/recipe_data.hpp"

namespace esker {

/// The grids that a recipe names, each loaded once through the host.
class Files {
public:
    Files(const Recipe::Data& recipe, const Host& host) : recipe_(recipe), host_(host) {}

    Result<Grid> load(const std::string& written_path, const ImportSettings& settings) {
        const std::string path = recipe_.resolve(written_path);
        for (const Loaded& file : loaded_) {
            if (file.path == path && file.settings == settings) return file.grid;
        }
        if (!host_.load_grid) {
            return bad_input("the host has no load_grid to read ", in_quotes(path),
                             " with; esker::default_host() in <esker/formats.hpp> has one");
        }
        Result<Grid> grid = host_.load_grid(path, settings);
        if (grid) loaded_.push_back({path, settings, *grid});
        return grid;
    }

    const Host& host() const { return host_; }

    void add_to(Hasher& hasher) const {
        for (const Loaded& file : loaded_) hasher.add_integer(static_cast<std::int64_t>(file.grid.hash()));
    }

private:
    struct Loaded {
        std::string path;
        ImportSettings settings;
        Grid grid;
    };

    const Recipe::Data& recipe_;
    const Host& host_;
    std::vector<Loaded> loaded_;
};

}  // namespace esker
