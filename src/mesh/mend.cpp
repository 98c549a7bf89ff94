// After an edit, only the vertices around it are read and written again.
#include "mesh/assembly.hpp"
#include "mesh/packing.hpp"
#include "mesh/skirts.hpp"
#include "mesh/vertex_paint.hpp"
#include "world/edits/overlay.hpp"

namespace esker {
namespace {

/// With room to spare, since a brush that has outgrown the scale once will go on growing.
void make_room_for_morph(float most, Mesh& mesh) {
    if (mesh.samples.empty() || most <= mesh.morph_scale * morph_steps) return;
    const float scale = 2 * most / morph_steps;
    const float shrink = std::exchange(mesh.morph_scale, scale) / scale;
    for (CompactSample& sample : mesh.samples)
        sample.morph = static_cast<std::int16_t>(nearest_whole(static_cast<float>(sample.morph) * shrink));
}

void mend_floors(const Area& window, Mesh& mesh) {
    for (int square = 0; square < floors_side * floors_side; ++square) {
        const Area area = square_of_floor(mesh.side, square);
        if (std::isinf(mesh.floors[square]) || overlap(area, window).empty()) continue;
        double floor = max_height;
        for (std::int64_t z = area.z; z < area.end_z(); ++z) {
            for (std::int64_t x = area.x; x < area.end_x(); ++x)
                floor = lesser(floor, travel_at(mesh, static_cast<std::uint32_t>(z * mesh.side + x)).low);
        }
        mesh.floors[square] = static_cast<float>(floor);
    }
}

/// Copies planes that lie over a window into those of a whole mesh, if it has any.
void mend_planes(std::span<const std::uint8_t> from, const Area& window, int side,
                 std::span<std::uint8_t> planes) {
    const std::uint8_t* in = from.data();
    for (std::size_t first = 0; first < planes.size(); first += static_cast<std::size_t>(side) * side) {
        for (std::int64_t z = window.z; z < window.end_z(); ++z, in += window.columns)
            std::copy_n(in, window.columns, &planes[first + static_cast<std::size_t>(z * side + window.x)]);
    }
}

}  // namespace

Area changed_vertices(const WorldInfo& info, const Area& samples, int level, int decimated_levels) {
    const bool coarse = level > decimated_levels;
    if (coarse && coarser_within(samples, level).empty()) return {};
    // A vertex bears on its neighbours' morphs, and on a coarse level also on their normals and weights.
    const int margin = level == 0 ? 1 : 2 + (coarse ? edit_reach(info) : 0);
    const Area even = coarser_around(grown(coarser_around(samples, level), margin), 1);
    return {2 * even.x, 2 * even.z, 2 * even.columns - 1, 2 * even.rows - 1};
}

bool mend(const WorldInfo& info, const TileSource& source, const TileGround& ground,
          const MeshOptions& options, Mesh& mesh) {
    Area window = source.vertices();
    window.x -= source.tile.x * source.cells;
    window.z -= source.tile.z * source.cells;
    const VertexPaint paint =
        paint_vertices(ground.weights, info.layers, options.paint, ground.painted, mesh.layers);
    mesh.layers = paint.layers;
    const std::vector<float> morphs = morphs_of(ground, static_cast<int>(window.columns));
    for (const float morph : morphs) mesh.error = greater(mesh.error, std::abs(morph));
    make_room_for_morph(mesh.error, mesh);

    std::size_t from = 0;
    for (std::int64_t z = window.z; z < window.end_z(); ++z) {
        for (std::int64_t x = window.x; x < window.end_x(); ++x, ++from) {
            const auto to = static_cast<std::uint32_t>(z * mesh.side + x);
            if (mesh.samples.empty()) {
                Vertex& vertex = mesh.vertices[to];
                vertex = {vertex.x, ground.heights[from], vertex.z,         ground.normals[from], vertex.u,
                          vertex.v, morphs[from],         paint.bytes[from]};
            } else {
                const int steps = clamped(nearest_whole(morphs[from] / mesh.morph_scale), -32767, 32767);
                mesh.samples[to] = {ground.heights[from], static_cast<std::int16_t>(steps),
                                    pack_normal(ground.normals[from]), paint.bytes[from]};
            }
            const Range travel = travel_at(mesh, to);
            mesh.bounds.low.y = lesser(mesh.bounds.low.y, travel.low);
            mesh.bounds.high.y = greater(mesh.bounds.high.y, travel.high);
        }
    }
    mend_planes(ground.weights, window, mesh.side, mesh.weights);
    mend_planes(ground.cover, window, mesh.side, mesh.cover);
    mend_floors(window, mesh);
    const bool reached[] = {window.x == 0, window.end_x() == mesh.side, window.z == 0,
                            window.end_z() == mesh.side};
    for (const Edge edge : {low_x, high_x, low_z, high_z}) {
        if (reached[edge]) rehang_skirt(mesh, edge);
    }

    int painted = 0;
    std::uint32_t missing = ground.painted;
    for (const int layer : mesh.layers) {
        if (layer < 0 || (missing >> layer & 1) == 0) continue;
        ++painted;
        missing &= ~(1U << layer);
    }
    return options.paint == MeshPaint::colors || missing == 0 || painted >= 3;
}

}  // namespace esker
