// What a bake does to the files that are in its folder already.
#pragma once

#include "esker/bake.hpp"

namespace esker {

/// Between the two parts there may be numbers, such as a tile's.
bool is_named(std::string_view name, std::string_view start, std::string_view extension);

/// Whether a bake for that engine could write ground under this name, whole or as a tile.
bool is_output_name(Engine engine, std::string_view name);

/// The height files that a world's recipe names.
std::vector<std::string> height_files_of(const World& world);

/// Refuses a bake that could write over one of the `height_files` or the world's textures and models, or into
/// a folder of tiles that it reads.
Status check_inputs_survive(const World& world, std::vector<std::string> height_files,
                            const std::filesystem::path& folder, Engine engine);

void warn_of_earlier_files(const World& world, const std::filesystem::path& folder, Engine engine,
                           const std::vector<std::string>& written);

}  // namespace esker
