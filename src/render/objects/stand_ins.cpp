#include "render/objects/stand_ins.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "base/hash.hpp"
#include "render/ordering.hpp"

namespace esker::render {
namespace {

/// The share of `ForestRange::start` from which stand-ins mingle with real objects.
constexpr double mingling = 0.8;
/// The most that a stand-in is widened to make up for those left out.
constexpr double most_growth = 1.8;

/// Bilinear, at a place counted in vertices.
template <class Read>
double between_vertices(const Mesh& mesh, double x, double z, const Read& read) {
    const int column = std::min(static_cast<int>(x), mesh.side - 2),
              row = std::min(static_cast<int>(z), mesh.side - 2);
    const int at = row * mesh.side + column;
    return glm::mix(glm::mix<double>(read(at), read(at + 1), x - column),
                    glm::mix<double>(read(at + mesh.side), read(at + mesh.side + 1), x - column), z - row);
}

double farthest_along_map(const Position& from, const Rect& rect) {
    return std::hypot(std::max(from.x - rect.x0, rect.x1 - from.x),
                      std::max(from.z - rect.z0, rect.z1 - from.z));
}

}  // namespace

double distance_to_box(const Position& from, const Box& box) {
    const double x = std::max({box.low.x - from.x, from.x - box.high.x, 0.0});
    const double y = std::max({box.low.y - from.y, from.y - box.high.y, 0.0});
    const double z = std::max({box.low.z - from.z, from.z - box.high.z, 0.0});
    return std::sqrt(x * x + y * y + z * z);
}

double ForestRange::kept(double distance) const {
    if (distance >= reach) return 0;
    return std::min(full / std::max(distance, 1e-3), 1.0) * std::min((1 - distance / reach) / 0.4, 1.0);
}

std::vector<PooledInstance> plant_stand_ins(const Mesh& mesh, const Rect& square, const Stand& stand,
                                            int index, double most_luck) {
    std::vector<PooledInstance> planted;
    if (stand.density <= 0) return planted;
    const std::uint8_t* cover = &mesh.cover[static_cast<std::size_t>(index) * mesh.side * mesh.side];
    const auto height_of = [&](int at) {
        return mesh.samples.empty() ? mesh.vertices[at].y : mesh.samples[at].height;
    };
    const double cell = std::sqrt(100 / stand.density);  // Each holds one tree under full cover.
    const auto cell_of = [cell](double metres) {
        return static_cast<std::int64_t>(std::floor(metres / cell));
    };
    const auto share = [](std::uint64_t bits, int part) {
        return static_cast<double>(bits >> (16 * part) & 0xFFFF) / 0x10000;
    };
    for (std::int64_t row = cell_of(square.z0), last_row = cell_of(square.z1); row <= last_row; ++row) {
        const std::uint64_t row_bits = mix_bits(mix_bits(index + 1) + row);
        for (std::int64_t column = cell_of(square.x0), last = cell_of(square.x1); column <= last; ++column) {
            const std::uint64_t bits = mix_bits(row_bits + column);
            if (share(bits, 0) >= most_luck) continue;
            const double x = (static_cast<double>(column) + share(bits, 1)) * cell;
            const double z = (static_cast<double>(row) + share(bits, 2)) * cell;
            if (x < square.x0 || x >= square.x1 || z < square.z0 || z >= square.z1) continue;
            const double across = (x - mesh.origin.x) / mesh.spacing,
                         down = (z - mesh.origin.z) / mesh.spacing;
            if (share(bits, 3) * 255 >=
                between_vertices(mesh, across, down, [&](int at) { return cover[at]; }))
                continue;
            const int cells = mesh.side - 1;
            if (!mesh.holes.empty() && mesh.holes[std::min(static_cast<int>(down), cells - 1) * cells +
                                                  std::min(static_cast<int>(across), cells - 1)])
                continue;
            const std::uint64_t more = mix_bits(bits);
            planted.push_back(
                {{x - mesh.origin.x, between_vertices(mesh, across, down, height_of), z - mesh.origin.z},
                 static_cast<float>(-glm::mix(stand.scale.low, stand.scale.high, share(more, 0))),
                 {0, std::sin((share(more, 1) - 0.5) * std::numbers::pi), 0},
                 static_cast<float>(share(bits, 0))});
        }
    }
    sort_by(planted, &PooledInstance::luck);
    return planted;
}

void StandIns::take(const Change& change, InstancePool& pool) {
    if (change.action == Change::add) return;
    const auto found = tiles_.find(change.slot);
    const bool was_shown = found != tiles_.end();
    if (was_shown) {
        for (Plot& plot : found->second.plots) clear(plot, pool);
        tiles_.erase(found);
    }
    if (change.action != Change::show && !(change.action == Change::replace && was_shown)) return;
    const Mesh& mesh = *change.mesh;
    if (mesh.cover.size() != stands_.size() * mesh.side * mesh.side) return;
    if (std::any_of(mesh.cover.begin(), mesh.cover.end(), [](std::uint8_t cover) { return cover > 0; }))
        tiles_[change.slot] = {&mesh};
}

void StandIns::clear(Plot& plot, InstancePool& pool) {
    for (std::vector<InstanceGroup>& groups : plot.groups) pool.release(groups);
    plot.planted = 0;
}

void StandIns::lay_out(Tile& tile, double reach) const {
    const Mesh& mesh = *tile.mesh;
    const double width = mesh.spacing * (mesh.side - 1);
    double radius = 0;
    for (const Stand& stand : stands_)
        radius = std::max(radius, stand.radius * stand.scale.high * most_growth);
    const int count = static_cast<int>(std::clamp(std::ceil(width * 10 / reach), 1.0, 64.0));
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            const Rect square{mesh.origin.x + width * column / count, mesh.origin.z + width * row / count,
                              mesh.origin.x + width * (column + 1) / count,
                              mesh.origin.z + width * (row + 1) / count};
            double low = mesh.bounds.high.y, high = mesh.bounds.low.y;
            const int cells = mesh.side - 1;
            for (int z = row * cells / count; z <= ((row + 1) * cells + count - 1) / count; ++z) {
                for (int x = column * cells / count; x <= ((column + 1) * cells + count - 1) / count; ++x) {
                    const int at = z * mesh.side + x;
                    const double height =
                        mesh.samples.empty() ? mesh.vertices[at].y : mesh.samples[at].height;
                    low = std::min(low, height);
                    high = std::max(high, height);
                }
            }
            tile.plots.push_back({square, Box{{square.x0 - radius, low, square.z0 - radius},
                                              {square.x1 + radius, high + radius, square.z1 + radius}}});
        }
    }
}

void StandIns::plant(const Mesh& mesh, Plot& plot, double luck, InstancePool& pool) const {
    clear(plot, pool);
    plot.planted = luck;
    plot.groups.resize(stands_.size());
    for (std::size_t index = 0; index < stands_.size(); ++index) {
        pool.add(plant_stand_ins(mesh, plot.square, stands_[index], static_cast<int>(index), luck),
                 mesh.origin, stands_[index].radius, plot.groups[index]);
    }
}

void StandIns::update(const Pass& camera, const ForestRange& range, InstancePool& pool) {
    for (auto& [slot, tile] : tiles_) {
        if (tile.plots.empty() && distance_to_box(camera.eye, tile.mesh->bounds) < range.reach)
            lay_out(tile, range.reach);
        for (Plot& plot : tile.plots) {
            const double distance = distance_to_box(camera.eye, plot.bounds);
            const bool taken_by_objects =
                farthest_along_map(camera.eye, plot.square) < mingling * range.start;
            plot.kept = taken_by_objects ? 0 : range.kept(distance);
            if (distance > 1.2 * range.reach) clear(plot, pool);
            // With some to spare, so that an approach does not replant it in every frame.
            if (plot.kept > plot.planted && camera.view.sees(plot.bounds))
                plant(*tile.mesh, plot, std::min(1.3 * plot.kept + 0.05, 1.0), pool);
        }
    }
}

void StandIns::collect(const Pass& pass, const InstancePool& pool,
                       std::vector<std::vector<glm::vec4>>& by_kind) const {
    for (const auto& [slot, tile] : tiles_) {
        const glm::vec3 origin = pass.from_eye(tile.mesh->origin);
        for (const Plot& plot : tile.plots) {
            if (plot.kept == 0 || plot.planted == 0 || !pass.view.sees(plot.bounds)) continue;
            for (std::size_t index = 0; index < stands_.size(); ++index) {
                for (const InstanceGroup& group : plot.groups[index]) {
                    if (pool[group.first].luck >= plot.kept) break;
                    by_kind[stands_[index].kind].emplace_back(origin, group.first);
                }
            }
        }
    }
}

}  // namespace esker::render
