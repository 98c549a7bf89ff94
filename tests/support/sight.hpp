// A plain reference for culling: clip space by its definition, and rays against a mesh's triangles.
#pragma once

#include <algorithm>
#include <cmath>

#include "esker/culling.hpp"

namespace esker::test::sight {

inline Position step(const Position& from, const Position& along, double times) {
    return {from.x + along.x * times, from.y + along.y * times, from.z + along.z * times};
}

inline double dot(const Position& a, const Position& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Position cross(const Position& a, const Position& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Position normalised(const Position& a) {
    return step({}, a, 1 / std::sqrt(dot(a, a)));
}

enum class Lens { gl, gl_infinite, zero_to_one, reversed, reversed_infinite, orthographic };

/// A camera as the textbook's matrix, in metres from `origin`.
struct Projection {
    Projection(const Camera& camera, Lens lens, const Position& at) : origin(at) {
        const Position ahead = normalised(step(camera.target, camera.eye, -1));
        const Position right = normalised(cross(ahead, {camera.up.x, camera.up.y, camera.up.z}));
        const double n = camera.near_plane;
        const double f = camera.far_plane;
        const double scale =
            lens == Lens::orthographic ? 0.01 : 1 / std::tan(camera.field_of_view * M_PI / 360);
        const double depths[][2] = {
            {(f + n) / (f - n), -2 * f * n / (f - n)}, {1, -2 * n}, {f / (f - n), -f * n / (f - n)},
            {-n / (f - n), f * n / (f - n)},           {0, n},      {1 / (f - n), -n / (f - n)}};
        const auto set_row = [&](int row, const Position& axis, double times, double plus) {
            const double offset = dot(axis, step(origin, camera.eye, -1));
            const double values[] = {axis.x * times, axis.y * times, axis.z * times, offset * times + plus};
            for (int column = 0; column < 4; ++column) matrix[column * 4 + row] = values[column];
        };
        set_row(0, right, scale / camera.aspect, 0);
        set_row(1, cross(right, ahead), scale, 0);
        set_row(2, ahead, depths[static_cast<int>(lens)][0], depths[static_cast<int>(lens)][1]);
        set_row(3, ahead, lens == Lens::orthographic ? 0 : 1, lens == Lens::orthographic ? 1 : 0);
        depth = lens <= Lens::gl_infinite ? ClipDepth::minus_one_to_one : ClipDepth::zero_to_one;
    }

    bool holds(const Position& point) const {
        const Position at = step(point, origin, -1);
        const auto row = [&](int i) {
            return matrix[i] * at.x + matrix[4 + i] * at.y + matrix[8 + i] * at.z + matrix[12 + i];
        };
        const double w = row(3);
        return std::abs(row(0)) <= w && std::abs(row(1)) <= w && row(2) <= w &&
               row(2) >= (depth == ClipDepth::zero_to_one ? 0 : -w);
    }

    std::array<float, 16> matrix{};
    ClipDepth depth;
    Position origin;
};

/// The triangles of some meshes at one stage of the morph, skirts included.
class Scene {
public:
    Scene(std::span<const Mesh* const> meshes, double morph) {
        for (const Mesh* mesh : meshes) {
            Tile& tile = tiles_.emplace_back(Tile{mesh->bounds});
            for (const std::uint32_t index : *mesh->indices) {
                const Vertex vertex = mesh->vertex(index);
                const Position at =
                    step(mesh->origin, {vertex.x, vertex.y + vertex.morph * morph, vertex.z}, 1);
                if (tile.corners.size() % corners_in_run == 0) tile.runs.push_back({at, at});
                auto& [low, high] = tile.runs.back();
                low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
                high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
                tile.corners.push_back(at);
            }
        }
    }

    const std::vector<Position>& corners(std::size_t mesh) const { return tiles_[mesh].corners; }

    /// Whether a triangle is drawn in front of the point. Back faces, and what is clipped, are not drawn.
    bool blocks(const Projection& projection, const Position& eye, const Position& point) const {
        const Position ray = step(point, eye, -1);
        for (const Tile& tile : tiles_) {
            if (!meets(tile.bounds, eye, ray)) continue;
            for (std::size_t run = 0; run < tile.runs.size(); ++run) {
                if (!meets(tile.runs[run], eye, ray)) continue;
                const std::size_t end = std::min((run + 1) * corners_in_run, tile.corners.size());
                for (std::size_t i = run * corners_in_run; i < end; i += 3) {
                    const double share = share_to_front(&tile.corners[i], eye, ray);
                    if (share < 1 - 1e-6 && projection.holds(step(eye, ray, share))) return true;
                }
            }
        }
        return false;
    }

private:
    static constexpr std::size_t corners_in_run = 96;

    struct Tile {
        Box bounds;
        std::vector<Position> corners;
        std::vector<Box> runs;
    };

    static bool meets(const Box& box, const Position& from, const Position& ray) {
        double enter = 0;
        double leave = 1;
        const auto slab = [&](double low, double high, double along) {
            enter = std::max(enter, (along > 0 ? low - 0.01 : high + 0.01) / along);
            leave = std::min(leave, (along > 0 ? high + 0.01 : low - 0.01) / along);
            return along == 0 || enter <= leave;
        };
        return slab(box.low.z - from.z, box.high.z - from.z, ray.z) &&
               slab(box.low.x - from.x, box.high.x - from.x, ray.x) &&
               slab(box.low.y - from.y, box.high.y - from.y, ray.y);
    }

    /// After Moller and Trumbore. 2 for a miss.
    static double share_to_front(const Position* corner, const Position& from, const Position& ray) {
        const Position first = step(corner[1], corner[0], -1);
        const Position second = step(corner[2], corner[0], -1);
        const Position offset = step(from, corner[0], -1);
        const double volume = dot(first, cross(ray, second));
        if (volume <= 0) return 2;
        const double u = dot(offset, cross(ray, second)) / volume;
        const double v = dot(ray, cross(offset, first)) / volume;
        return u < -1e-7 || v < -1e-7 || u + v > 1 + 1e-7 ? 2 : dot(second, cross(offset, first)) / volume;
    }

    std::vector<Tile> tiles_;
};

}  // namespace esker::test::sight
