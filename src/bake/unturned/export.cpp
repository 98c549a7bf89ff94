// Writes landscape tiles, Level.hierarchy and Trees.dat. With a source map, its bytes stay wherever the world
// is the same.
#include "bake/engines/engines.hpp"
#include "bake/unturned/staging.hpp"
#include "bake/unturned/tile_patcher.hpp"
#include "bake/unturned/tree_list.hpp"
#include "base/maths.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker::unturned {
namespace {

namespace fs = std::filesystem;

/// The unedited world is read once, a tile at a time.
constexpr std::size_t unedited_memory = std::size_t{12} << 20;

/// The map that a world came from.
struct SourceMap {
    std::shared_ptr<Map> map;
    World unedited;
    std::vector<int> layers;  ///< Its layers' places in the exported world, or -1.
};

int place_of_layer(const MapLayer& own, const std::vector<Layer>& layers) {
    auto found = std::ranges::find_if(layers, [&](const Layer& layer) {
        return std::ranges::find_first_of(layer.material.tags, own.tags) != layer.material.tags.end();
    });
    if (found == layers.end()) found = std::ranges::find(layers, own.name, &Layer::name);
    return found != layers.end() ? static_cast<int>(found - layers.begin()) : -1;
}

Result<SourceMap> open_source(const fs::path& folder, const World& world, const BakeOptions& options,
                              const Progress& progress) {
    const Result<std::shared_ptr<Map>> map =
        read_map(folder, {options.tables}, progress_part(progress, 0, 0.3));
    ESKER_TRY(map);
    const Host& host = world.state().host;
    const Result<World> unedited =
        world_of_map(*map, {.jobs = host.jobs, .memory_bytes = unedited_memory, .simd = host.simd},
                     progress_part(progress, 0.3, 1));
    ESKER_TRY(unedited);
    const WorldInfo& info = world.info();
    if (info.spacing != cell_metres || info.north != North::positive_z ||
        info.bounds != unedited->info().bounds)
        return bad_input("the world was not made from ", path_text(folder),
                         ": their extents or lattices differ");
    if (info.recipe_hash != unedited->info().recipe_hash) {
        log(host, LogLevel::warning, "the world was made from other ground or other tables than ",
            path_text(folder), " has now; wherever they differ, the world counts");
    }
    SourceMap source{*map, *unedited};
    for (const MapLayer& layer : (*map)->layers) source.layers.push_back(place_of_layer(layer, info.layers));
    return source;
}

/// The tiles that an area of the world touches, as an area of their coordinates.
Result<Area> tiles_to_write(const World& world, const Area& area) {
    const Area corners =
        snap_outward(turned(extent_of(area, world.info().spacing), world.info()), tile_metres);
    const Area tiles{corners.x, corners.z, greater<std::int64_t>(corners.columns - 1, 1),
                     greater<std::int64_t>(corners.rows - 1, 1)};
    if (greater(tiles.columns, tiles.rows) > most_tiles_across ||
        !covers(grown({0, 0, 1, 1}, farthest_tile), tiles)) {
        return bad_input("the area takes ", tiles.columns, " x ", tiles.rows, " tiles of 1024 m from tile ",
                         tiles.x, ", ", tiles.z, ", but a map may be ", most_tiles_across, " across, within ",
                         farthest_tile, " of the origin; choose an area");
    }
    const Area whole = snap_outward(
        extent_of({tiles.x, tiles.z, tiles.columns + 1, tiles.rows + 1}, tile_metres), world.info().spacing);
    if (!world.info().bounds) ESKER_TRY(check_area(whole, 0, max_swept_samples));
    return tiles;
}

std::string joined(const std::set<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += concat(text.empty() ? "" : ", ", name);
    return text;
}

class MapExport {
public:
    MapExport(const World& world, const fs::path& folder, const SourceMap* source, Tables tables)
        : world_(world),
          info_(world.info()),
          folder_(folder),
          was_map_(is_unturned_map(folder)),
          source_(source),
          map_(source != nullptr ? source->map.get() : nullptr),
          assets_(std::move(tables)),
          patcher_(info_, assets_),
          trees_(world, map_, source != nullptr ? &source->unedited : nullptr, assets_),
          files_(folder, map_ != nullptr ? map_->folder : fs::path{}) {}

    Result<BakeReport> write(const Area& area, const Area& tiles, const Progress& progress) {
        for (std::int64_t i = 0; i < tiles.count(); ++i) {
            ESKER_TRY(report(progress, static_cast<double>(i) / static_cast<double>(tiles.count())));
            ESKER_TRY(write_tile({static_cast<int>(tiles.x + i % tiles.columns),
                                  static_cast<int>(tiles.z + i / tiles.columns)}));
        }
        if (map_ != nullptr) ESKER_TRY(copy_other_tiles());
        if (listed_.empty()) return bad_input("the area has no ground");
        ESKER_TRY(write_trees());
        ESKER_TRY(write_small_files(tiles));
        ESKER_TRY(write_hierarchy());
        ESKER_TRY(report(progress, 1));
        Result<std::vector<std::string>> names = files_.commit();
        ESKER_TRY(names);
        warn();
        return BakeReport{area, range_.low <= range_.high ? range_ : Range{}, *std::move(names),
                          advice(tiles)};
    }

private:
    /// Empty if there is no such file.
    static Result<std::string> bytes_in(const fs::path& folder, const char* name) {
        Result<std::optional<std::string>> bytes = read_if_there(folder / name);
        ESKER_TRY(bytes);
        return std::move(*bytes).value_or("");
    }

    Result<TileDraft> draft_from(const MapTile& own) {
        Result<TileBytes> bytes = map_->bytes_of_tile(own);
        ESKER_TRY(bytes);
        TileDraft tile{*std::move(bytes), own.materials};
        for (std::size_t slot = 0; slot < tile_slots; ++slot) {
            const int layer = tile.layers[slot] =
                own.layers[slot] < 0 ? -1 : source_->layers[own.layers[slot]];
            if (map_->info.legacy && layer >= 0) tile.materials[slot] = assets_.of_layer(info_.layers[layer]);
        }
        return tile;
    }

    Status put_tile(const Coord& coord, const TileDraft& tile) {
        listed_[coord] = tile.materials;
        ESKER_TRY(files_.put(coord.heightmap(), tile.bytes.heights));
        ESKER_TRY(files_.put(coord.splatmap(), tile.bytes.weights));
        return files_.put(coord.holes(), tile.bytes.holes);
    }

    Status write_tile(const Coord& coord) {
        const Result<SampledTile> ground = sample_tile(world_, coord);
        ESKER_TRY(ground);
        ESKER_TRY(trees_.add_tile(*ground));
        const MapTile* own = map_ != nullptr ? map_->tile_at(coord) : nullptr;
        if (own == nullptr && !ground->has_ground) return {};
        const auto [lowest, highest] = std::ranges::minmax(ground->heights);
        range_ = {lesser<double>(range_.low, lowest), greater<double>(range_.high, highest)};
        Result<TileDraft> tile = own != nullptr ? draft_from(*own) : TileDraft{};
        ESKER_TRY(tile);
        std::optional<Unedited> unedited;
        if (own != nullptr) {
            Result<SampledTile> before = sample_tile(source_->unedited, coord);
            ESKER_TRY(before);
            unedited = {*std::move(before), source_->layers};
        }
        patcher_.patch(*tile, *ground, unedited ? &*unedited : nullptr);
        return put_tile(coord, *tile);
    }

    /// Those of the source that lie outside the area.
    Status copy_other_tiles() {
        for (const auto& [coord, own] : map_->tiles) {
            if (listed_.contains(coord)) continue;
            const Result<TileDraft> tile = draft_from(own);
            ESKER_TRY(tile);
            ESKER_TRY(put_tile(coord, *tile));
        }
        return {};
    }

    Status write_trees() {
        if (map_ == nullptr || map_->info.legacy || trees_.changed())
            return files_.put(trees_file, trees_.bytes());
        const Result<std::string> own = bytes_in(map_->folder, trees_file);
        ESKER_TRY(own);
        return files_.put(trees_file, *own);
    }

    /// What makes the folder a map. Those that it has already stay.
    Status write_small_files(const Area& tiles) {
        const std::int64_t reach = std::max({-tiles.x, -tiles.z, tiles.end_x(), tiles.end_z()});
        const bool modern = map_ != nullptr && !map_->info.legacy;
        const std::pair<const char*, std::string> usual[] = {
            {level_file, modern ? "" : level_bytes(2 * tile_metres * static_cast<double>(reach))},
            {config_file, ""},
            {converted_file, modern && !was_map_ ? "" : "1"}};
        for (const auto& [name, otherwise] : usual) {
            if (std::error_code unknown; fs::exists(folder_ / name, unknown)) continue;
            const Result<std::string> own = map_ != nullptr ? bytes_in(map_->folder, name) : std::string{};
            ESKER_TRY(own);
            ESKER_TRY(files_.put(name, own->empty() ? otherwise : *own));
        }
        Result<std::string> rows = bytes_in(folder_, tables_file);
        ESKER_TRY(rows);
        if (rows->empty() && map_ != nullptr) rows = bytes_in(map_->folder, tables_file);
        ESKER_TRY(rows);
        if (rows->empty() && !assets_.new_rows.empty())
            *rows =
                "# Put the game's GUID in the place of each stand-in, and export into this folder again.\n";
        if (rows->empty()) return {};
        if (const Status sound = Tables{}.extend(*rows + assets_.new_rows); !sound)
            return at_place(concat("cannot add [[tables]] of stand-ins to ", tables_file), sound.error());
        return files_.put(tables_file, *rows + assets_.new_rows);
    }

    /// It comes last, as the game loads only the tiles that it lists.
    Status write_hierarchy() {
        const fs::path& from =
            map_ != nullptr && map_->files_read.contains(hierarchy_file) ? map_->folder : folder_;
        const auto unnamed = [](const auto& tile) { return tile.second == Materials{}; };
        if (&from == &folder_ && std::ranges::all_of(listed_, unnamed))
            return {};  // The source had none to keep.
        Result<std::string> text = bytes_in(from, hierarchy_file);
        if (text && text->empty() && map_ != nullptr) text = bytes_in(map_->folder, hierarchy_file);
        ESKER_TRY(text);
        text = hierarchy_with(*text, listed_);
        if (!text) return at_place(hierarchy_file, text.error());
        return files_.put(hierarchy_file, *text);
    }

    void warn() const {
        const auto say = [this](const auto&... parts) {
            log(world_.state().host, LogLevel::warning, parts...);
        };
        if (patcher_.clipped_samples != 0) {
            say("the game's heights end at -1024 and 1024 m, so ", patcher_.clipped_samples,
                " samples are cut off; the ground spans ", rounded_text(range_.low), " to ",
                rounded_text(range_.high), " m");
        }
        if (!patcher_.folded.empty())
            say("a tile has eight materials, so some show ", joined(patcher_.folded));
        const std::string remedy =
            concat("; they have stand-ins that the game does not know, listed in ", tables_file);
        if (!assets_.unmapped_layers.empty())
            say("no table has a GUID for the layers ", joined(assets_.unmapped_layers), remedy);
        if (!assets_.unmapped_kinds.empty())
            say("no table has a GUID for the kinds ", joined(assets_.unmapped_kinds), remedy);
    }

    std::string advice(const Area& tiles) const {
        std::string text =
            concat("Unturned: ", listed_.size(), listed_.size() == 1 ? " tile" : " tiles",
                   " of 1024 m. Copy these files over a copy of ",
                   map_ != nullptr ? "the source map" : "a new map from the game's editor", ".\n");
        if (map_ != nullptr) return text;
        if (info_.spacing != cell_metres)
            text += concat("The ground was resampled from ", rounded_text(info_.spacing),
                           " m to the game's 4 m.\n");
        if (z_sign(info_) < 0) text += "North is +z in the game, so z has changed its sign.\n";
        const Rect all = extent_of({tiles.x, tiles.z, tiles.columns + 1, tiles.rows + 1}, tile_metres);
        if (info_.bounds && common_part(turned(extent_of(*info_.bounds, info_.spacing), info_), all) != all)
            text += "The world ends within the tiles, so its rim goes on to their edges.\n";
        if (info_.sea_level)
            text += concat("Add water at y = ", rounded_text(*info_.sea_level), " in the game's editor.\n");
        return text;
    }

    const World& world_;
    const WorldInfo& info_;
    fs::path folder_;
    bool was_map_;  ///< Whether the folder held a map, which may be a legacy one, before this export.
    const SourceMap* source_;
    const Map* map_;
    Assets assets_;
    TilePatcher patcher_;
    TreeList trees_;
    Staging files_;
    TileList listed_;
    Range range_{max_height, -max_height};
};

/// Empty if there is none. A world that was opened from a map, and not from a save, knows its own.
Result<fs::path> source_folder(const World& world, const fs::path& folder, const BakeOptions& options) {
    const Recipe::Data& recipe = world.recipe().data();
    const bool from_map = recipe.text.starts_with(recipe_heading);
    const fs::path origin{std::u8string{recipe.path.begin(), recipe.path.end()}};
    const fs::path own = from_map && is_unturned_map(origin) ? origin : fs::path{};
    for (const fs::path& source : {options.source_map, own}) {
        if (!source.empty() && reaches_into(folder, source))
            return bad_input(path_text(folder),
                             " is in the source map, which is never written to; choose another folder");
    }
    if (!options.source_map.empty()) return options.source_map;
    if (!from_map || !own.empty()) return own;
    if (is_unturned_map(folder)) {
        return bad_input(path_text(folder),
                         " holds a map, which may be the one that this world came from; "
                         "choose a new folder, or name the source map");
    }
    log(world.state().host, LogLevel::warning,
        "this world came from a map; name that as the source map to keep what the world does not hold, such "
        "as the "
        "trees' order and the rest of Level.hierarchy");
    return own;
}

}  // namespace
}  // namespace esker::unturned

namespace esker {
namespace {

Result<BakeReport> export_unturned(const World& world, const std::filesystem::path& folder,
                                   const BakeOptions& options, const Progress& progress) {
    using namespace unturned;
    if (options.tile_cells != 0 || options.shard.count != 1)
        return bad_input(
            "an export for unturned has the game's own tiles, and is not shared among processes");
    const Result<Area> area = area_to_bake(world, options.area);
    ESKER_TRY(area);
    const Result<Area> tiles = tiles_to_write(world, *area);
    ESKER_TRY(tiles);
    const Result<fs::path> origin = source_folder(world, folder, options);
    ESKER_TRY(origin);
    Tables tables;
    for (const fs::path& holder : {*origin, folder}) {
        if (std::error_code unknown; !holder.empty() && fs::exists(holder / tables_file, unknown))
            ESKER_TRY(tables.extend_from(holder / tables_file));
    }
    ESKER_TRY(tables.extend_from(options.tables));
    if (origin->empty()) return MapExport{world, folder, nullptr, tables}.write(*area, *tiles, progress);
    const Result<SourceMap> source = open_source(*origin, world, options, progress_part(progress, 0, 0.3));
    ESKER_TRY(source);
    return MapExport{world, folder, &*source, tables}.write(*area, *tiles, progress_part(progress, 0.3, 1));
}

}  // namespace

Exporter unturned_exporter() {
    return {"Unturned", export_unturned};
}

}  // namespace esker
