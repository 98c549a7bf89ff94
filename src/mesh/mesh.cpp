#include <limits>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "mesh/assembly.hpp"
#include "mesh/packing.hpp"
#include "mesh/skirts.hpp"
#include "mesh/texture_space.hpp"
#include "mesh/triangles.hpp"
#include "mesh/vertex_paint.hpp"

namespace esker {
namespace {

void fill_plain(const TileGround& ground, std::span<const float> morphs, const VertexPaint& paint,
                double uv_metres, Mesh& mesh) {
    const TextureSpace texture{mesh, uv_metres};
    mesh.samples.clear();
    mesh.morph_scale = 0;
    resize_exactly(mesh.vertices, ground.heights.size() + 4 * static_cast<std::size_t>(mesh.side));
    for (int z = 0, i = 0; z < mesh.side; ++z) {
        for (int x = 0; x < mesh.side; ++x, ++i) {
            mesh.vertices[i] = {static_cast<float>(x * mesh.spacing),
                                ground.heights[i],
                                static_cast<float>(z * mesh.spacing),
                                ground.normals[i],
                                texture.u(x),
                                texture.v(z),
                                morphs[i],
                                paint.bytes[i]};
        }
    }
}

/// Leaves the morphs as they were rounded.
void fill_compact(const TileGround& ground, std::span<float> morphs, const VertexPaint& paint, Mesh& mesh) {
    float most = 1e-20F;
    for (const float morph : morphs) most = greater(most, std::abs(morph));
    mesh.vertices.clear();
    mesh.morph_scale = most / morph_steps;
    resize_exactly(mesh.samples, ground.heights.size());
    const float per_metre = 1 / mesh.morph_scale;
    for (std::size_t i = 0; i < morphs.size(); ++i) {
        const auto morph = static_cast<std::int16_t>(nearest_whole(morphs[i] * per_metre));
        mesh.samples[i] = {ground.heights[i], morph, pack_normal(ground.normals[i]), paint.bytes[i]};
        morphs[i] = static_cast<float>(morph) * mesh.morph_scale;
    }
}

void find_floors(std::span<const float> lows, Mesh& mesh) {
    for (int square = 0; square < floors_side * floors_side; ++square) {
        const Area area = square_of_floor(mesh.side, square);
        float floor = max_height;
        for (auto z = static_cast<int>(area.z); z < area.end_z(); ++z) {
            for (auto x = static_cast<int>(area.x); x < area.end_x(); ++x) {
                floor = lesser(floor, lows[z * mesh.side + x]);
                if (!mesh.holes.empty() && area.contains(x + 1, z + 1) &&
                    mesh.holes[z * (mesh.side - 1) + x] != 0)
                    floor = -std::numeric_limits<float>::infinity();
            }
        }
        mesh.floors[square] = floor;
    }
}

/// The error, the bounds and the floors.
void measure(std::span<const float> heights, std::span<const float> morphs, Mesh& mesh) {
    std::vector<float> lows(heights.size());
    std::vector<float> highs(heights.size());
    float error = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        lows[i] = heights[i] + lesser(morphs[i], 0.0F);
        highs[i] = heights[i] + greater(morphs[i], 0.0F);
        error = greater(error, std::abs(morphs[i]));
    }
    mesh.error = error;
    mesh.bounds = bounds_of(mesh.origin, mesh.side, mesh.spacing, mesh.holes, lows, highs);
    find_floors(lows, mesh);
}

std::shared_ptr<const std::vector<std::uint32_t>> indices_of(const World::State& world, const Mesh& mesh) {
    using Indices = std::vector<std::uint32_t>;
    if (!mesh.holes.empty())
        return std::make_shared<const Indices>(triangles_of(mesh.side, mesh.holes, true));
    const std::lock_guard lock{world.whole_indices->mutex};
    std::shared_ptr<const Indices>& shared = world.whole_indices->list;
    if (!shared) shared = std::make_shared<const Indices>(triangles_of(mesh.side, {}, true));
    return shared;
}

}  // namespace

std::vector<float> morphs_of(const TileGround& ground, int columns) {
    const bool picked = ground.parent.empty();
    const std::vector<float>& parent = picked ? ground.heights : ground.parent;
    const int step = picked ? 2 : 1;
    const int row = picked ? 2 * columns : columns / 2 + 1;
    std::vector<float> morphs(ground.heights.size());
    for (int z = 0, i = 0; i < std::ssize(morphs); ++z) {
        for (int x = 0; x < columns; ++x, ++i) {
            const float middle =
                (parent[z / 2 * row + x / 2 * step] + parent[(z + 1) / 2 * row + (x + 1) / 2 * step]) / 2;
            morphs[i] = middle - ground.heights[i];
        }
    }
    return morphs;
}

Direction unpack_normal(const std::array<std::int8_t, 2>& normal) {
    const float x = static_cast<float>(normal[0] + normal[1]) / (2 * normal_steps);
    const float z = static_cast<float>(normal[0] - normal[1]) / (2 * normal_steps);
    const float y = greater(1 - std::abs(x) - std::abs(z), 0.0F);
    const float length = std::sqrt(x * x + y * y + z * z);
    return {x / length, y / length, z / length};
}

Vertex Mesh::vertex(std::uint32_t index) const {
    if (!vertices.empty()) return vertices[index];
    float drop = 0;
    if (index >= samples.size()) {
        const int foot = static_cast<int>(index - samples.size());
        drop = skirts[foot / side];
        index = on_edge(side, static_cast<Edge>(foot / side), foot % side);
    }
    const CompactSample& sample = samples[index];
    const std::uint32_t row = index / side;
    return {.x = static_cast<float>((index % side) * spacing),
            .y = sample.height - drop,
            .z = static_cast<float>(row * spacing),
            .normal = unpack_normal(sample.normal),
            .morph = static_cast<float>(sample.morph) * morph_scale,
            .paint = sample.paint};
}

std::size_t Mesh::bytes() const {
    return bytes_of(vertices, samples, holes, weights, cover) + (holes.empty() ? 0 : bytes_of(*indices));
}

Box bounds_of(const Position& origin, int side, double spacing, std::span<const std::uint8_t> holes,
              std::span<const float> lows, std::span<const float> highs) {
    const int cells = side - 1;
    std::optional<Area> used;
    float low = max_height;
    float high = -max_height;
    // Takes in the cells of one row from `x` to before `end`.
    const auto take = [&](int x, int end, int z) {
        const Area corners{x, z, end - x + 1, 2};
        used = enclosing(used.value_or(corners), corners);
        for (int i = z * side + x; i <= z * side + end; ++i) {
            low = lesser(low, lesser(lows[i], lows[i + side]));
            high = greater(high, greater(highs[i], highs[i + side]));
        }
    };
    for (int z = 0; z < cells; ++z) {
        if (holes.empty()) take(0, cells, z);
        for (int x = 0; x < cells && !holes.empty(); ++x) {
            if (holes[z * cells + x] == 0) take(x, x + 1, z);
        }
    }
    if (!used) return {origin, origin};
    const Rect rect = extent_of(*used, spacing);
    return {{origin.x + rect.x0, low, origin.z + rect.z0}, {origin.x + rect.x1, high, origin.z + rect.z1}};
}

Status check_options(const MeshOptions& options) {
    if (options.decimated_levels < 0 || options.decimated_levels > most_decimated_levels)
        return bad_input("decimated_levels is ", options.decimated_levels, ", but must be from 0 to 3");
    if (!(options.uv_metres >= 1e-6 && options.uv_metres <= 1e12))
        return bad_input("uv_metres is ", options.uv_metres, ", but must be a length above 0");
    return {};
}

TileSource mesh_source(const WorldInfo& info, const TileIndex& tile, const MeshOptions& options) {
    return {.tile = tile,
            .cells = info.chunk_cells,
            .level = tile.level <= options.decimated_levels ? 0 : tile.level,
            .normals = true,
            .coarse_parent = tile.level >= options.decimated_levels && tile.level < max_level,
            .cover = options.paint == MeshPaint::all};
}

void assemble(const World::State& world, const TileSource& source, const TileGround& ground,
              const MeshOptions& options, Mesh& mesh) {
    mesh.tile = source.tile;
    mesh.source_level = source.level;
    mesh.side = source.cells + 1;
    mesh.spacing = level_spacing(world.info.spacing, source.tile.level);
    const Rect extent = extent_of(source.vertices(), mesh.spacing);
    mesh.origin = {extent.x0, 0, extent.z0};
    mesh.holes = std::vector(ground.holes);
    mesh.indices = indices_of(world, mesh);

    const VertexPaint paint =
        paint_vertices(ground.weights, world.info.layers, options.paint, ground.painted);
    mesh.layers = paint.layers;
    if (options.paint == MeshPaint::all) {
        mesh.weights = ground.weights;
    } else {
        mesh.weights.clear();
    }
    mesh.cover = ground.cover;
    std::vector<float> morphs = morphs_of(ground, mesh.side);
    if (options.layout == MeshLayout::plain) {
        fill_plain(ground, morphs, paint, options.uv_metres, mesh);
    } else {
        fill_compact(ground, morphs, paint, mesh);
    }
    measure(ground.heights, morphs, mesh);
    hang_skirts(mesh, ground.rims);
}

Result<Mesh> build_mesh(const World& world, const TileIndex& tile, const MeshOptions& options) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_tileable(world.info()));
    ESKER_TRY(check_options(options));
    ESKER_TRY(check_area(world.chunk_area({tile.x, tile.z}), tile.level, max_swept_samples));
    const TileSource source = mesh_source(world.info(), tile, options);
    const Result<TileGround> ground = read_tile(world.state(), source);
    ESKER_TRY(ground);
    Mesh mesh;
    assemble(world.state(), source, *ground, options, mesh);
    return mesh;
}

}  // namespace esker
