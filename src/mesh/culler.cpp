#include <algorithm>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/maths.hpp"
#include "esker/culling.hpp"
#include "mesh/horizon.hpp"
#include "mesh/tile_order.hpp"

namespace esker {
namespace {

Rect square_of_mesh(const Mesh& mesh) {
    const double size = (mesh.side - 1) * mesh.spacing;
    return {mesh.origin.x, mesh.origin.z, mesh.origin.x + size, mesh.origin.z + size};
}

/// The top of a cell's triangles at any stage of the morph, within `part`, which counts cells.
double cell_ceiling(const Mesh& mesh, int x, int z, const Rect& part) {
    const auto top = [&](int dx, int dz) {
        const Vertex vertex = mesh.vertex((z + dz) * mesh.side + x + dx);
        return double{vertex.y} + greater(vertex.morph, 0.0F);
    };
    const double base = top(0, 0);
    const double along_x = top(1, 0) - base;
    const double along_z = top(0, 1) - base;
    const double twist = top(1, 1) - base - along_x - along_z;
    const auto height = [&](double u, double v) {
        return base + along_x * u + along_z * v + twist * lesser(u, v);
    };
    const double u0 = clamped(part.x0 - x, 0.0, 1.0);
    const double u1 = clamped(part.x1 - x, 0.0, 1.0);
    const double v0 = clamped(part.z0 - z, 0.0, 1.0);
    const double v1 = clamped(part.z1 - z, 0.0, 1.0);
    // The top is at a corner of the part, or where the diagonal, u = v, enters or leaves it.
    return std::max({height(u0, v0), height(u1, v0), height(u0, v1), height(u1, v1),
                     height(clamped(v0, u0, u1), clamped(u0, v0, v1)),
                     height(clamped(v1, u0, u1), clamped(u1, v0, v1))});
}

/// Whether the mesh surely stays below the box.
bool passes_under(const Mesh& mesh, const Box& box) {
    if (mesh.bounds.high.y < box.low.y) return true;
    const Rect part{(box.low.x - mesh.origin.x) / mesh.spacing, (box.low.z - mesh.origin.z) / mesh.spacing,
                    (box.high.x - mesh.origin.x) / mesh.spacing, (box.high.z - mesh.origin.z) / mesh.spacing};
    const double cells = mesh.side - 1;
    if (part.x1 < 0 || part.z1 < 0 || part.x0 > cells || part.z0 > cells) return true;
    const auto side = static_cast<std::size_t>(mesh.side);
    if (greater(mesh.vertices.size(), mesh.samples.size()) < side * side) return false;
    const auto cell = [&](double at) { return static_cast<int>(clamped(at, 0.0, cells - 1)); };
    for (int z = cell(part.z0); z <= cell(part.z1); ++z) {
        for (int x = cell(part.x0); x <= cell(part.x1); ++x) {
            if (cell_ceiling(mesh, x, z, part) >= box.low.y) return false;
        }
    }
    return true;
}

Status check_culled_meshes(std::span<const Mesh* const> meshes) {
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const Mesh* mesh = meshes[i];
        if (mesh == nullptr) return bad_input("mesh ", i, " is null");
        const Rect square = square_of_mesh(*mesh);
        if (mesh->side < 2 || !(mesh->spacing > 0) || !std::isfinite(square.x1 + square.z1) ||
            mesh->tile.level < 0 || mesh->tile.level > 62) {
            return bad_input("mesh ", i, " has no valid side, spacing, origin or level");
        }
    }
    return {};
}

}  // namespace

struct Culler::State {
    /// Clears `bit` for what nearer ground hides.
    void cull_hidden(const Perspective& view, std::uint32_t bit, std::span<const Mesh* const> meshes,
                     std::span<const Box> boxes);
    void open_exposed_edges(const TileOrder::Entry& tile, const Rect& square);

    std::vector<std::uint32_t> mesh_bits;
    std::vector<std::uint32_t> box_bits;
    TileOrder order;
    Horizon horizon;
};

void Culler::State::open_exposed_edges(const TileOrder::Entry& tile, const Rect& square) {
    const auto [x0, z0, x1, z1] = square;
    if (order.is_exposed(tile, low_x)) horizon.open({x0, z0, x0, z1});
    if (order.is_exposed(tile, high_x)) horizon.open({x1, z0, x1, z1});
    if (order.is_exposed(tile, low_z)) horizon.open({x0, z0, x1, z0});
    if (order.is_exposed(tile, high_z)) horizon.open({x0, z1, x1, z1});
}

void Culler::State::cull_hidden(const Perspective& view, std::uint32_t bit,
                                std::span<const Mesh* const> meshes, std::span<const Box> boxes) {
    // These two come before any way out, so that memory does not grow when the eye later comes above ground.
    horizon.start(view, !boxes.empty());
    if (!order.sort(meshes, view.eye)) return;
    // Ground that the near plane cuts away hides nothing, and lets rays in under the rest.
    const auto below_eye = [&](const Mesh* mesh) { return passes_under(*mesh, view.clipped); };
    if (!std::all_of(meshes.begin(), meshes.end(), below_eye)) return;

    for (const TileOrder::Entry& tile : order.entries()) {
        const Mesh& mesh = *meshes[tile.mesh];
        const bool hidden = horizon.hides(mesh.bounds);
        if (hidden) mesh_bits[tile.mesh] &= ~bit;
        // A ray may pass over a hidden tile's bounds, and through its hole to below the next tile.
        if (hidden && mesh.holes.empty()) continue;
        open_exposed_edges(tile, square_of_mesh(mesh));
        horizon.add(mesh);
    }
    horizon.finish();
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if ((box_bits[i] & bit) != 0 && horizon.hides_afterwards(boxes[i])) box_bits[i] &= ~bit;
    }
}

Culler::Culler() = default;
Culler::Culler(Culler&&) noexcept = default;
Culler& Culler::operator=(Culler&&) noexcept = default;
Culler::~Culler() = default;

Result<Visibility> Culler::cull(std::span<const View> views, std::span<const Mesh* const> meshes,
                                std::span<const Box> boxes) {
    const StandardFloatMode mode;
    if (views.size() > 32) return bad_input("at most 32 views can be culled at once, not ", views.size());
    ESKER_TRY(check_culled_meshes(meshes));
    if (!state_) state_ = std::make_unique<State>();
    State& state = *state_;
    state.mesh_bits.clear();
    state.box_bits.clear();
    state.mesh_bits.resize(meshes.size());
    state.box_bits.resize(boxes.size());
    std::uint32_t bit = 1;
    for (const View& view : views) {
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (frustum_touches(view.planes_, view.origin_, meshes[i]->bounds)) state.mesh_bits[i] |= bit;
        }
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (frustum_touches(view.planes_, view.origin_, boxes[i])) state.box_bits[i] |= bit;
        }
        if (const std::optional<Perspective> perspective = perspective_of(view.planes_, view.origin_)) {
            state.cull_hidden(*perspective, bit, meshes, boxes);
        }
        bit <<= 1;
    }
    return Visibility{state.mesh_bits, state.box_bits};
}

}  // namespace esker
