#include "mesh/skirts.hpp"

#include "base/maths.hpp"
#include "mesh/triangles.hpp"

namespace esker {
namespace {

Range travel_of(const Mesh& mesh, Edge edge, int along) {
    return travel_at(mesh, on_edge(mesh.side, edge, along));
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

double gap_to_parent(const Mesh& mesh, Edge edge) {
    double gap = 0;
    for (int cell = 0; cell + 1 < mesh.side; ++cell) {
        if (!has_skirt_at(mesh, edge, cell)) continue;
        for (const Range& travel : {travel_of(mesh, edge, cell), travel_of(mesh, edge, cell + 1)})
            gap = greater(gap, travel.high - travel.low);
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
    if (mesh.side != neighbour.side || mesh.side == 0) return std::nullopt;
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

/// The stretch of a mesh's edge that lies along a border.
class Stretch {
public:
    Stretch(const Mesh& mesh, Edge edge, const Border& border)
        : mesh_(mesh),
          edge_(edge),
          shift_(mesh.tile.level - border.level),
          share_(1 / level_spacing(1, shift_)) {
        const std::int64_t index = edge == low_x || edge == high_x ? mesh.tile.z : mesh.tile.x;
        start_ = border.first - index * (std::int64_t{mesh.side - 1} << shift_);
        // The vertices lie far apart in memory. Fetched in one short loop, their misses overlap.
        const int last = lesser(cell(border.last - border.first) + 1, mesh.side - 1);
        for (int i = cell(0); i <= last; ++i) {
            const Range travel = travel_of(mesh, edge, i);
            lows_[i] = static_cast<float>(travel.low);
            highs_[i] = static_cast<float>(travel.high);
        }
    }

    // `at` counts the border's vertices.
    bool has_skirt_after(std::int64_t at) const { return has_skirt_at(mesh_, edge_, cell(at)); }
    double low(std::int64_t at) const { return between(lows_, at); }
    double high(std::int64_t at) const { return between(highs_, at); }

private:
    using Heights = std::array<float, most_tile_cells + 1>;

    int cell(std::int64_t at) const { return static_cast<int>((start_ + at) >> shift_); }
    double between(const Heights& heights, std::int64_t at) const {
        const int i = cell(at);
        const std::int64_t part = start_ + at - (std::int64_t{i} << shift_);
        return part == 0
                   ? heights[i]
                   : heights[i] + (double{heights[i + 1]} - heights[i]) * static_cast<double>(part) * share_;
    }

    const Mesh& mesh_;
    Edge edge_;
    int shift_;
    double share_;
    std::int64_t start_ = 0;
    Heights lows_;
    Heights highs_;
};

}  // namespace

void hang_skirts(Mesh& mesh, std::span<const float> rims) {
    const std::size_t rim_length = rims.size() / 4;
    for (const Edge edge : all_edges) {
        const double gap =
            rims.empty() ? 0 : gap_to_other_steps(mesh, edge, rims.subspan(edge * rim_length, rim_length));
        set_skirt(mesh, edge, with_overlap(mesh, greater(gap, gap_to_parent(mesh, edge))));
    }
}

void rehang_skirt(Mesh& mesh, Edge edge) {
    set_skirt(mesh, edge, greater(mesh.skirts[edge], with_overlap(mesh, gap_to_parent(mesh, edge))));
}

std::array<Gap, 2> gaps_between(const Mesh& first, const Mesh& second) {
    const std::optional<Border> border = border_of(first, second);
    if (!border) return {};
    std::array gaps{Gap{border->edge}, Gap{opposite(border->edge)}};
    const Stretch a{first, gaps[0].edge, *border};
    const Stretch b{second, gaps[1].edge, *border};
    const std::int64_t cells = border->last - border->first;
    for (std::int64_t at = 0; at <= cells; ++at) {
        const auto both_have_skirts = [&](std::int64_t cell) {
            return a.has_skirt_after(cell) && b.has_skirt_after(cell);
        };
        if (!(at < cells && both_have_skirts(at)) && !(at > 0 && both_have_skirts(at - 1))) continue;
        gaps[0].depth = greater(gaps[0].depth, a.high(at) - b.low(at));
        gaps[1].depth = greater(gaps[1].depth, b.high(at) - a.low(at));
    }
    return gaps;
}

void cover(Mesh& mesh, const Gap& gap) {
    set_skirt(mesh, gap.edge, with_overlap(mesh, gap.depth));
}

bool fit_skirt(Mesh& mesh, const Mesh& neighbour) {
    const Gap gap = gaps_between(mesh, neighbour)[0];
    if (is_covered(mesh, gap)) return false;
    cover(mesh, gap);
    return true;
}

}  // namespace esker
