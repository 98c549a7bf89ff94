#include "erosion/breach.hpp"

#include "base/maths.hpp"
#include "erosion/stencil.hpp"

namespace esker {
namespace {

/// Dijkstra's search within a square around one hollow, with its memory kept for the next.
class Search {
public:
    Search(const Plane& heights, const Breach& breach)
        : heights_(heights),
          breach_(breach),
          side_(2 * breach.radius + 1),
          nodes_(static_cast<std::size_t>(side_) * side_) {}

    struct Stop {
        int x, z;      ///< From the hollow.
        float length;  ///< Of the way so far, in cells.
    };

    /// From lower ground back to the hollow; empty if there is none within the radius.
    const std::vector<Stop>& way_out(std::int64_t x, std::int64_t z) {
        const float* centre = heights_.at(x, z);
        // Asking for a steady fall makes a search long. Only the lowest hollow of a neighbourhood does, which
        // bounds the work on rough ground; the others end at any lower ground.
        const float least_fall = is_lowest_nearby(centre) ? breach_.fall : 0;
        const int start = breach_.radius * (side_ + 1);
        ++round_;
        way_.clear();
        queue_.clear();
        reach(start, start, 0, 0);
        while (!queue_.empty()) {
            std::pop_heap(queue_.begin(), queue_.end(), std::greater{});
            const auto at = static_cast<int>(queue_.back() & 0xFFFFFFFF);
            queue_.pop_back();
            Node& node = nodes_[at];
            if (std::exchange(node.settled, true)) continue;
            const Stop stop = stop_at(at);
            const float* here = centre + std::ptrdiff_t{stop.z} * heights_.columns() + stop.x;
            if (*here < *centre - least_fall * node.length || *here < breach_.sea) {
                for (int back = at; back != start; back = nodes_[back].from) way_.push_back(stop_at(back));
                way_.push_back({0, 0, 0});
                break;
            }
            if (greater(std::abs(stop.x), std::abs(stop.z)) < breach_.radius) spread(at, here, *centre);
        }
        return way_;
    }

private:
    struct Node {
        int round = 0;  ///< Of the search that last reached it.
        int from = 0;
        float cost = 0;
        float length = 0;
        bool settled = false;
    };

    Stop stop_at(int at) const {
        return {at % side_ - breach_.radius, at / side_ - breach_.radius, nodes_[at].length};
    }

    bool is_lowest_nearby(const float* centre) const {
        const int near = lesser(breach_.radius, 6);
        for (int dz = -near; dz <= near; ++dz) {
            const float* row = centre + std::ptrdiff_t{dz} * heights_.columns();
            if (*std::min_element(row - near, row + near + 1) < *centre) return false;
        }
        return true;
    }

    void spread(int at, const float* here, float bottom) {
        const Node node = nodes_[at];
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dx = -1; dx <= 1; ++dx) {
                const float run = dx * dz == 0 ? 1 : 1.41421356F;
                const float above =
                    greater(here[std::ptrdiff_t{dz} * heights_.columns() + dx] - bottom, 0.0F);
                // The square keeps a cut to the low ground, even if that is the longer way.
                const float price = (above + breach_.fall) * (above + breach_.fall);
                reach(at + dz * side_ + dx, at, node.cost + price * run, node.length + run);
            }
        }
    }

    void reach(int at, int from, float cost, float length) {
        Node& node = nodes_[at];
        if (node.round == round_ && (node.settled || node.cost <= cost)) return;
        node = {round_, from, cost, length};
        // The bits of a positive float sort as it does, and the place settles ties.
        std::uint32_t bits = 0;
        std::memcpy(&bits, &cost, sizeof bits);
        queue_.push_back(std::uint64_t{bits} << 32 | static_cast<std::uint64_t>(at));
        std::push_heap(queue_.begin(), queue_.end(), std::greater{});
    }

    const Plane& heights_;
    Breach breach_;
    int side_;
    int round_ = 0;
    std::vector<Node> nodes_;
    std::vector<std::uint64_t> queue_;
    std::vector<Stop> way_;
};

void cut_around(Plane& cut, const Plane& heights, std::int64_t x, std::int64_t z, float bed,
                const Breach& breach) {
    const Area near = overlap(grown({x, z, 1, 1}, breach.width), cut.area());
    for (std::int64_t row = near.z; row < near.end_z(); ++row) {
        for (std::int64_t column = near.x; column < near.end_x(); ++column) {
            const auto squared = static_cast<float>((column - x) * (column - x) + (row - z) * (row - z));
            const float side = saturated((std::sqrt(squared) - 1) / static_cast<float>(breach.width));
            const float ground = *heights.at(column, row);
            float& height = *cut.at(column, row);
            height = lesser(height, ground - (ground - bed) * (1 - side) * breach.depth);
        }
    }
}

}  // namespace

Plane breached(const Plane& heights, const Breach& breach, Simd simd) {
    Plane cut = heights.cropped(grown(heights.area(), -breach.reach()));
    const Area hollows = grown(heights.area(), -breach.radius);
    Search search{heights, breach};
    std::vector<std::uint8_t> lowest(static_cast<std::size_t>(hollows.columns));
    for (std::int64_t z = hollows.z; z < hollows.end_z(); ++z) {
        const float* row = heights.at(hollows.x, z);
        for_each_lane(
            simd, hollows.columns,
            [row, out = lowest.data(), stride = heights.columns(), sea = breach.sea](std::ptrdiff_t i) {
                float rim = max_height;
                for_each_neighbour(stride, [&](std::ptrdiff_t to, float) { rim = lesser(rim, row[i + to]); });
                out[i] = chosen(row[i] > sea, row[i], max_height) < rim ? 1 : 0;
            });
        for (auto found = lowest.begin(); (found = std::find(found, lowest.end(), 1)) != lowest.end();
             ++found) {
            const std::int64_t x = hollows.x + (found - lowest.begin());
            const std::vector<Search::Stop>& way = search.way_out(x, z);
            if (way.empty()) continue;
            const float top = *heights.at(x, z);
            const float fall = (top - *heights.at(x + way[0].x, z + way[0].z)) / way[0].length;
            for (const Search::Stop& stop : way)
                cut_around(cut, heights, x + stop.x, z + stop.z, top - fall * stop.length, breach);
        }
    }
    return cut;
}

}  // namespace esker
