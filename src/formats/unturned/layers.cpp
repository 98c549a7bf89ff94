// From each tile's own eight materials to one list of layers.
#include <numeric>

#include "formats/unturned/map.hpp"

namespace esker::unturned {
namespace {

/// The layer that a slot would be on its own.
MapLayer layer_of_slot(const Map& map, const Guid& guid, std::size_t slot) {
    MapLayer layer{concat("layer_", slot), "", {concat(slot_tag, slot)}};
    if (!guid.empty()) {
        const Tables::Row* row = row_with_guid(map.tables.materials, guid);
        layer = {row != nullptr ? row->name : guid.text(), "", {concat(guid_tag, guid.text())}};
    }
    const auto bundle = std::ranges::find(map.tables.bundles, map.bundle_sha1, &Tables::Bundle::sha1);
    if (bundle != map.tables.bundles.end() && slot < bundle->materials.size())
        layer.name = bundle->materials[slot];
    if (const Tables::Row* row = row_with_name(map.tables.materials, layer.name)) layer.color = row->color;
    return layer;
}

/// Keeps the layers that cover most, and makes one of the rest.
void merge_the_lightest(Map& map, const std::vector<std::uint64_t>& sums) {
    std::vector<std::size_t> order(map.layers.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return sums[a] > sums[b]; });
    std::vector<int> places(order.size(), -1);
    std::vector<MapLayer> kept;
    const std::size_t whole = sums[order[max_layers]] == 0 ? max_layers : max_layers - 1;
    std::string merged;
    for (const std::size_t old : order) {
        if (kept.size() < whole) {
            places[old] = static_cast<int>(kept.size());
            kept.push_back(map.layers[old]);
        } else if (sums[old] != 0) {
            places[old] = max_layers - 1;
            merged += concat(merged.empty() ? "" : ", ", map.layers[old].name);
        }
    }
    if (!merged.empty()) {
        std::string name = "other";
        while (std::ranges::count(kept, name, &MapLayer::name) != 0) name += '_';
        kept.push_back({name});
        map.info.notes.push_back(
            concat("a world has at most ", max_layers, " layers, so these became ", name, ": ", merged));
    }
    map.layers = std::move(kept);
    for (auto& [coord, tile] : map.tiles) {
        for (int& layer : tile.layers) layer = layer < 0 ? -1 : places[layer];
    }
}

}  // namespace

void name_layers(Map& map) {
    std::vector<std::uint64_t> sums;
    std::set<std::string> unmapped;
    for (auto& [coord, tile] : map.tiles) {
        for (std::size_t slot = 0; slot < tile_slots; ++slot) {
            const Guid& guid = tile.materials[slot];
            tile.layers[slot] = -1;
            if (guid.empty() && tile.sums[slot] == 0 && tile.materials != Materials{}) continue;
            if (!guid.empty() && !row_with_guid(map.tables.materials, guid)) unmapped.insert(guid.text());
            const MapLayer own = layer_of_slot(map, guid, slot);
            auto layer = std::ranges::find(map.layers, own.name, &MapLayer::name);
            if (layer == map.layers.end()) layer = map.layers.insert(layer, own);
            if (std::ranges::count(layer->tags, own.tags[0]) == 0) layer->tags.push_back(own.tags[0]);
            tile.layers[slot] = static_cast<int>(layer - map.layers.begin());
            sums.resize(map.layers.size());
            sums[tile.layers[slot]] += tile.sums[slot];
        }
    }
    if (!map.bundle_sha1.empty() &&
        std::ranges::count(map.tables.bundles, map.bundle_sha1, &Tables::Bundle::sha1) == 0)
        unmapped.insert(map.bundle_sha1);
    map.info.unmapped_materials.assign(unmapped.begin(), unmapped.end());
    for (const MapLayer& layer : map.layers) {
        if (layer.tags.size() > 1)
            map.info.notes.push_back(
                concat("the tables make one layer, ", layer.name, ", of ", layer.tags.size(), " materials"));
    }
    if (map.layers.size() > max_layers) merge_the_lightest(map, sums);
}

}  // namespace esker::unturned
