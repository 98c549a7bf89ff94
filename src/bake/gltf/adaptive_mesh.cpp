#include "bake/gltf/adaptive_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "bake/gltf/triangulation.hpp"

namespace esker::gltf {
namespace {

/// Whether a sample has both a hole and ground among its four cells. No circle through two lattice points one
/// apart is emptier than the one that they span, so with all such samples in, a hole's outline is made of
/// edges.
bool is_rim(const Relief& relief, int x, int z) {
    const bool hole = relief.is_hole(x, z);
    return relief.is_hole(x - 1, z) != hole || relief.is_hole(x, z - 1) != hole ||
           relief.is_hole(x - 1, z - 1) != hole;
}

/// Where a side crosses each row in turn, as a whole column and a remainder.
class Crossing {
public:
    Crossing(Knot from, Knot to) : rows_(std::max(to.z - from.z, 1)), column_(from.x) {
        const int run = to.x - from.x;
        step_ = run / rows_ - (run % rows_ < 0 ? 1 : 0);
        carry_ = run - step_ * rows_;
    }

    int floor() const { return column_; }
    int ceiling() const { return column_ + (remainder_ > 0 ? 1 : 0); }
    void advance() {
        remainder_ += carry_;
        const int over = remainder_ >= rows_ ? 1 : 0;
        remainder_ -= over * rows_;
        column_ += step_ + over;
    }

private:
    int rows_;
    int column_;
    int step_ = 0;
    int carry_ = 0;
    int remainder_ = 0;
};

class Refiner {
public:
    Refiner(const Relief& relief, double border_error, double least_error)
        : relief_(relief),
          far_(Knot::at(relief.columns - 1, relief.rows - 1)),
          least_error_(least_error),
          mesh_(far_) {
        fix_side({0, 0}, {1, 0}, far_.x, border_error);
        fix_side({far_.x, 0}, {0, 1}, far_.z, border_error);
        fix_side({0, far_.z}, {1, 0}, far_.x, border_error);
        fix_side({0, 0}, {0, 1}, far_.z, border_error);
        for (int z = 1; z < far_.z && !relief.holes.empty(); ++z) {
            for (int x = 1; x < far_.x; ++x) {
                if (is_rim(relief, x, z)) add(Knot::at(x, z));
            }
        }
        ages_.resize(mesh_.facets().size());
        for (int facet = 0; facet < std::ssize(ages_); ++facet) measure(facet);
    }

    Triangles refined(double error) {
        while (!misses_.empty() && misses_.top().metres > error) {
            const Miss worst = misses_.top();
            misses_.pop();
            if (worst.age != ages_[worst.facet]) continue;
            mesh_.insert(worst.sample, worst.facet);
            ages_.resize(mesh_.facets().size());
            for (const int facet : mesh_.changed()) measure(facet);
        }
        Triangles triangles;
        triangles.reserve(3 * mesh_.facets().size());
        for (const Triangulation::Facet& facet : mesh_.facets()) {
            if (in_hole(facet.corners)) continue;
            for (const Knot corner : facet.corners)
                triangles.push_back(corner.z * relief_.columns + corner.x);
        }
        return triangles;
    }

private:
    /// The sample that a facet missed by most, when it had this age.
    struct Miss {
        double metres;
        int facet;
        std::uint32_t age;
        Knot sample;

        bool operator<(const Miss& other) const {
            return metres != other.metres ? metres < other.metres : facet < other.facet;
        }
    };

    double height(Knot knot) const { return relief_.heights[relief_.index(knot.x, knot.z)]; }
    void add(Knot knot) { mesh_.insert(knot, mesh_.find(knot)); }

    bool in_hole(const std::array<Knot, 3>& corners) const {
        const auto& [a, b, c] = corners;
        return !relief_.holes.empty() && relief_.is_hole((a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3);
    }

    /// Douglas and Peucker's method, between the rims on a side.
    void fix_side(Knot start, Knot step, int cells, double error) {
        const auto knot = [&](int along) {
            return Knot::at(start.x + step.x * along, start.z + step.z * along);
        };
        std::vector<std::pair<int, int>> stretches;
        for (int from = 0, to = 1; to <= cells; ++to) {
            const Knot end = knot(to);
            if (to < cells && error >= 0 && !is_rim(relief_, end.x, end.z)) continue;
            if (to < cells) add(end);
            stretches.emplace_back(from, to);
            from = to;
        }
        while (!stretches.empty()) {
            const auto [from, to] = stretches.back();
            stretches.pop_back();
            double most = error * (to - from);
            int worst = from;
            for (int along = from + 1; along < to; ++along) {
                const double miss =
                    std::abs(height(knot(from)) * (to - along) + height(knot(to)) * (along - from) -
                             height(knot(along)) * (to - from));
                if (miss <= most) continue;
                most = miss;
                worst = along;
            }
            if (worst == from) continue;
            add(knot(worst));
            stretches.emplace_back(from, worst);
            stretches.emplace_back(worst, to);
        }
    }

    /// Heights are multiplied by twice the facet's area, so that nothing is divided and a sample in its plane
    /// misses by exactly 0. The border is left out, as it is within its own error already.
    void measure(int facet) {
        const std::uint32_t age = ++ages_[facet];
        const std::array<Knot, 3>& corners = mesh_.facets()[facet].corners;
        auto [a, b, c] = corners;
        if (turn_of(a, b, c) == 1 || in_hole(corners)) return;  // The least facet holds only its corners.
        if (b.z < a.z) std::swap(a, b);
        if (c.z < b.z) std::swap(b, c);
        if (b.z < a.z) std::swap(a, b);
        const double area = turn_of(a, b, c);
        const double base = height(a), to_b = height(b) - base, to_c = height(c) - base;
        const double along_x = to_c * (b.z - a.z) - to_b * (c.z - a.z);
        const double along_z = to_b * (c.x - a.x) - to_c * (b.x - a.x);

        double most = 0;
        int worst_x = 0, worst_z = 0;
        Crossing whole{a, c}, part{a, b};
        for (int z = a.z; z <= c.z; ++z, whole.advance(), part.advance()) {
            if (z == b.z) part = {b, c};
            if (z == 0 || z == far_.z) continue;
            const int first = std::max(std::min(whole.ceiling(), part.ceiling()), 1);
            const int last = std::min(std::max(whole.floor(), part.floor()), far_.x - 1);
            const float* row = &relief_.heights[relief_.index(0, z)];
            double plane = along_z * (z - a.z) + along_x * (first - a.x);
            for (int x = first; x <= last; ++x, plane += along_x) {
                const double miss = std::abs((row[x] - base) * area - plane);
                worst_x = miss > most ? x : worst_x;
                worst_z = miss > most ? z : worst_z;
                most = std::max(most, miss);
            }
        }
        const double metres = most / std::abs(area);
        if (metres <= least_error_) return;
        const Knot worst = Knot::at(worst_x, worst_z);
        // Between heights of very different size, rounding may leave a corner as the worst.
        for (const Knot corner : corners) {
            if (corner.x == worst.x && corner.z == worst.z) return;
        }
        misses_.push({metres, facet, age, worst});
    }

    const Relief& relief_;
    Knot far_;
    double least_error_;
    Triangulation mesh_;
    std::vector<std::uint32_t> ages_;  ///< How often each facet has changed.
    std::priority_queue<Miss> misses_;
};

}  // namespace

Triangles full_mesh(const Relief& relief) {
    Triangles triangles;
    const std::uint32_t down = relief.columns;
    for (int z = 0; z + 1 < relief.rows; ++z) {
        for (int x = 0; x + 1 < relief.columns; ++x) {
            const std::uint32_t at = z * down + x;
            if (relief.is_hole(x, z)) continue;
            triangles.insert(triangles.end(), {at, at + down, at + down + 1, at, at + down + 1, at + 1});
        }
    }
    return triangles;
}

std::vector<Triangles> adaptive_meshes(const Relief& relief, std::span<const double> errors,
                                       double border_error) {
    Refiner refiner{relief, border_error, errors.front()};
    std::vector<Triangles> meshes(errors.size());
    for (std::size_t level = errors.size(); level-- > 0;) meshes[level] = refiner.refined(errors[level]);
    return meshes;
}

}  // namespace esker::gltf
