#pragma once

#include "generate/files.hpp"
#include "generate/painter.hpp"
#include "generate/scatter/scatter.hpp"

namespace esker {

/// A recipe turned into stages.
struct Generator {
    static Result<std::unique_ptr<Generator>> create(const Recipe& recipe, const Host& host);

    explicit Generator(const Host& host) : planner(host.jobs, host.memory_bytes) {}

    /// Adds what heights, normals, voids and weights at these samples read.
    void surface_needs(int level, const Area& area, Needs& needs) const;

    Planner planner;
    Layout layout;
    Simd simd = Simd::scalar;
    Source heights;
    const Stage* voids = nullptr;         ///< Null if there is ground everywhere within the bounds.
    const BiomeMap* biome_map = nullptr;  ///< Null without biomes.
    const Painter* painter = nullptr;
    Scatter scatter;
    Range height_range;
    std::uint64_t hash = 0;  ///< Of the recipe and of the grids that it names.
    std::size_t least_memory = 0;
    /// The finest level at which no step erodes, so that a window costs only itself.
    int uneroded_level = 0;
    std::vector<LoadedGrid> grids;
};

}  // namespace esker
