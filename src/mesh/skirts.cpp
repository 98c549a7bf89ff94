#include "mesh/skirts.hpp"

#include "base/maths.hpp"
#include "mesh/triangles.hpp"

namespace esker {
namespace {

/// From the lowest to the highest that a vertex stands during its morph.
Range travel_of(const Mesh& mesh, Edge edge, int along) {
    const std::uint32_t i = on_edge(mesh.side, edge, along);
    const bool plain = !mesh.vertices.empty();
    const float height = plain ? mesh.vertices[i].y : mesh.samples[i].height;
    const float morph =
        plain ? mesh.vertices[i].morph : static_cast<float>(mesh.samples[i].morph) * mesh.morph_scale;
    return {height + lesser(morph, 0.0F), height + greater(morph, 0.0F)};
}

bool has_skirt_at(const Mesh& mesh, Edge edge, int cell) {
    return mesh.holes.empty() || mesh.holes[on_edge(mesh.side - 1, edge, cell)] == 0;
}

/// A little more than the gap: where an edge meets another's vertex, rounding opens cracks of a pixel.
float with_overlap(const Mesh& mesh, double gap) {
    return static_cast<float>(gap * (1 + 1e-4) + mesh.spacing / 16);
}

void set_skirt(Mesh& mesh, Edge edge, float depth) {
    mesh.skirts[edge] = depth;
    for (int i = 0; i < mesh.side; ++i) {
        Vertex foot = mesh.vertex(on_edge(mesh.side, edge, i));
        foot.y -= depth;
        if (!mesh.vertices.empty()) mesh.vertices[skirt_foot(mesh.side, edge, i)] = foot;
        if (has_skirt_at(mesh, edge, greater(i - 1, 0)) || has_skirt_at(mesh, edge, lesser(i, mesh.side - 2)))
            mesh.bounds.low.y = lesser<double>(mesh.bounds.low.y, foot.y + lesser(foot.morph, 0.0F));
    }
}

/// The most that an edge can stand above the same edge at any decimated step.
double gap_to_other_steps(const Mesh& mesh, Edge edge, std::span<const float> rim) {
    const int last = static_cast<int>(rim.size()) - 1;
    const int own_step = last / (mesh.side - 1);
    double gap = 0;
    for (int cell = 0; cell + 1 < mesh.side; ++cell) {
        if (!has_skirt_at(mesh, edge, cell)) continue;
        const double from = travel_of(mesh, edge, cell).high;
        const double to = travel_of(mesh, edge, cell + 1).high;
        for (int part = 0; part <= own_step; ++part) {
            const double top = from + (to - from) * part / own_step;
            const int at = cell * own_step + part;
            for (int step = 1; step <= 1 << most_decimated_levels; step *= 2) {
                const int before = at - at % step;
                const double rise = rim[lesser(before + step, last)] - rim[before];
                gap = greater(gap, top - (rim[before] + rise * (at - before) / step));
            }
        }
    }
    return gap;
}

/// Where two tiles touch, in the vertices of the finer one.
struct Border {
    Edge edge = low_x;  ///< Of the first tile.
    std::int64_t first = 0;
    std::int64_t last = 0;
    int level = 0;
};

std::optional<Border> border_of(const Mesh& mesh, const Mesh& neighbour) {
    const int level = lesser(mesh.tile.level, neighbour.tile.level);
    const auto vertices_of = [level](const Mesh& one) {
        const std::int64_t width = std::int64_t{one.side - 1} << (one.tile.level - level);
        return Area{one.tile.x * width, one.tile.z * width, width + 1, width + 1};
    };
    const Area own = vertices_of(mesh);
    const Area shared = overlap(own, vertices_of(neighbour));
    if (shared.columns == 1 && shared.rows > 1)
        return Border{shared.x == own.x ? low_x : high_x, shared.z, shared.end_z() - 1, level};
    if (shared.rows == 1 && shared.columns > 1)
        return Border{shared.z == own.z ? low_z : high_z, shared.x, shared.end_x() - 1, level};
    return std::nullopt;
}

/// The travel of an edge at both ends of one of a border's cells. Nothing beside a hole.
std::optional<std::array<Range, 2>> travel_along(const Mesh& mesh, Edge edge, int level, std::int64_t at) {
    const std::int64_t step = std::int64_t{1} << (mesh.tile.level - level);
    at -= (edge == low_x || edge == high_x ? mesh.tile.z : mesh.tile.x) * (mesh.side - 1) * step;
    const auto cell = static_cast<int>(at / step);
    if (!has_skirt_at(mesh, edge, cell)) return std::nullopt;
    const Range from = travel_of(mesh, edge, cell);
    const Range to = travel_of(mesh, edge, cell + 1);
    const auto between = [&](std::int64_t part) {
        const double share = static_cast<double>(part) / static_cast<double>(step);
        return Range{from.low + (to.low - from.low) * share, from.high + (to.high - from.high) * share};
    };
    return std::array{between(at % step), between(at % step + 1)};
}

double gap_along(const Border& border, const Mesh& mesh, const Mesh& neighbour) {
    double gap = 0;
    for (std::int64_t at = border.first; at < border.last; ++at) {
        const auto own = travel_along(mesh, border.edge, border.level, at);
        const auto other = travel_along(neighbour, opposite(border.edge), border.level, at);
        if (!own || !other) continue;
        gap = std::max({gap, own->front().high - other->front().low, own->back().high - other->back().low});
    }
    return gap;
}

}  // namespace

void hang_skirts(Mesh& mesh, std::span<const float> rims) {
    const std::size_t rim_length = rims.size() / 4;
    for (const Edge edge : all_edges) {
        double gap =
            rims.empty() ? 0 : gap_to_other_steps(mesh, edge, rims.subspan(edge * rim_length, rim_length));
        for (int cell = 0; cell + 1 < mesh.side; ++cell) {
            if (!has_skirt_at(mesh, edge, cell)) continue;
            for (const Range& travel : {travel_of(mesh, edge, cell), travel_of(mesh, edge, cell + 1)})
                gap = greater(gap, travel.high - travel.low);
        }
        set_skirt(mesh, edge, with_overlap(mesh, gap));
    }
}

bool skirt_is_short(const Mesh& mesh, const Mesh& neighbour) {
    const std::optional<Border> border = border_of(mesh, neighbour);
    return border && gap_along(*border, mesh, neighbour) > mesh.skirts[border->edge];
}

bool fit_skirt(Mesh& mesh, const Mesh& neighbour) {
    const std::optional<Border> border = border_of(mesh, neighbour);
    if (!border) return false;
    const double gap = gap_along(*border, mesh, neighbour);
    if (gap <= mesh.skirts[border->edge]) return false;
    set_skirt(mesh, border->edge, with_overlap(mesh, gap));
    return true;
}

}  // namespace esker
