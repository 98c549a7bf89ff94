#include "erosion/breach.hpp"

#include "base/maths.hpp"
#include "erosion/least_first.hpp"
#include "erosion/stencil.hpp"

namespace esker {
namespace {

/// For `Slices`: of one node of a search, and of one sample of a cut.
constexpr int node_cost = 150;
constexpr int cut_cost = 6;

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

    void start(std::int64_t x, std::int64_t z) {
        centre_ = heights_.at(x, z);
        // Asking for a steady fall makes a search long. Only the lowest hollow of a neighbourhood does, which
        // bounds the work on rough ground; the others end at any lower ground.
        least_fall_ = is_lowest_nearby(centre_) ? breach_.fall : 0;
        way_.clear();
        if (least_fall_ > 0 && !may_find_way_out()) return;
        ++round_;
        reach(origin(), origin(), 0, 0);
    }

    bool running() const { return !queue_.empty(); }

    /// Goes on until it ends or has spent `effort`.
    void advance(std::int64_t& effort) {
        const float bottom = *centre_;
        for (; running() && effort > 0; effort -= node_cost) {
            const std::uint64_t key = queue_.pop();
            const auto at = static_cast<Place>(key);
            const Node& node = node_at(at);
            if (key != key_of(node.cost, at)) continue;  // It has been reached more cheaply since.
            const Stop stop = stop_at(at);
            const float* here = centre_ + std::ptrdiff_t{stop.z} * heights_.columns() + stop.x;
            if (*here < bottom - least_fall_ * node.length || *here < breach_.sea) {
                for (Place back = at; back != origin(); back = node_at(back).from)
                    way_.push_back(stop_at(back));
                way_.push_back({0, 0, 0});
                queue_.clear();
            } else if (greater(std::abs(stop.x), std::abs(stop.z)) < breach_.radius) {
                spread(at, here, bottom);
            }
        }
    }

    /// From lower ground back to the hollow; empty if there is none within the radius.
    const std::vector<Stop>& way_out() const { return way_; }

private:
    /// In the square: its row times 65536, plus its column.
    using Place = std::int32_t;
    static constexpr Place next_row = 1 << 16;

    struct Node {
        int round = 0;  ///< Of the search that last reached it.
        Place from = 0;
        float cost = 0;
        float length = 0;
    };

    Place origin() const { return breach_.radius * (next_row + 1); }
    Node& node_at(Place at) { return nodes_[(at >> 16) * side_ + (at & 0xFFFF)]; }
    Stop stop_at(Place at) {
        return {(at & 0xFFFF) - breach_.radius, (at >> 16) - breach_.radius, node_at(at).length};
    }

    /// The bits of a positive float sort as it does, and the place settles ties.
    static std::uint64_t key_of(float cost, Place at) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &cost, sizeof bits);
        return std::uint64_t{bits} << 32 | static_cast<std::uint32_t>(at);
    }

    /// False if no ground in the square is low enough even by the straightest way. That search would be the
    /// longest.
    bool may_find_way_out() const {
        const int radius = breach_.radius;
        for (int row = 0; row < side_; ++row) {
            const int dz = row % 2 == 0 ? row / 2 : -(row + 1) / 2;  // From the middle outward.
            const float* ground = centre_ + std::ptrdiff_t{dz} * heights_.columns();
            int low = 0;
            for (int dx = -radius; dx <= radius; ++dx) {
                const auto cells = static_cast<float>(greater(std::abs(dx), std::abs(dz)));
                low |= ground[dx] < greater(*centre_ - least_fall_ * cells, breach_.sea) ? 1 : 0;
            }
            if (low != 0) return true;
        }
        return false;
    }

    bool is_lowest_nearby(const float* centre) const {
        const int near = lesser(breach_.radius, 6);
        for (int dz = -near; dz <= near; ++dz) {
            const float* row = centre + std::ptrdiff_t{dz} * heights_.columns();
            if (*std::min_element(row - near, row + near + 1) < *centre) return false;
        }
        return true;
    }

    void spread(Place at, const float* here, float bottom) {
        const Node node = node_at(at);
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dx = -1; dx <= 1; ++dx) {
                if (dx == 0 && dz == 0) continue;
                const float run = dx * dz == 0 ? 1 : 1.41421356F;
                const float above =
                    greater(here[std::ptrdiff_t{dz} * heights_.columns() + dx] - bottom, 0.0F);
                // The square keeps a cut to the low ground, even if that is the longer way.
                const float price = (above + breach_.fall) * (above + breach_.fall);
                reach(at + dz * next_row + dx, at, node.cost + price * run, node.length + run);
            }
        }
    }

    void reach(Place at, Place from, float cost, float length) {
        Node& node = node_at(at);
        if (node.round == round_ && node.cost <= cost) return;
        node = {round_, from, cost, length};
        queue_.push(key_of(cost, at));
    }

    const Plane& heights_;
    Breach breach_;
    int side_;
    int round_ = 0;
    const float* centre_ = nullptr;
    float least_fall_ = 0;
    std::vector<Node> nodes_;
    LeastFirst queue_;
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

/// Goes through the hollows row by row, and can pause within a search.
class Cutter {
public:
    Cutter(const Plane& heights, const Breach& breach, Plane& cut, Simd simd)
        : heights_(heights),
          breach_(breach),
          cut_(cut),
          simd_(simd),
          hollows_(grown(heights.area(), -breach.radius)),
          search_(heights, breach),
          lowest_(static_cast<std::size_t>(hollows_.columns)) {}

    /// Does a slice. True once all hollows are done.
    bool advance() {
        for (std::int64_t effort = Slices::grain; effort > 0;) {
            if (search_.running()) {
                search_.advance(effort);
                effort -= cut_way_out();
            } else if ((next_ = std::find(next_, lowest_.end(), 1)) != lowest_.end()) {
                x_ = hollows_.x + (next_++ - lowest_.begin());
                search_.start(x_, z_);
                effort -= 2 * node_cost;
            } else if (++z_ < hollows_.end_z()) {
                find_hollows();
                effort -= 2 * hollows_.columns;
            } else {
                return true;
            }
        }
        return false;
    }

private:
    void find_hollows() {
        for_each_lane(simd_, hollows_.columns,
                      [row = heights_.at(hollows_.x, z_), out = lowest_.data(), stride = heights_.columns(),
                       sea = breach_.sea](std::ptrdiff_t i) {
                          float rim = max_height;
                          for_each_neighbour(
                              stride, [&](std::ptrdiff_t to, float) { rim = lesser(rim, row[i + to]); });
                          out[i] = chosen(row[i] > sea, row[i], max_height) < rim ? 1 : 0;
                      });
        next_ = lowest_.begin();
    }

    /// Returns what it cost.
    std::int64_t cut_way_out() {
        const std::vector<Search::Stop>& way = search_.way_out();
        if (way.empty()) return 0;
        const float top = *heights_.at(x_, z_);
        const float fall = (top - *heights_.at(x_ + way[0].x, z_ + way[0].z)) / way[0].length;
        for (const Search::Stop& stop : way)
            cut_around(cut_, heights_, x_ + stop.x, z_ + stop.z, top - fall * stop.length, breach_);
        return static_cast<std::int64_t>(way.size()) * grown({0, 0, 1, 1}, breach_.width).count() * cut_cost;
    }

    const Plane& heights_;
    Breach breach_;
    Plane& cut_;
    Simd simd_;
    Area hollows_;
    Search search_;
    std::vector<std::uint8_t> lowest_;  ///< 1 for the hollows of row `z_`.
    std::vector<std::uint8_t>::iterator next_ = lowest_.end();
    std::int64_t x_ = 0;
    std::int64_t z_ = hollows_.z - 1;
};

}  // namespace

std::size_t Breach::search_bytes() const {
    // Its nodes, and a queue that may hold each of them twice.
    const auto side = static_cast<std::size_t>(radius) * 2 + 1;
    return side * side * 40;
}

void cut_breaches(Slices& slices, const Plane& heights, const Breach& breach, Plane& cut, Simd simd) {
    cut = Plane{grown(heights.area(), -breach.reach())};
    slices.add_bands(cut.area(), 4, [&heights, &cut](const Area& band) { cut.paste(heights, band); });
    slices.add_until(
        [cutter = std::make_shared<Cutter>(heights, breach, cut, simd)] { return cutter->advance(); });
}

}  // namespace esker
