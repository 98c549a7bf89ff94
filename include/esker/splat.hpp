// Part of esker::formats: splat images as hand paint.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "esker/world.hpp"

namespace esker {

/// RGBA holds the weights of four layers in the world's order, RGB of three, and grey of one.
struct SplatFile {
    std::filesystem::path path;
    std::string layer;  ///< The name of its first. By default the one after those of the file before.
};

/// Stretches images of any size over an area, by default all of a finite world, as one revision and one step
/// of undo. What had to be worked out goes to the host's log. An error changes nothing.
Status paint_splat_images(World& world, std::span<const SplatFile> files,
                          const std::optional<Rect>& area = {}, const Host& host = {});

}  // namespace esker
