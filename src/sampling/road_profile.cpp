#include "sampling/road_profile.hpp"

#include <map>
#include <optional>

namespace esker {
namespace {

using Heights = std::vector<double>;

/// Metres from the start to each station, along whichever edge is shorter. A grade that is measured along
/// these eases off in a hairpin.
std::vector<double> inner_distances(const std::vector<Point>& stations, double width) {
    // How much a bend shortens the inner edge on each side of its station.
    std::vector<double> lost(stations.size(), 0);
    for (std::size_t i = 1; i + 1 < stations.size(); ++i) {
        const Point& a = stations[i - 1];
        const Point& b = stations[i];
        const Point& c = stations[i + 1];
        const double cross = (b.x - a.x) * (c.z - b.z) - (b.z - a.z) * (c.x - b.x);
        const double dot = (b.x - a.x) * (c.x - b.x) + (b.z - a.z) * (c.z - b.z);
        const double lengths = distance_between(a, b) * distance_between(b, c);
        lost[i] = width / 2 * std::abs(cross) / greater(lengths + dot, 1e-30);
    }
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < stations.size(); ++i) {
        const double length = distance_between(stations[i - 1], stations[i]);
        distances.push_back(distances.back() + greater(length - lost[i - 1] - lost[i], 0.02 * length) + 1e-9);
    }
    return distances;
}

/// Midway between the line that only cuts and the line that only fills.
Heights within_grade(const Heights& ground, double rise) {
    Heights cut = ground;
    Heights filled = ground;
    const auto follow = [&](std::size_t i, std::size_t from) {
        cut[i] = lesser(cut[i], cut[from] + rise);
        filled[i] = greater(filled[i], filled[from] - rise);
    };
    for (std::size_t i = 1; i < ground.size(); ++i) follow(i, i - 1);
    for (std::size_t i = ground.size() - 1; i > 0; --i) follow(i - 1, i);
    for (std::size_t i = 0; i < ground.size(); ++i) cut[i] = (cut[i] + filled[i]) / 2;
    return cut;
}

/// A running mean. The line is continued by turning it about each end, so the ends stay and no grade grows.
void even_out(Heights& line, int radius) {
    const Heights old = line;
    const int last = static_cast<int>(line.size()) - 1;
    const auto at = [&](int i) {
        if (i < 0) return 2 * old[0] - old[-i];
        return i > last ? 2 * old[last] - old[2 * last - i] : old[i];
    };
    double sum = old[0] * (2 * radius + 1);
    for (int i = 1; i < last; ++i) {
        sum += at(i + radius) - at(i - radius - 1);
        line[i] = sum / (2 * radius + 1);
    }
}

/// Two stations that overlap, and a height for both.
struct Crossing {
    std::size_t station = 0;
    std::size_t other = 0;
    double height = 0;
};

class Profiler {
public:
    Profiler(const Route& route, std::span<const double> ground, const Grading& grading)
        : distances_(inner_distances(route.stations(), grading.width)), ground_(ground), grading_(grading) {}

    void tie(std::span<const Tie> ties) {
        for (const auto& [station, height] : ties) tied_.emplace(station, reachable(station, height));
    }

    /// Returns whether the grade allows them all.
    bool join(std::span<const Crossing> crossings) {
        bool met = true;
        for (const auto& [station, other, wanted] : crossings) {
            const double height = reachable(station, reachable(other, wanted));
            tied_.emplace(station, height);
            const double across = tied_.emplace(other, reachable(other, height)).first->second;
            met = met && std::abs(across - height) <= grading_.gradient * grading_.width / 4;
        }
        return met;
    }

    Heights solve() const {
        Heights heights(ground_.size());
        for (const auto& [station, height] : tied_) heights[station] = height;
        for (auto to = std::next(tied_.begin()); to != tied_.end(); ++to)
            fill_between(std::prev(to)->first, to->first, heights);
        return heights;
    }

private:
    /// The nearest height that the stations tied so far allow.
    double reachable(std::size_t station, double height) const {
        const auto reach_from = [&](const auto& other) {
            const double rise = grading_.gradient * std::abs(distances_[other.first] - distances_[station]);
            height = clamped(height, other.second - rise, other.second + rise);
        };
        const auto next = tied_.lower_bound(station);
        if (next != tied_.begin()) reach_from(*std::prev(next));
        if (next != tied_.end()) reach_from(*next);
        return height;
    }

    /// Works on evenly spaced samples, as many as there are stations.
    void fill_between(std::size_t first, std::size_t last, Heights& heights) const {
        const std::size_t count = last - first;
        if (count < 2) return;
        const double step = (distances_[last] - distances_[first]) / static_cast<double>(count);
        const double rise = grading_.gradient * step;
        Heights line;
        for (std::size_t i = 0, station = first; i <= count; ++i) {
            const double at = distances_[first] + step * static_cast<double>(i);
            while (station + 1 < last && distances_[station + 1] < at) ++station;
            const double share = (at - distances_[station]) / (distances_[station + 1] - distances_[station]);
            line.push_back(ground_[station] + (ground_[station + 1] - ground_[station]) * share);
        }
        line = within_grade(line, rise);
        for (std::size_t i = 0; i <= count; ++i) {
            const double from_first = rise * static_cast<double>(i);
            const double from_last = rise * static_cast<double>(count - i);
            line[i] = clamped(line[i], heights[first] - from_first, heights[first] + from_first);
            line[i] = clamped(line[i], heights[last] - from_last, heights[last] + from_last);
        }
        const auto radius =
            static_cast<int>(lesser(grading_.smoothing / 4 / step, static_cast<double>(count)));
        for (int pass = 0; pass < 3; ++pass) even_out(line, radius);
        for (std::size_t station = first + 1; station < last; ++station) {
            const double at = (distances_[station] - distances_[first]) / step;
            const std::size_t i = lesser(static_cast<std::size_t>(at), count - 1);
            heights[station] = line[i] + (line[i + 1] - line[i]) * (at - static_cast<double>(i));
        }
    }

    std::vector<double> distances_;
    std::span<const double> ground_;
    Grading grading_;
    std::map<std::size_t, double> tied_;
};

/// The nearest station within a road's width that belongs to another pass of the road.
std::optional<std::size_t> overlapped_station(const Route& route, const std::vector<double>& travelled,
                                              std::size_t station, double width) {
    const Point& here = route.stations()[station];
    std::optional<std::size_t> nearest;
    double least = width;
    int looks = 256;  // Bounds the work on a road that is one great tangle.
    route.for_each_near(box_between(here, here), width, [&](std::size_t other) {
        const double distance = distance_between(here, route.stations()[other]);
        if (distance < least && std::abs(travelled[other] - travelled[station]) > 2 * width) {
            least = distance;
            nearest = other;
        }
        return --looks > 0;
    });
    return nearest;
}

/// Brings passes that overlap to the height midway between them. A crossing, which is short, is made level.
std::vector<Crossing> crossings_of(const Route& route, const Heights& heights, double width) {
    const std::vector<Point>& stations = route.stations();
    std::vector<double> travelled{0};
    for (std::size_t i = 1; i < stations.size(); ++i)
        travelled.push_back(travelled.back() + distance_between(stations[i - 1], stations[i]));
    std::vector<Crossing> ties;
    for (std::size_t i = 0; i < stations.size(); ++i) {
        if (const auto other = overlapped_station(route, travelled, i, width))
            ties.push_back({i, *other, (heights[i] + heights[*other]) / 2});
    }
    for (std::size_t first = 0, end = 0; first < ties.size(); first = end) {
        double sum = ties[first].height;
        for (end = first + 1; end < ties.size() && ties[end].station == ties[end - 1].station + 1; ++end)
            sum += ties[end].height;
        if (travelled[ties[end - 1].station] - travelled[ties[first].station] > 8 * width) continue;
        for (std::size_t i = first; i < end; ++i) ties[i].height = sum / static_cast<double>(end - first);
    }
    return ties;
}

}  // namespace

std::vector<double> road_profile(const Route& route, std::span<const double> ground,
                                 std::span<const Tie> ties, const Grading& grading) {
    const Profiler untied{route, ground, grading};
    Profiler profiler = untied;
    profiler.tie(ties);
    Heights heights = profiler.solve();
    const std::vector<Crossing> crossings = crossings_of(route, heights, grading.width);
    if (crossings.empty()) return heights;
    if (profiler.join(crossings)) return profiler.solve();
    // Better to miss the ground at an end, or failing that anywhere, than to run into a cliff.
    for (const std::size_t kept : {ties.size() - 1, ties.size() - 2, std::size_t{1}}) {
        profiler = untied;
        profiler.tie(ties.first(greater<std::size_t>(kept, 1)));
        if (profiler.join(crossings)) break;
    }
    profiler.tie(ties);
    return profiler.solve();
}

}  // namespace esker
