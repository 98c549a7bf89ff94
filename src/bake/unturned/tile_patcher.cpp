#include "bake/unturned/tile_patcher.hpp"

#include <numeric>

namespace esker::unturned {
namespace {

void patch_holes(std::string& bytes, const SampledTile& ground, const Unedited* unedited) {
    for (std::size_t cell = 0; cell < ground.holes.size(); ++cell) {
        if (unedited != nullptr && unedited->ground.holes[cell] == ground.holes[cell]) continue;
        if (is_hole(bytes, cell) == (ground.holes[cell] != 0)) continue;
        if (bytes.empty()) bytes = TileBytes::no_holes();
        bytes[1 + cell / 8] = static_cast<char>(bytes[1 + cell / 8] ^ 1 << cell % 8);
    }
}

bool is_repainted(const SampledTile& ground, const Unedited& unedited, std::size_t cell) {
    std::array<std::uint8_t, max_layers> before{};
    for (std::size_t layer = 0; layer < unedited.ground.layers; ++layer) {
        if (const int place = unedited.layers[layer]; place >= 0)
            before[place] += unedited.ground.weights[cell * unedited.ground.layers + layer];
    }
    return std::memcmp(before.data(), &ground.weights[cell * ground.layers], ground.layers) != 0;
}

}  // namespace

void TilePatcher::patch(TileDraft& tile, const SampledTile& ground, const Unedited* unedited) {
    patch_heights(tile.bytes.heights, ground, unedited);
    patch_holes(tile.bytes.holes, ground, unedited);
    patch_weights(tile, ground, unedited);
}

void TilePatcher::patch_heights(std::string& bytes, const SampledTile& ground, const Unedited* unedited) {
    for (std::size_t i = 0; i < ground.heights.size(); ++i) {
        if (std::abs(ground.heights[i]) > height_reach) ++clipped_samples;
        const std::uint16_t stored = stored_height(ground.heights[i]);
        if (unedited != nullptr && stored == stored_height(unedited->ground.heights[i])) continue;
        if (bytes.empty()) bytes = TileBytes::level_heights();
        store(&bytes[2 * i], stored, std::endian::big);
    }
}

void TilePatcher::patch_weights(TileDraft& tile, const SampledTile& ground, const Unedited* unedited) {
    std::vector<std::size_t> changed;
    Sums wanted{};
    std::array<bool, tile_slots> busy{};
    std::string& bytes = tile.bytes.weights;
    for (std::size_t cell = 0; cell < ground.holes.size(); ++cell) {
        if (unedited == nullptr || is_repainted(ground, *unedited, cell)) {
            changed.push_back(cell);
            for (std::size_t layer = 0; layer < ground.layers; ++layer)
                wanted[layer] += ground.weights[cell * ground.layers + layer];
        } else if (bytes.empty() || load<std::uint64_t>(&bytes[cell * tile_slots]) == 0) {
            busy[0] = true;
        } else {
            for (std::size_t slot = 0; slot < tile_slots; ++slot)
                busy[slot] |= bytes[cell * tile_slots + slot] != 0;
        }
    }
    if (changed.empty()) return;
    // Where they fit, the slots of a new tile are the world's layers, so that all tiles are alike.
    if (unedited == nullptr && ground.layers <= tile_slots) std::fill_n(wanted.begin(), ground.layers, 1);
    const std::array<std::size_t, max_layers> slots = find_slots(tile, wanted, busy);
    if (bytes.empty()) bytes = TileBytes::first_slot_weights();
    for (const std::size_t cell : changed) {
        std::array<std::uint8_t, tile_slots> weights{};
        for (std::size_t layer = 0; layer < ground.layers; ++layer)
            weights[slots[layer]] += ground.weights[cell * ground.layers + layer];
        std::memcpy(&bytes[cell * tile_slots], weights.data(), weights.size());
    }
}

std::array<std::size_t, max_layers> TilePatcher::find_slots(TileDraft& tile, const Sums& wanted,
                                                            std::array<bool, tile_slots> busy) {
    for (std::size_t slot = 0; slot < tile_slots; ++slot)
        busy[slot] |= tile.layers[slot] >= 0 && wanted[tile.layers[slot]] != 0;
    std::array<int, max_layers> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](int a, int b) { return wanted[a] > wanted[b]; });
    std::array<std::size_t, max_layers> slots{};
    for (const int layer : order) {
        if (wanted[layer] == 0) break;
        std::size_t& slot = slots[layer];
        slot = std::ranges::find(tile.layers, layer) - tile.layers.begin();
        if (slot < tile_slots) continue;
        // An empty slot if there is one, or else one whose material the tile does not show.
        for (std::size_t free = tile_slots; free-- > 0;) {
            if (!busy[free] && (slot == tile_slots || tile.materials[free].empty())) slot = free;
        }
        if (slot == tile_slots) {
            slot = slot_most_like(tile, layer);
            continue;
        }
        busy[slot] = true;
        tile.layers[slot] = layer;
        tile.materials[slot] = assets_.of_layer(info_.layers[layer]);
    }
    return slots;
}

std::size_t TilePatcher::slot_most_like(const TileDraft& tile, std::size_t layer) {
    const Layer& own = info_.layers[layer];
    const auto distance = [&](int other) {
        if (other < 0) return 4 * 255;
        const Color& color = info_.layers[other].color;
        return std::abs(color.r - own.color.r) + std::abs(color.g - own.color.g) +
               std::abs(color.b - own.color.b);
    };
    const auto slot =
        static_cast<std::size_t>(std::ranges::min_element(tile.layers, {}, distance) - tile.layers.begin());
    folded.insert(
        concat(own.name, " as ", tile.layers[slot] < 0 ? "the first" : info_.layers[tile.layers[slot]].name));
    return slot;
}

}  // namespace esker::unturned
