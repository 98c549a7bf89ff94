#include "physics/shapes.hpp"

#include <algorithm>

#include "base/area.hpp"

namespace esker {
namespace {

std::uint8_t commonest(const std::array<std::uint8_t, 4>& layers) {
    if (layers[0] == layers[1] || layers[0] == layers[2] || layers[0] == layers[3]) return layers[0];
    if (layers[1] == layers[2] || layers[1] == layers[3]) return layers[1];
    return layers[2] == layers[3] ? layers[2] : layers[0];
}

void take_in(std::optional<Rect>& all, const Rect& rect) {
    all = enclosing(all.value_or(rect), rect);
}

}  // namespace

Heightfield heightfield_of(const Collider& collider) {
    Heightfield field{.side = collider.side, .spacing = collider.spacing, .heights = collider.heights};
    const int cells = collider.side - 1;
    field.cells.reserve(cells * cells);
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            const std::uint8_t* row = &collider.layers[z * collider.side + x];
            const std::uint8_t* next_row = row + collider.side;
            const bool is_hole = !collider.holes.empty() && collider.holes[z * cells + x] != 0;
            field.cells.push_back(is_hole ? Heightfield::hole
                                          : commonest({row[0], row[1], next_row[0], next_row[1]}));
        }
    }
    return field;
}

bool has_ground(const Heightfield& field) {
    return std::any_of(field.cells.begin(), field.cells.end(),
                       [](std::uint8_t cell) { return cell != Heightfield::hole; });
}

std::vector<Capsule> capsules_of(const Collider& collider) {
    std::vector<Capsule> capsules;
    capsules.reserve(collider.solids.size());
    for (const Object& object : collider.solids) {
        // The lower end is sunk, so that the trunk has its full width at the ground.
        const auto [radius, height] = object.trunk;
        const float length = std::max(height - radius, 0.0F);
        const double middle = height - radius - length / 2;
        const auto [x, y, z, w] = object.rotation;
        const Position up{2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
        const Position centre{object.position.x - collider.origin.x + up.x * middle,
                              object.position.y + up.y * middle,
                              object.position.z - collider.origin.z + up.z * middle};
        capsules.push_back({centre, object.rotation, radius, length});
    }
    return capsules;
}

std::optional<Rect> difference_of(const Heightfield& before, const Heightfield& after) {
    const int cells = after.side - 1;
    const double step = after.spacing;
    if (before.side != after.side) return Rect{0, 0, cells * step, cells * step};
    std::optional<Rect> all;
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            const int first = z * after.side + x;
            bool differs = before.cells[z * cells + x] != after.cells[z * cells + x];
            for (const int corner : {first, first + 1, first + after.side, first + after.side + 1})
                differs |= before.heights[corner] != after.heights[corner];
            if (differs) take_in(all, {x * step, z * step, (x + 1) * step, (z + 1) * step});
        }
    }
    return all;
}

std::optional<Rect> difference_of(std::span<const Capsule> before, std::span<const Capsule> after) {
    // Both lists are in the order of the map, so what lies between their common ends is near the change.
    const auto head = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    before = {head.first, before.end()};
    after = {head.second, after.end()};
    const auto tail = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    before = {before.begin(), tail.first.base()};
    after = {after.begin(), tail.second.base()};

    std::optional<Rect> all;
    for (const std::span<const Capsule> list : {before, after}) {
        for (const Capsule& capsule : list) {
            const Point at = capsule.centre;
            take_in(all, with_margin({at.x, at.z, at.x, at.z}, capsule.length / 2 + capsule.radius));
        }
    }
    return all;
}

}  // namespace esker
