#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "base/area.hpp"
#include "esker/picture.hpp"
#include "render/ground/plinth.hpp"
#include "render/offscreen/survey.hpp"
#include "render/ordering.hpp"

namespace esker {
namespace {

using render::Survey;

/// The tangents of half the field of view: across, and up.
glm::dvec2 spread_of(const Camera& camera) {
    const double up = std::tan(glm::radians(camera.field_of_view / 2));
    return {up * camera.aspect, up};
}

/// `azimuth` is in degrees from north toward east, and `pitch` in radians above the horizon.
glm::dvec3 line_of_sight(North north, double azimuth, double pitch = 0) {
    const double northward = std::cos(glm::radians(azimuth)) * std::cos(pitch);
    return {std::sin(glm::radians(azimuth)) * std::cos(pitch), std::sin(pitch),
            north == North::negative_z ? -northward : northward};
}

void aim(Camera& camera, const glm::dvec3& eye, const glm::dvec3& target) {
    camera.eye = {eye.x, eye.y, eye.z};
    camera.target = {target.x, target.y, target.z};
}

/// Backs away from the land until all of it is in the picture.
void frame_whole(const World& world, double sun_azimuth, Camera& camera) {
    const WorldInfo& info = world.info();
    const Rect extent = extent_of(*info.bounds, info.spacing);
    const Survey survey{world, extent, 128};
    std::vector<Position> land = survey.points();
    std::erase_if(land, [&](const Position& point) { return survey.is_sea(point.y); });
    const bool coast = !land.empty() && land.size() < survey.points().size();
    if (!coast) {
        land = survey.points();
        const bool groundless = land.empty();
        for (const double x : {extent.x0, extent.x1}) {
            for (const double z : {extent.z0, extent.z1}) {
                const std::optional<float> corner = world.height(x, z);
                if (!corner && !groundless) continue;
                land.push_back({x, corner.value_or(info.height_range.low), z});
                if (!info.sea_level) land.push_back({x, render::plinth_foot(info), z});
            }
        }
    }

    // A sea reaches the horizon, which is worth showing. Bare land shows better from higher up.
    const double dip = coast ? std::clamp(camera.field_of_view * 0.39, 10.0, 25.0) : 28;
    const glm::dvec3 forward = line_of_sight(info.north, sun_azimuth + 95, -glm::radians(dip));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, {0, 1, 0}));
    const glm::dvec3 up = glm::cross(right, forward);
    const glm::dvec2 spread = spread_of(camera) * 0.92;

    // Each side of the frustum is pushed in until it touches the land. Opposite sides meet at the eye.
    glm::dvec2 low{std::numeric_limits<double>::infinity()};
    glm::dvec2 high = -low;
    double mean_depth = 0;
    for (const Position& point : land) {
        const glm::dvec3 at{point.x, point.y, point.z};
        const glm::dvec2 across{glm::dot(at, right), glm::dot(at, up)};
        const double depth = glm::dot(at, forward);
        low = glm::min(low, across + spread * depth);
        high = glm::max(high, across - spread * depth);
        mean_depth += depth / static_cast<double>(land.size());
    }
    const glm::dvec2 depths = (low - high) / (2.0 * spread);
    const double depth = std::min({depths.x, depths.y, mean_depth - 4 * info.spacing});
    const glm::dvec2 centre = (low + high) / 2.0;
    glm::dvec3 eye = right * centre.x + up * centre.y + forward * depth;

    // Where the width decides, perspective leaves more room below the land than above it.
    for (int round = 0; round < 3; ++round) {
        const auto rise = [&](const Position& point) {
            const glm::dvec3 way = glm::dvec3{point.x, point.y, point.z} - eye;
            return glm::dot(way, up) / std::max(glm::dot(way, forward), info.spacing);
        };
        const auto [foot, top] = extremes_by(land, rise);
        eye += up * (0.7 * (mean_depth - depth) * (rise(foot) + rise(top)) / 2);
    }
    aim(camera, eye, eye + forward * (mean_depth - depth));
}

struct Prospect {
    glm::dvec3 eye{};
    double azimuth = 0;
    double pitch = 0;
    double score = -1;
};

/// From 0, if one share has all, to 1, if they are equal.
template <std::size_t count>
double evenness(const std::array<double, count>& shares, double all) {
    double entropy = 0;
    for (const double share : shares) entropy -= share > 0 ? share / all * std::log(share / all) : 0;
    return entropy / std::log(count);
}

struct Scenery {
    const Survey& survey;
    North north;
    Range heights;
    glm::dvec3 sunward;  ///< Level.
    glm::dvec2 spread;
    double reach = 0;  ///< Metres.
};

/// Walks out along some columns of the picture. A view is good if it has near and far ground, low and high,
/// mostly in the sun, under an uneven skyline.
Prospect judge_view(const Scenery& scenery, Prospect view) {
    const auto& [survey, north, heights, sunward, spread, reach] = scenery;
    constexpr int columns = 11;
    constexpr int bands = 4;
    const double lowest = -1.55 * spread.y;  // About the foot of the picture.
    const double pace = survey.spacing();
    std::array<double, bands> by_depth{};
    std::array<double, bands> by_height{};
    std::array<double, columns> skyline{};
    double all = 0;
    double sea = 0;
    double lit = 0;
    double close = 0;
    for (int column = 0; column < columns; ++column) {
        const double turn = std::atan(spread.x * (2.0 * column / (columns - 1) - 1));
        const glm::dvec3 along = line_of_sight(north, view.azimuth + glm::degrees(turn)) / std::cos(turn);
        double& top = skyline[column] = lowest;
        for (int step = 1; step * pace < reach; ++step) {
            const double depth = step * pace;
            const glm::dvec3 at = view.eye + along * depth;
            const std::optional<double> height = survey.height(at.x, at.z);
            if (!height) break;
            const double shown = (*height - view.eye.y) / depth - top;
            if (shown <= 0) continue;
            top += shown;
            all += shown;
            const glm::dvec3 beside = at + sunward * (3 * pace);
            if (survey.height(beside.x, beside.z).value_or(*height) < *height + pace) lit += shown;
            if (survey.is_sea(*height)) sea += shown;
            if (depth < reach / 16) close += shown;
            const double level = (*height - heights.low) / std::max(heights.high - heights.low, 1e-3);
            by_height[std::clamp(static_cast<int>(level * bands), 0, bands - 1)] += shown;
            by_depth[std::clamp(bands + std::ilogb(depth / reach), 0, bands - 1)] += shown;
        }
    }
    if (all <= 0) return view;
    const auto [valley, peak] = extremes_by(skyline, [](double top) { return top; });
    const double walled_in = std::max(peak / spread.y - 0.4, 0.0) + close / all;
    const double water = sea / all;
    view.score = (0.1 + evenness(by_depth, all)) * (0.3 + evenness(by_height, all)) *
                 (0.1 + std::min(lit / all, 0.8)) * (1 + std::min((peak - valley) / spread.y, 0.3)) *
                 (1 + 4 * std::min(water, 0.2)) * std::min(1.0, 2 * (1 - water)) / (1 + 4 * walled_in);
    // The horizon lies a quarter of the way down, unless the peaks need more room.
    view.pitch = std::max(std::atan(peak) - std::atan(0.8 * spread.y), -std::atan(0.55 * spread.y));
    return view;
}

/// Tries places near the origin, and headings across the light.
void frame_view(const World& world, double sun_azimuth, Camera& camera) {
    const WorldInfo& info = world.info();
    const double reach = 2048 * info.spacing;
    const Survey survey{world, {-2 * reach, -2 * reach, 2 * reach, 2 * reach}, 256};
    Range heights = info.height_range;
    if (!survey.points().empty()) {
        const auto [low, high] = extremes_by(survey.points(), &Position::y);
        heights = {low.y, high.y};
    }
    const double lift = std::clamp(0.25 * (heights.high - heights.low), 0.03 * reach, 0.08 * reach);
    const Scenery scenery{
        survey, info.north, heights, line_of_sight(info.north, sun_azimuth), spread_of(camera), reach};

    constexpr int places = 8;
    Prospect best{{0, heights.high + lift, 0}, sun_azimuth + 95, -0.2};
    for (int row = -places; row <= places; ++row) {
        for (int column = -places; column <= places; ++column) {
            const double x = column * reach / places;
            const double z = row * reach / places;
            const std::optional<double> ground = survey.height(x, z);
            if (!ground) continue;
            for (const double turn : {90.0, 115.0, -90.0, -115.0}) {
                const Prospect view = judge_view(scenery, {{x, *ground + lift, z}, sun_azimuth + turn});
                if (view.score > best.score) best = view;
            }
        }
    }
    // The true ground may stand above the coarse one.
    best.eye.y = std::max(best.eye.y, world.height(best.eye.x, best.eye.z).value_or(heights.low) + lift / 2);
    aim(camera, best.eye, best.eye + line_of_sight(info.north, best.azimuth, best.pitch) * (reach / 4));
}

}  // namespace

Camera frame_land(const World& world, double aspect, double sun_azimuth, double field_of_view) {
    Camera camera;
    if (aspect > 0 && std::isfinite(aspect)) camera.aspect = aspect;
    if (field_of_view > 0 && field_of_view < 180) camera.field_of_view = field_of_view;
    if (!std::isfinite(sun_azimuth)) sun_azimuth = 0;
    (world.info().bounds ? frame_whole : frame_view)(world, sun_azimuth, camera);
    return camera;
}

}  // namespace esker
