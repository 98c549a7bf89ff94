#include "render/overlays/overlays.hpp"

#include <glm/gtc/quaternion.hpp>
#include <map>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"

namespace esker::render {
namespace {

constexpr Color collider_color{70, 255, 120};
constexpr Color trunk_color{255, 150, 30};
constexpr Color outline_color{255, 255, 255};
constexpr Color inner_color{0, 170, 255};
/// Metres above the ground, which would else hide a line here and there.
constexpr double hover = 0.04;

/// A capsule, as two rings and four meridians.
void add_trunk_lines(const Object& object, std::vector<OverlayLine>& lines) {
    const glm::dquat turn{object.rotation.w, object.rotation.x, object.rotation.y, object.rotation.z};
    const double radius = object.trunk.radius;
    const auto at = [&](double around, double out, double up) {
        const glm::dvec3 offset = turn * glm::dvec3{out * std::cos(around), up, out * std::sin(around)};
        return Position{object.position.x + offset.x, object.position.y + offset.y,
                        object.position.z + offset.z};
    };
    const double height = object.trunk.height;
    const double cap = std::min(radius, height / 2);
    constexpr int sides = 12;
    for (int side = 0; side < sides; ++side) {
        const double from = 2 * pi * side / sides;
        const double to = 2 * pi * (side + 1) / sides;
        for (const double up : {cap, height - cap})
            lines.push_back({at(from, radius, up), at(to, radius, up), trunk_color});
        if (side % (sides / 4) != 0) continue;
        const Position meridian[] = {at(from, 0, 0),
                                     at(from, 0.7 * radius, 0.3 * cap),
                                     at(from, radius, cap),
                                     at(from, radius, height - cap),
                                     at(from, 0.7 * radius, height - 0.3 * cap),
                                     at(from, 0, height)};
        for (std::size_t i = 1; i < std::size(meridian); ++i)
            lines.push_back({meridian[i - 1], meridian[i], trunk_color});
    }
}

void add_draped_line(const World& world, const Point& from, const Point& to, const Color& color,
                     std::vector<OverlayLine>& lines) {
    const double spacing = world.info().spacing;
    const int pieces = 1 + static_cast<int>(2 * std::hypot(to.x - from.x, to.z - from.z) / spacing);
    std::optional<Position> last;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        std::optional<Position> next =
            world.ground({std::lerp(from.x, to.x, share), 0, std::lerp(from.z, to.z, share)});
        if (next) next->y += hover + 0.05 * spacing;  // A piece cuts across the ground's edges.
        if (last && next) lines.push_back({*last, *next, color});
        last = next;
    }
}

}  // namespace

void add_collider_lines(const Collider& collider, const Point& centre, double radius,
                        std::vector<OverlayLine>& lines) {
    const Box& bounds = collider.bounds;
    if (!touches({bounds.low.x, bounds.low.z, bounds.high.x, bounds.high.z},
                 with_margin({centre.x, centre.z, centre.x, centre.z}, radius)))
        return;
    const auto within = [&](const Position& at) {
        return (at.x - centre.x) * (at.x - centre.x) + (at.z - centre.z) * (at.z - centre.z) <=
               radius * radius;
    };
    const std::vector<std::array<float, 3>> positions = collider.positions();
    const auto corner = [&](std::uint32_t index) {
        const auto [x, y, z] = positions[index];
        return Position{collider.origin.x + x, collider.origin.y + y + hover, collider.origin.z + z};
    };
    const std::vector<std::uint32_t> indices = collider.indices();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t from = indices[i];
        const std::uint32_t to = indices[i % 3 == 2 ? i - 2 : i + 1];
        if (within(corner(from)) && within(corner(to))) edges.emplace_back(std::minmax(from, to));
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    for (const auto& [from, to] : edges) lines.push_back({corner(from), corner(to), collider_color});
    for (const Object& object : collider.solids) {
        if (within(object.position)) add_trunk_lines(object, lines);
    }
}

Result<std::vector<OverlayLine>> collision_lines(const World& world, const Point& centre, double radius) {
    const WorldInfo& info = world.info();
    const Result<Area> samples = world.area_of(with_margin({centre.x, centre.z, centre.x, centre.z}, radius));
    ESKER_TRY(samples);
    const Area area = info.bounds ? overlap(*samples, *info.bounds) : *samples;
    std::vector<OverlayLine> lines;
    if (area.columns < 2 || area.rows < 2) return lines;
    const Area chunks = tiles_under({area.x, area.z, area.columns - 1, area.rows - 1}, info.chunk_cells);
    for (const Area& chunk : split(chunks, 1, 1)) {
        const Result<Collider> collider = build_collider(world, {chunk.x, chunk.z});
        ESKER_TRY(collider);
        add_collider_lines(*collider, centre, radius, lines);
    }
    return lines;
}

std::vector<OverlayLine> navmesh_lines(const World& world, std::span<const Position> triangles) {
    // By centimetres, since tiles repeat their shared corners with other rounding.
    using Corner = std::pair<std::int64_t, std::int64_t>;
    const auto corner = [&](std::size_t i) {
        return Corner{std::llround(100 * triangles[i].x), std::llround(100 * triangles[i].z)};
    };
    const auto point = [](const Corner& at) {
        return Point{static_cast<double>(at.first) / 100, static_cast<double>(at.second) / 100};
    };
    std::map<std::pair<Corner, Corner>, int> uses;
    for (std::size_t i = 0; i < triangles.size() / 3 * 3; ++i)
        ++uses[std::minmax({corner(i), corner(i % 3 == 2 ? i - 2 : i + 1)})];
    std::vector<OverlayLine> lines;
    for (const auto& [edge, count] : uses)
        add_draped_line(world, point(edge.first), point(edge.second),
                        count == 1 ? outline_color : inner_color, lines);
    return lines;
}

}  // namespace esker::render
