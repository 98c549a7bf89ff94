#include "bake/gltf/ground_chunk.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "formats/png_writer.hpp"

namespace esker::gltf {
namespace {

constexpr std::int64_t most_texture_side = 1100;
constexpr double level_ratio = 4;  ///< Of one level's error to that of the level before.
constexpr int coarse_levels = 3;

/// For the cell that starts at each sample of a patch, but those of its last row and column. Beyond a finite
/// world the last cells are repeated, since its end is not the rim of a hole.
std::vector<std::uint8_t> holes_of(const Patch& patch, const std::optional<Area>& bounds) {
    if (patch.voids.empty()) return {};
    const Area inside = overlap(patch.area, bounds.value_or(patch.area));
    std::vector<std::uint8_t> holes(patch.voids.size());
    for (std::int64_t z = patch.area.z; z < patch.area.end_z(); ++z) {
        for (std::int64_t x = patch.area.x; x < patch.area.end_x(); ++x) {
            const std::uint8_t* near = &patch.voids[patch.index(clamped(x, inside.x, inside.end_x() - 2),
                                                                clamped(z, inside.z, inside.end_z() - 2))];
            const std::uint8_t* far = near + patch.area.columns;
            holes[patch.index(x, z)] = near[0] | near[1] | far[0] | far[1];
        }
    }
    if (std::find(holes.begin(), holes.end(), 1) == holes.end()) return {};
    return holes;
}

/// Levels that save too little to be worth a switch are left out.
std::vector<Level> levels_of(const Relief& relief, double spacing, std::optional<double> max_error) {
    std::vector<double> errors;
    if (max_error) errors.push_back(*max_error);
    errors.push_back(greater(level_ratio * max_error.value_or(0), spacing / 4));
    for (int level = 1; level < coarse_levels; ++level) errors.push_back(level_ratio * errors.back());
    std::vector<Triangles> meshes = adaptive_meshes(relief, errors, max_error.value_or(-1));

    std::vector<Level> levels;
    if (!max_error) levels.push_back({0, full_mesh(relief)});
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        if (levels.empty() || 4 * meshes[i].size() <= 3 * levels.back().indices.size())
            levels.push_back({errors[i], std::move(meshes[i])});
    }
    if (levels.front().indices.empty()) return {};
    return levels;
}

/// The layers' colours, mixed as squares of sRGB, which is near enough linear and the same on every machine.
Result<std::string> colour_png(const Patch& paint, const std::vector<Layer>& layers) {
    const auto count = static_cast<std::size_t>(paint.area.count());
    std::vector<std::uint8_t> pixels(3 * count);
    for (std::size_t i = 0; i < count; ++i) {
        int sums[3] = {};
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const int weight = paint.weights[layer * count + i];
            const auto [r, g, b] = layers[layer].color;
            sums[0] += weight * r * r;
            sums[1] += weight * g * g;
            sums[2] += weight * b * b;
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            pixels[3 * i + channel] =
                static_cast<std::uint8_t>(rounded(std::sqrt(static_cast<float>(sums[channel]) / 255)));
        }
    }
    return png_bytes({static_cast<int>(paint.area.columns), static_cast<int>(paint.area.rows), 3},
                     std::as_bytes(std::span{pixels}));
}

/// The level depends on the world alone, so that neighbours meet in the same texels.
Result<Patch> paint_of(const World& world, const Area& area) {
    const double side = chunk_cells * world.info().spacing / world.info().paint_spacing;
    int level = 0;
    while (side > static_cast<double>(most_texture_side << level)) ++level;
    return world.read_paint(coarser_around(world.paint_area(area), level), level);
}

/// The centre of the texel of a weight lies on that weight's place.
float texture_coordinate(std::int64_t sample, double ratio, std::int64_t first, std::int64_t count) {
    return static_cast<float>((static_cast<double>(sample) * ratio - static_cast<double>(first) + 0.5) /
                              static_cast<double>(count));
}

}  // namespace

Result<GroundChunk> make_chunk(const World& world, const Area& area, const Placement& placement,
                               std::optional<double> max_error) {
    const WorldInfo& info = world.info();
    const Result<Patch> patch = world.read(grown(area, 1), {.normals = true});
    ESKER_TRY(patch);
    const std::vector<std::uint8_t> holes = holes_of(*patch, info.bounds);
    const Relief relief{static_cast<int>(area.columns), static_cast<int>(area.rows), patch->heights, holes};
    GroundChunk chunk{.levels = levels_of(relief, info.spacing, max_error),
                      .regular = !max_error && holes.empty() && info.paint_spacing == info.spacing};
    for (int z = 0; z < relief.rows; ++z) {
        for (std::size_t i = relief.index(0, z); i < relief.index(relief.columns, z); ++i) {
            if (!patch->voids.empty() && patch->voids[i] != 0) continue;
            const double height = patch->heights[i];
            chunk.heights = {lesser(chunk.heights.low, height), greater(chunk.heights.high, height)};
        }
    }
    if (chunk.levels.empty()) return chunk;

    const Result<Patch> paint = paint_of(world, area);
    ESKER_TRY(paint);
    Result<std::string> png = colour_png(*paint, info.layers);
    ESKER_TRY(png);
    chunk.png = std::move(*png);

    // Vertices are numbered as they are first used, which suits a GPU's caches and leaves out unused samples.
    constexpr std::uint32_t unused = UINT32_MAX;
    std::vector<std::uint32_t> vertex_of(static_cast<std::size_t>(area.count()), unused);
    const double ratio = info.spacing / paint->spacing;
    const auto add_vertex = [&](std::uint32_t sample) {
        const std::int64_t x = area.x + sample % area.columns, z = area.z + sample / area.columns;
        const std::size_t i = patch->index(x, z);
        vertex_of[sample] = static_cast<std::uint32_t>(chunk.uvs.size() / 2);
        for (const float value : placement.sample(x, z, patch->heights[i])) chunk.positions.push_back(value);
        for (const float value : placement.normal(patch->normals[i])) chunk.normals.push_back(value);
        chunk.uvs.push_back(texture_coordinate(x, ratio, paint->area.x, paint->area.columns));
        chunk.uvs.push_back(texture_coordinate(z, ratio, paint->area.z, paint->area.rows));
    };
    for (Level& level : chunk.levels) {
        for (std::uint32_t& index : level.indices) {
            if (vertex_of[index] == unused) add_vertex(index);
            index = vertex_of[index];
        }
        for (std::size_t i = 0; placement.mirrors() && i < level.indices.size(); i += 3)
            std::swap(level.indices[i + 1], level.indices[i + 2]);
    }
    return chunk;
}

}  // namespace esker::gltf
