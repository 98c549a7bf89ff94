// A map's weights and trees as pages of edits, which are made whenever the world asks for one.
#include "formats/unturned/map.hpp"
#include "world/state.hpp"

namespace esker::unturned {
namespace {

constexpr std::uint32_t whole_share = 65535;
constexpr double rooted_within = 0.5;  ///< Metres from the ground, as for any added object.

/// The cells along one axis that some paint samples take their weights from. An odd sample of level 0 is in
/// the middle of a cell, and any other between two.
struct Axis {
    std::vector<std::int64_t> cells;                 ///< Rising.
    std::vector<std::array<std::size_t, 2>> beside;  ///< For each sample, as places in `cells`.

    Axis(std::int64_t first, std::int64_t count, int level) {
        for (std::int64_t i = first; i < first + count; ++i) {
            const std::int64_t sample = i * (std::int64_t{1} << level);
            const std::size_t before = add(floor_div(sample - 1, 2));
            beside.push_back({before, add(floor_div(sample, 2))});
        }
    }

    std::size_t add(std::int64_t cell) {
        if (cells.empty() || cells.back() != cell) cells.push_back(cell);
        return cells.size() - 1;
    }
};

/// The weights of the cells where two axes cross, as shares of the world's layers.
struct CellShares {
    std::vector<std::vector<std::uint16_t>> layers;  ///< Empty for one that has no share.
    std::vector<std::uint16_t> present;              ///< 1 where there is a tile.

    void add(std::size_t cell, const MapTile& tile, const std::uint8_t* slots) {
        present[cell] = 1;
        std::uint32_t sum = 0;
        for (std::size_t slot = 0; slot < tile_slots; ++slot) sum += slots[slot];
        if (sum == 0) return give(cell, tile.layers[0], whole_share);
        for (std::size_t slot = 0; slot < tile_slots; ++slot) {
            if (slots[slot] != 0) give(cell, tile.layers[slot], slots[slot] * whole_share / sum);
        }
    }

    void give(std::size_t cell, int layer, std::uint32_t share) {
        std::vector<std::uint16_t>& shares = layers[layer];
        if (shares.empty()) shares.resize(present.size());
        shares[cell] = static_cast<std::uint16_t>(shares[cell] + share);
    }
};

Result<CellShares> gather_shares(const Map& map, const Axis& columns, const Axis& rows) {
    CellShares shares;
    shares.layers.resize(map.layers.size());
    shares.present.resize(columns.cells.size() * rows.cells.size());
    std::array<std::uint8_t, std::size_t{tile_cells} * tile_slots> stored{};
    std::size_t cell = 0;
    for (const std::int64_t z : rows.cells) {
        const MapTile* tile = nullptr;
        Area own;
        for (const std::int64_t x : columns.cells) {
            if (!own.contains(x, z)) {
                own = tile_of_cell(x, z).cells();
                tile = map.tile_at(tile_of_cell(x, z));
                if (tile != nullptr) {
                    ESKER_TRY(map.shelf.read_at(tile->start + heightmap_bytes + (z - own.z) * stored.size(),
                                                std::as_writable_bytes(std::span{stored})));
                }
            }
            if (tile != nullptr) shares.add(cell, *tile, &stored[(x - own.x) * tile_slots]);
            ++cell;
        }
    }
    return shares;
}

Result<std::vector<HandPaint>> paint_of_page(const Map& map, const PageKey& key) {
    const Area own = paint_area_of(key, 2);
    const Area all{2 * map.cells.x, 2 * map.cells.z, 2 * map.cells.columns + 1, 2 * map.cells.rows + 1};
    const Area area = overlap(own, coarser_within(all, key.level));
    std::vector<HandPaint> paint;
    if (area.empty()) return paint;
    const Axis columns{area.x, area.columns, key.level};
    const Axis rows{area.z, area.rows, key.level};
    const Result<CellShares> cells = gather_shares(map, columns, rows);
    ESKER_TRY(cells);
    for (std::size_t layer = 0; layer < cells->layers.size(); ++layer) {
        if (cells->layers[layer].empty()) continue;
        Sparse<std::uint16_t> shares;
        for (std::int64_t z = 0; z < area.rows; ++z) {
            const std::size_t south = rows.beside[z][0] * columns.cells.size();
            const std::size_t north = rows.beside[z][1] * columns.cells.size();
            auto place = static_cast<std::uint32_t>((area.z + z - own.z) * own.columns + (area.x - own.x));
            for (const std::array<std::size_t, 2>& pair : columns.beside) {
                const auto sum_of_four = [&](const std::vector<std::uint16_t>& values) {
                    return values[south + pair[0]] + values[south + pair[1]] + values[north + pair[0]] +
                           values[north + pair[1]];
                };
                if (const int sum = sum_of_four(cells->layers[layer]); sum >= 4) {
                    const int present = sum_of_four(cells->present);
                    shares.places.push_back(place);
                    shares.values.push_back(
                        static_cast<std::uint16_t>(present == 4 ? sum / 4 : sum / present));
                }
                ++place;
            }
        }
        if (!shares.empty()) paint.push_back({static_cast<int>(layer), std::move(shares)});
    }
    return paint;
}

class MapPages final : public PageSource {
public:
    explicit MapPages(std::shared_ptr<const Map> map) : map_(std::move(map)) {}

    /// Finds the trees' pages, and the ground under them. Gives the number that the world cannot hold.
    Result<std::size_t> plant(const World& world) {
        std::vector<std::size_t> indices;
        std::vector<Point> points;
        for (const Tree& tree : map_->trees.records) {
            if (!fits(tree)) continue;
            indices.push_back(static_cast<std::size_t>(&tree - map_->trees.records.data()));
            points.push_back({tree.position[0], tree.position[2]});
        }
        std::vector<std::optional<float>> grounds(points.size());
        ESKER_TRY(world.height(points, grounds));
        for (std::size_t i = 0; i < points.size(); ++i) {
            const PageKey key = page_at(points[i], cell_metres);
            planted_[{key.x, key.z}].push_back({indices[i], grounds[i]});
        }
        return static_cast<std::size_t>(map_->info.trees.count - map_->info.trees.null_records) -
               points.size();
    }

    Result<PagePointer> load(const PageKey& key) override {
        Page page{.key = key, .revision = 1};
        Result<std::vector<HandPaint>> paint = paint_of_page(*map_, key);
        ESKER_TRY(paint);
        if (!paint->empty()) page.paint = std::make_shared<const std::vector<HandPaint>>(*std::move(paint));
        if (const auto trees = planted_.find({key.x, key.z}); key.level == 0 && trees != planted_.end()) {
            for (const Planted& tree : trees->second) page.objects.put(object_of(tree), cell_metres);
        }
        return std::make_shared<const Page>(std::move(page));
    }

private:
    struct Planted {
        std::size_t index = 0;
        std::optional<float> ground;
    };

    /// Written so that a NaN fails.
    bool fits(const Tree& tree) const {
        const Rect all = extent_of(
            {map_->cells.x, map_->cells.z, map_->cells.columns + 1, map_->cells.rows + 1}, cell_metres);
        const auto [x, y, z] = tree.position;
        return !tree.is_null() && x >= all.x0 && x < all.x1 && z >= all.z0 && z < all.z1 &&
               std::abs(y) <= max_height && std::isfinite(tree.euler[0] + tree.euler[1] + tree.euler[2]) &&
               std::abs(tree.scale[1]) >= 1e-5F && std::abs(tree.scale[1]) <= 1e5F;
    }

    ObjectChange object_of(const Planted& planted) const {
        const Tree& tree = map_->trees.records[planted.index];
        ObjectChange object{.id = object_id(planted.index, tree),
                            .position = {tree.position[0], tree.position[1], tree.position[2]},
                            .asset = map_->asset_of(tree),
                            .rotation = rotation_from_euler(tree.euler),
                            .scale = std::abs(tree.scale[1])};
        if (planted.ground && std::abs(*planted.ground - tree.position[1]) <= rooted_within) {
            object.grounded = true;
            object.ground = *planted.ground;
        }
        return object;
    }

    std::shared_ptr<const Map> map_;
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<Planted>> planted_;
};

}  // namespace

Status add_paint_and_trees(const World& world, const std::shared_ptr<Map>& map, const Progress& progress) {
    const auto source = std::make_shared<MapPages>(map);
    const Result<std::size_t> left_out = source->plant(world);
    ESKER_TRY(left_out);
    if (*left_out != 0) {
        map->info.notes.push_back(
            concat("trees left out, which lie beyond the tiles or have no usable pose: ", *left_out));
    }
    std::vector<PageSummary> pages;
    const Area samples{map->cells.x, map->cells.z, map->cells.columns + 1, map->cells.rows + 1};
    for (int level = 0; level <= max_level; ++level) {
        const Area keys = tiles_under(coarser_around(samples, level), page_side);
        for (std::int64_t i = 0; i < keys.count(); ++i)
            pages.push_back({{level, keys.x + i % keys.columns, keys.z + i / keys.columns}, 0, 1});
    }
    // The world has to know each page's hash, but need not keep the page.
    for (PageSummary& summary : pages) {
        ESKER_TRY(report(progress,
                         static_cast<double>(&summary - pages.data()) / static_cast<double>(pages.size())));
        const Result<PagePointer> page = source->load(summary.key);
        ESKER_TRY(page);
        summary.hash = (*page)->hash();
    }
    std::erase_if(pages, [](const PageSummary& page) { return page.hash == 0; });
    world.state().journal->open(source, pages, 1);
    return {};
}

}  // namespace esker::unturned
