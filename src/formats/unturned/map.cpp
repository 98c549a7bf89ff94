// Reading a map's folder.
#include "formats/unturned/map.hpp"

#include <charconv>

#include "formats/unturned/keyed_text.hpp"
#include "formats/unturned/legacy.hpp"

namespace esker::unturned {
namespace {

namespace fs = std::filesystem;

/// It follows links, and leaves out what cannot be listed.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code code;
    for (fs::directory_iterator entry{folder, code}; !code && entry != fs::directory_iterator{};
         entry.increment(code))
        paths.push_back(entry->path());
    std::sort(paths.begin(), paths.end());
    return paths;
}

constexpr std::string_view ground_folders[] = {
    "", "Terrain/", "Landscape/", "Landscape/Heightmaps/", "Landscape/Splatmaps/", "Landscape/Holes/"};

std::optional<Coord> coord_of_heightmap(const std::string& name) {
    constexpr std::string_view start = "Tile_";
    if (!name.starts_with(start)) return std::nullopt;
    Coord coord;
    const char* end = name.data() + name.size();
    const char* gap = std::from_chars(name.data() + start.size(), end, coord.x).ptr;
    if (gap != end) std::from_chars(gap + 1, end, coord.z);
    const bool near =
        std::min(coord.x, coord.z) >= -farthest_tile && std::max(coord.x, coord.z) <= farthest_tile;
    return near && coord.heightmap().ends_with('/' + name) ? std::optional{coord} : std::nullopt;
}

class MapReader {
public:
    explicit MapReader(Map& map) : map_(map) {}

    Status read(const Progress& progress) {
        ESKER_TRY(parse(level_file, parse_level, map_.info.size));
        bool legacy = true;
        ESKER_TRY(parse(config_file, parse_config, legacy));
        const Result<std::optional<std::string>> converted = file(converted_file);
        ESKER_TRY(converted);
        // Without a size there can be no legacy ground.
        map_.info.legacy = legacy && !*converted && map_.info.size;
        ESKER_TRY(read_trees());
        ESKER_TRY(map_.info.legacy ? convert_grounds(progress) : read_landscape(progress));
        map_.info.tiles = static_cast<int>(map_.tiles.size());
        list_the_rest();
        return {};
    }

private:
    Result<std::optional<std::string>> file(const std::string& name) {
        Result<std::optional<std::string>> bytes = read_if_there(map_.folder / name);
        if (bytes && *bytes) map_.files_read.insert(name);
        return bytes;
    }

    /// Leaves `value` as it is if there is no such file.
    template <class Parser, class T>
    Status parse(const std::string& name, const Parser& parser, T& value) {
        const Result<std::optional<std::string>> bytes = file(name);
        ESKER_TRY(bytes);
        if (!*bytes) return {};
        auto parsed = parser(**bytes);
        if (!parsed) return at_place(name, parsed.error());
        value = *std::move(parsed);
        return {};
    }

    Status take_checked(const std::string& name, Status (*check)(std::string_view), std::string& bytes) {
        const auto checked = [check](const std::string& read) -> Result<std::string> {
            ESKER_TRY(check(read));
            return read;
        };
        return parse(name, checked, bytes);
    }

    Status read_trees() {
        UnturnedInfo::Trees& info = map_.info.trees;
        const auto hash_and_parse = [&](std::string_view bytes) {
            info.sha1 = sha1_of(bytes);
            return parse_trees(bytes);
        };
        ESKER_TRY(parse(trees_file, hash_and_parse, map_.trees));
        info.version = map_.trees.version;
        info.count = map_.trees.records.size();
        if (info.version < oldest_trees_version && map_.files_read.contains(trees_file))
            map_.info.notes.push_back(
                concat("Trees.dat has version ", info.version, ", which the game ignores too"));
        std::set<std::string> unmapped;
        for (const Tree& tree : map_.trees.records) {
            if (tree.is_null()) {
                ++info.null_records;
            } else if (!row_with_guid(map_.tables.trees, tree.guid) &&
                       !row_with_id(map_.tables.trees, tree.id)) {
                unmapped.insert(tree.guid.empty() ? concat(tree.id) : tree.guid.text());
            }
        }
        map_.info.unmapped_trees.assign(unmapped.begin(), unmapped.end());
        return {};
    }

    Status convert_grounds(const Progress& progress) {
        const auto hash = [](std::string_view bytes) -> Result<std::string> { return sha1_of(bytes); };
        ESKER_TRY(parse(bundle_file, hash, map_.bundle_sha1));
        map_.files_read.erase(bundle_file);  // It is known by its hash alone.
        const Result<LegacyGrounds> grounds = LegacyGrounds::read(
            map_.info.size.value_or(0), [this](const std::string& name) { return file(name); });
        ESKER_TRY(grounds);
        const int reach = grounds->tile_reach();
        for (int z = -reach; z < reach; ++z) {
            ESKER_TRY(report(progress, (z + reach) / (2.0 * reach)));
            for (int x = -reach; x < reach; ++x) ESKER_TRY(shelve({x, z}, {}, grounds->tile({x, z})));
        }
        return {};
    }

    Status read_landscape(const Progress& progress) {
        TileList listed;
        ESKER_TRY(parse(hierarchy_file, parse_hierarchy, listed));
        if (!map_.files_read.contains(hierarchy_file)) {
            for (const fs::path& path : entries_of(map_.folder / "Landscape/Heightmaps")) {
                if (const auto coord = coord_of_heightmap(path_text(path.filename()))) listed[*coord] = {};
            }
            map_.info.notes.emplace_back(
                "there is no Level.hierarchy, so each heightmap counts as a tile, and all share eight "
                "layers");
        }
        if (listed.empty()) return bad_input("it uses no legacy ground, and has no landscape tiles either");
        for (const auto& [coord, materials] : listed) {
            ESKER_TRY(report(progress,
                             static_cast<double>(map_.tiles.size()) / static_cast<double>(listed.size())));
            TileBytes bytes;
            ESKER_TRY(take_checked(coord.heightmap(), check_heightmap, bytes.heights));
            ESKER_TRY(take_checked(coord.splatmap(), check_splatmap, bytes.weights));
            ESKER_TRY(take_checked(coord.holes(), check_holes, bytes.holes));
            ESKER_TRY(shelve(coord, materials, std::move(bytes)));
        }
        return {};
    }

    Status shelve(const Coord& coord, const Materials& materials, TileBytes bytes) {
        map_.cells = map_.tiles.empty() ? coord.cells() : enclosing(map_.cells, coord.cells());
        if (std::max(map_.cells.columns, map_.cells.rows) > std::int64_t{most_tiles_across} * tile_cells)
            return bad_input("with tile ", coord.x, ", ", coord.z, " it is more than ", most_tiles_across,
                             " tiles across");
        MapTile tile{.materials = materials,
                     .start = map_.tiles.size() * std::uint64_t{heightmap_bytes + splatmap_bytes},
                     .has_heights = !bytes.heights.empty(),
                     .has_weights = !bytes.weights.empty(),
                     .holes = std::move(bytes.holes)};
        if (!tile.has_heights) bytes.heights = TileBytes::level_heights();
        if (!tile.has_weights) bytes.weights = TileBytes::first_slot_weights();
        for (std::size_t i = 0; i < splatmap_bytes; i += tile_slots) {
            for (std::size_t slot = 0; slot < tile_slots; ++slot)
                tile.sums[slot] += static_cast<std::uint8_t>(bytes.weights[i + slot]);
            if (load<std::uint64_t>(&bytes.weights[i]) == 0) tile.sums[0] += 255;
            if (is_hole(tile.holes, i / tile_slots)) ++map_.info.hole_cells;
        }
        const Status written = map_.shelf.write_at(tile.start, bytes_of(bytes.heights + bytes.weights));
        if (!written) return at_place("a temporary file", written.error());
        map_.tiles.emplace(coord, std::move(tile));
        return {};
    }

    void list_the_rest() {
        for (const std::string_view folder : ground_folders) {
            for (const fs::path& path : entries_of(map_.folder / folder)) {
                std::error_code unknown;
                const std::string name =
                    concat(folder, path_text(path.filename()), fs::is_directory(path, unknown) ? "/" : "");
                if (!map_.files_read.contains(name) && std::ranges::count(ground_folders, name) == 0)
                    map_.info.not_read.push_back(name);
            }
        }
    }

    static constexpr char bundle_file[] = "Terrain/Materials.unity3d";
    Map& map_;
};

fs::path without_links(const fs::path& path) {
    std::error_code unknown;
    const fs::path plain = fs::weakly_canonical(fs::absolute(path, unknown), unknown);
    return plain.has_filename() ? plain : plain.parent_path();
}

}  // namespace

const MapTile* Map::tile_at(const Coord& coord) const {
    const auto found = tiles.find(coord);
    return found != tiles.end() ? &found->second : nullptr;
}

Result<TileBytes> Map::bytes_of_tile(const MapTile& tile) const {
    TileBytes bytes{std::string(tile.has_heights ? heightmap_bytes : 0, '\0'),
                    std::string(tile.has_weights ? splatmap_bytes : 0, '\0'), tile.holes};
    ESKER_TRY(shelf.read_at(tile.start, std::as_writable_bytes(std::span{bytes.heights})));
    ESKER_TRY(shelf.read_at(tile.start + heightmap_bytes, std::as_writable_bytes(std::span{bytes.weights})));
    return bytes;
}

std::string Map::asset_of(const Tree& tree) const {
    const Tables::Row* row = row_with_guid(tables.trees, tree.guid);
    if (row == nullptr) row = row_with_id(tables.trees, tree.id);
    if (row != nullptr) return row->name;
    return tree.guid.empty() ? concat("tree_", tree.id) : tree.guid.text();
}

Result<std::shared_ptr<Map>> read_map(const fs::path& folder, const UnturnedOptions& options,
                                      const Progress& progress) {
    if (!is_unturned_map(folder))
        return bad_input(path_text(folder), " is not an Unturned map: that is a folder with a Level.dat");
    Result<File> shelf = File::temporary();
    ESKER_TRY(shelf);
    auto map = std::make_shared<Map>(Map{without_links(folder), *std::move(shelf)});
    if (std::error_code unknown; fs::exists(folder / tables_file, unknown)) {
        ESKER_TRY(map->tables.extend_from(folder / tables_file));
        map->files_read.insert(tables_file);
    }
    ESKER_TRY(map->tables.extend_from(options.tables));
    if (const Status read = MapReader{*map}.read(progress); !read)
        return at_place(path_text(folder), read.error());
    name_layers(*map);
    return map;
}

bool reaches_into(const fs::path& path, const fs::path& folder) {
    const fs::path target = without_links(path);
    const auto holds_target = [&](const fs::path& own) {
        const fs::path plain = without_links(own);
        return !plain.empty() && std::ranges::mismatch(plain, target).in1 == plain.end();
    };
    // A link in the folder counts as part of it, wherever it leads.
    const fs::path named = without_links(fs::path{path}.remove_filename() / ".");
    const fs::path root = without_links(folder);
    if (holds_target(folder) ||
        (path.filename() != ".." && std::ranges::mismatch(root, named).in1 == root.end()))
        return true;
    for (const std::string_view part : ground_folders) {
        for (const fs::path& entry : entries_of(folder / part)) {
            if (std::error_code unknown; fs::is_symlink(entry, unknown) && holds_target(entry)) return true;
        }
    }
    return false;
}

}  // namespace esker::unturned

namespace esker {

bool is_unturned_map(const std::filesystem::path& folder) {
    const std::initializer_list<const char*> signs = {unturned::level_file, unturned::hierarchy_file,
                                                      "Landscape/Heightmaps"};
    return !folder.empty() && std::ranges::any_of(signs, [&](const char* name) {
        std::error_code unknown;
        return std::filesystem::exists(folder / name, unknown);
    });
}

}  // namespace esker
