#include "base/errors.hpp"
#include "generate/steps/earthworks.hpp"
#include "generate/steps/road_lines.hpp"
#include "sampling/road_profile.hpp"
#include "sampling/roadbed.hpp"

namespace esker {
namespace {

constexpr double longest_road = 200'000;
constexpr double widest_shoulder = 200;
/// The most cells along a road that are generated to survey it, and of level 0 to tie it to other works.
constexpr double surveyed_cells = 1024;

/// The ground at each station, from a level that is just fine enough for the smoothed profile.
Result<std::vector<double>> survey(const Route& route, double smoothing, Builder& builder) {
    const double cell = greater(smoothing / 8, length_through(route.stations()) / surveyed_cells);
    int level = 0;
    while (level < max_level && level_spacing(builder.layout().spacing, level + 1) <= cell) ++level;
    std::vector<double> ground;
    for (const Point& station : route.stations()) {
        const Result<double> height = ground_at(station, level, builder);
        ESKER_TRY(height);
        ground.push_back(*height);
    }
    return ground;
}

/// The stations on earlier pads and roads, then the two ends.
Result<std::vector<Tie>> ties_of(const Route& route, std::span<const double> ground, Builder& builder) {
    const std::vector<Point>& stations = route.stations();
    std::vector<Tie> ties;
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const auto covers = [&](const Claim& claim) { return claim.covers && claim.covers(stations[i]); };
        if (std::any_of(builder.claims().begin(), builder.claims().end(), covers))
            ties.push_back({i, ground[i]});
    }
    ties.push_back({0});
    ties.push_back({stations.size() - 1});
    // Where a road runs far along another, the survey must do for all but the first and last of that.
    const double step = length_through(stations) / static_cast<double>(stations.size());
    const auto exact =
        static_cast<std::size_t>(greater(surveyed_cells * builder.layout().spacing / step, 16.0));
    for (std::size_t i = 0; i < ties.size(); ++i) {
        if (i >= exact && ties.size() - i > exact) continue;
        const Result<double> height = ground_at(stations[ties[i].station], 0, builder);
        ESKER_TRY(height);
        ties[i].height = *height;
    }
    return ties;
}

void warn_of_miss(const Route& route, std::span<const Tie> ties, std::span<const double> heights,
                  const Host& host) {
    const auto miss = [&](const Tie& tie) { return std::abs(heights[tie.station] - tie.height); };
    const Tie& worst = *std::max_element(ties.begin(), ties.end(),
                                         [&](const Tie& a, const Tie& b) { return miss(a) < miss(b); });
    if (miss(worst) < 0.5) return;
    const Point& at = route.stations()[worst.station];
    log(host, LogLevel::warning, "a road misses the ground at [", std::floor(at.x + 0.5), ", ",
        std::floor(at.z + 0.5), "] by ", rounded_text(miss(worst), 3),
        " m; raise its max_grade, or give it a longer way");
}

/// Wide enough for the banks of each cutting and embankment, and changing gradually along the road.
std::vector<double> fitted_shoulders(const Route& route, std::span<const double> ground,
                                     std::span<const double> heights, double least) {
    std::vector<double> shoulders;
    for (std::size_t i = 0; i < ground.size(); ++i)
        shoulders.push_back(lesser(least + 2.5 * std::abs(heights[i] - ground[i]), widest_shoulder));
    const auto follow = [&](std::size_t i, std::size_t from) {
        const double run = distance_between(route.stations()[i], route.stations()[from]);
        shoulders[i] = greater(shoulders[i], shoulders[from] - run / 2);
    };
    for (std::size_t i = 1; i < shoulders.size(); ++i) follow(i, i - 1);
    for (std::size_t i = shoulders.size() - 1; i > 0; --i) follow(i - 1, i);
    return shoulders;
}

/// Lets the shoulders die away toward an earlier pad or road, which they would otherwise bury.
void spare(const Claim& earlier, const Work& work, Roadbed::Surface& surface) {
    constexpr float fade = 20;
    if (!earlier.distances || !touches(with_margin(earlier.bounds, 2 * fade), work.lattice.extent())) return;
    const Plane distances = earlier.distances(work.lattice, fade);
    const float* to_earlier = distances.data();
    const float* to_road = surface.beyond.data();
    float* share = surface.share.data();
    for_each_lane(work.simd, distances.size(), [=](std::ptrdiff_t i) {
        const float gap = clamped(to_earlier[i] + to_road[i], 1e-6F, fade);
        share[i] *= chosen(to_road[i] == 0, 1.0F, smooth_step(to_earlier[i] / gap));
    });
}

struct RoadStep : Earthwork {
    std::vector<Point> points;
    double width = 5;
    double max_grade = 8;
    double smoothing = 60;
    std::optional<double> shoulder;

    Form form() override {
        Form form;
        form.add("points", points, limits::position, "m",
                 "2 to 4096 places that it runs through, each [x, z].");
        form.add("width", width, {0.1, 200}, "m", "Of the level surface.");
        form.add("max_grade", max_grade, {0, 60}, "degrees", "It cuts and fills so as to be no steeper.");
        form.add("smoothing", smoothing, {0, 1e4}, "m", "Shorter bumps and dips are evened out.");
        form.add(
            "shoulder", shoulder, {0, widest_shoulder}, "m",
            "The width of the band that blends it into the land. By default it grows with the cut or fill.");
        add_claim_keys(form);
        return form;
    }

    std::vector<Point> middle() const { return spline_through(points, clamped(width / 3, 1.0, 4.0)); }

    Result<Route> route(const Layout& layout) const {
        for (const Point& point : points) ESKER_TRY(check_reach(box_between(point, point), layout));
        if (const double length = length_through(points); length > longest_road) {
            return bad_input("it is ", rounded_text(length / 1000, 6), " km long, but may be at most ",
                             longest_road / 1000, " km; check its points, or split it");
        }
        std::vector<Point> stations = middle();
        if (stations.size() < 2)
            return bad_input("give at least two different points, such as points = [[0, 0], [300, 40]]");
        return Route{std::move(stations)};
    }

    Result<std::shared_ptr<const Roadbed>> roadbed(Builder& builder) const {
        Result<Route> line = route(builder.layout());
        ESKER_TRY(line);
        const Result<std::vector<double>> ground = survey(*line, smoothing, builder);
        ESKER_TRY(ground);
        const Result<std::vector<Tie>> ties = ties_of(*line, *ground, builder);
        ESKER_TRY(ties);
        std::vector<double> heights =
            road_profile(*line, *ground, *ties, {width, tangent_of_degrees(max_grade), smoothing});
        warn_of_miss(*line, *ties, heights, builder.files().host());
        const double spacing = builder.layout().spacing;
        const double least = shoulder.value_or(lesser(greater(width + 3, 3 * spacing), widest_shoulder));
        std::vector<double> shoulders = shoulder ? std::vector<double>(heights.size(), least)
                                                 : fitted_shoulders(*line, *ground, heights, least);
        return std::make_shared<const Roadbed>(std::move(*line), std::move(heights), std::move(shoulders),
                                               width, verge_of(least, spacing));
    }

    Result<Operation> build(Builder& builder) const override {
        const Result<std::shared_ptr<const Roadbed>> built = roadbed(builder);
        ESKER_TRY(built);
        const std::shared_ptr<const Roadbed>& bed = *built;
        const auto distances = [bed, simd = builder.simd()](const Lattice& lattice, double limit) {
            return bed->distance_outside(lattice, limit, simd);
        };
        const auto is_within = [bed, half = width / 2](const Point& point, double distance) {
            return bed->route().passes_within(point, half + distance);
        };
        std::vector<Claim> earlier = builder.claims();
        claim({with_margin(bed->route().bounds(), width / 2), width, distances, is_within}, builder);
        return Operation{[bed, earlier = std::move(earlier)](const Work& work, const Plane& /*heights*/) {
            Roadbed::Surface surface = bed->surface(work.lattice, work.simd);
            if (!surface.heights) return Outcome{};
            for (const Claim& other : earlier) spare(other, work, surface);
            return Outcome{std::move(surface.heights), std::move(surface.share)};
        }};
    }
};

}  // namespace

std::vector<RoadLine> road_lines(const Recipe& recipe) {
    std::vector<RoadLine> lines;
    for (const StepEntry& step : recipe.data().steps) {
        if (step.kind->name != "road") continue;
        const auto& road = static_cast<const RoadStep&>(*step.settings);
        lines.push_back({road.middle(), road.width});
    }
    return lines;
}

StepKind road_step() {
    return {"road", make_step<RoadStep>, Blend::replace,
            "Cuts and fills a road of limited grade along a spline."};
}

}  // namespace esker
