// The outline of a tool on the ground.
#include <cmath>

#include "base/maths.hpp"
#include "editor/view/tools.hpp"

namespace esker::editor {
namespace {

/// Draws a straight stretch of the map onto the ground, raised a little so that a coarse tile hides none of
/// it.
class Draper {
public:
    Draper(const Position& eye, const Ground& ground, double fallback)
        : eye_(eye), ground_(ground), fallback_(fallback) {}

    void line(const Point& from, const Point& to, Color color, int pieces) {
        Position last = on_ground(from);
        for (int piece = 1; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            const Position next = on_ground({std::lerp(from.x, to.x, share), std::lerp(from.z, to.z, share)});
            lines.push_back({last, next, color});
            last = next;
        }
    }

    void ring(const Point& centre, double radius, Color color, bool dashed = false) {
        constexpr int pieces = 64;
        const auto rim = [&](int piece) {
            const double angle = 2 * pi * piece / pieces;
            return Point{centre.x + radius * std::cos(angle), centre.z + radius * std::sin(angle)};
        };
        for (int piece = 0; piece < pieces; piece += dashed ? 2 : 1)
            line(rim(piece), rim(piece + 1), color, 1);
    }

    void box(const Point& centre, const Point& size, double degrees, Color color) {
        const double cosine = cosine_of_degrees(degrees);
        const double sine = sine_of_degrees(degrees);
        const auto corner = [&](int index) {
            const double x = size.x * ((index + 1) % 4 < 2 ? -0.5 : 0.5);
            const double z = size.z * (index % 4 < 2 ? -0.5 : 0.5);
            return Point{centre.x + x * cosine - z * sine, centre.z + x * sine + z * cosine};
        };
        for (int index = 0; index < 4; ++index) line(corner(index), corner(index + 1), color, 16);
    }

    void pin(const Point& at, Color color) {
        const Position foot = on_ground(at);
        lines.push_back({foot, {foot.x, foot.y + distance_to(foot) * 0.025, foot.z}, color});
    }

    std::vector<OverlayLine> lines;

private:
    double distance_to(const Position& at) const {
        return std::hypot(at.x - eye_.x, at.y - eye_.y, at.z - eye_.z);
    }

    Position on_ground(const Point& at) const {
        const Position exact{at.x, ground_(at.x, at.z).value_or(fallback_), at.z};
        return {at.x, exact.y + 0.12 + distance_to(exact) * 0.003, at.z};
    }

    Position eye_;
    const Ground& ground_;
    double fallback_;
};

}  // namespace

std::vector<OverlayLine> Tools::cursor(Tool tool, const std::optional<Position>& at, const Position& eye,
                                       const Ground& ground) const {
    constexpr Color white{255, 255, 255};
    constexpr Color amber{255, 190, 70};
    Draper draper{eye, ground, at ? at->y : 0};
    if (tool == Tool::road) {
        const std::vector<Point>& points = settings.road.points;
        for (std::size_t index = 0; index < points.size(); ++index) {
            draper.pin(points[index], amber);
            if (index > 0) draper.line(points[index - 1], points[index], amber, 32);
        }
        if (at && !points.empty()) draper.line(points.back(), *at, white, 32);
    }
    if (!at) return std::move(draper.lines);

    const Color color = held_ ? amber : white;
    const double radius = settings.radius;
    draper.pin(*at, color);
    switch (tool) {
        case Tool::road: draper.ring(*at, settings.road.width / 2, color); break;
        case Tool::place: draper.ring(*at, settings.scale, color); break;
        case Tool::stamp: draper.box(*at, stamp_size(), settings.stamp.angle, color); break;
        case Tool::rebake: draper.box(*at, {2 * radius, 2 * radius}, 0, color); break;
        case Tool::flatten:
        case Tool::smooth:
        case Tool::erode:
        case Tool::paint:
        case Tool::erase: draper.ring(*at, radius * 0.6, color, true); [[fallthrough]];
        default: draper.ring(*at, radius, color);
    }
    return std::move(draper.lines);
}

}  // namespace esker::editor
