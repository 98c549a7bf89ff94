// esker::bake: a world as files that any engine can import.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "esker/world.hpp"

namespace esker {

/// The program that is to import a bake.
enum class Engine { any, unity, unreal, godot, gltf, unturned };

/// One of several equal shares of a bake's tiles, for a process of its own.
struct Shard {
    int index = 0;  ///< From 0.
    int count = 1;
};

struct BakeOptions {
    std::optional<Rect> area;       ///< As for `area_to_bake`.
    std::vector<std::string> maps;  ///< Names such as "raw" and "preview". None means the usual set.
    double normal_strength = 1;     ///< Multiplies the gradient in the normal map.
    Engine engine = Engine::any;
    int tile_cells = 0;  ///< Along a tile's side. 0 writes one piece, unless the engine needs tiles.
    Shard shard;
    /// The metres that 16-bit heights span. By default from the area's lowest to its highest sample.
    std::optional<Range> height_range;
    std::optional<double> max_error;  ///< For glTF: metres by which an adaptive mesh may miss the samples.
    /// For Unturned: the map that the world came from, whose bytes are kept wherever nothing has changed.
    std::filesystem::path source_map;
    std::filesystem::path tables;  ///< For Unturned: the user's own names of materials and trees.
};

/// All are 0 for a bake in one piece.
struct TileCounts {
    int all = 0;
    int written = 0;  ///< By this call.
    int kept = 0;     ///< Those of this shard that an earlier call had finished.
    int missing =
        0;  ///< Those that other shards have not finished. The manifest appears once there are none.
};

struct BakeReport {
    Area area;
    Range heights;                   ///< The lowest and highest sample, voids left out.
    std::vector<std::string> files;  ///< Their names within the folder.
    std::string advice;              ///< For an engine: what to type into its importer.
    TileCounts tiles;
};

/// The samples that enclose a rectangle, cut to a finite world's bounds. Without a rectangle: all of a finite
/// world, or 2048 x 2048 samples around (0, 0) of an endless one.
Result<Area> area_to_bake(const World& world, const std::optional<Rect>& area = {});

/// Writes maps and a manifest into a folder, which is made if need be. They appear once all are written; a
/// failure before that leaves the folder as it was. Memory does not grow with the number of rows.
Result<BakeReport> bake(const World& world, const std::filesystem::path& folder,
                        const BakeOptions& options = {}, const Progress& progress = {});

}  // namespace esker
