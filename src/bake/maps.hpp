// The maps of a bake that is for no particular engine.
#pragma once

#include "bake/manifest.hpp"
#include "bake/preview.hpp"
#include "bake/request.hpp"

namespace esker {

/// In one piece, with a manifest.
Result<BakeReport> bake_maps(const World& world, const std::filesystem::path& folder,
                             const BakeOptions& options, const BakeRequest& request,
                             const Progress& progress);

std::vector<BakedFile> map_files(const WorldInfo& info, const BakeRequest& request);

/// Lights the request's area, if it wants a preview and that is not done yet.
Status light_preview(const World& world, const BakeRequest& request, std::optional<Preview>& preview,
                     const Progress& progress);

/// Writes the `map_files` alone, and gives the kinds of the added objects. The preview's light may cover
/// more.
Result<std::set<std::string>> write_maps(const World& world, const std::filesystem::path& folder,
                                         const BakeOptions& options, const BakeRequest& request,
                                         const Preview* preview, const Progress& progress);

}  // namespace esker
