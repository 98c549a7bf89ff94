// Small Unturned maps, put together byte by byte without the library's writers.
#pragma once

#include <cstring>
#include <map>

#include "esker/unturned.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test::game {

using namespace std::string_literals;

template <class... T>
std::string packed(T... values) {
    return (std::string{reinterpret_cast<const char*>(&values), sizeof values} + ...);
}

/// The same in any byte order.
inline std::string guid_text(int number) {
    const char pair[] = {"0123456789abcdef"[number / 16], "0123456789abcdef"[number % 16], 0};
    std::string text;
    while (text.size() < 32) text += pair;
    return text;
}

inline std::string guid_field(int number) {
    return "\x10\0"s + std::string(16, static_cast<char>(number));
}

inline std::string tree_v8(int guid, float x, float y, float z) {
    return guid_field(guid) + packed(x, y, z, 3.0F, -250.0F, 0.0F, 1.0F, 1.5F, 2.0F) + '\7';
}

inline std::string null_tree(float tilt = 0) {
    return guid_field(0) + packed(0.0F, 0.0F, 0.0F, tilt, 0.0F, 0.0F, 1.0F, 1.0F, 1.0F) + '\1';
}

/// Before version 7, with one record in the middle region.
inline std::string tree_grid(char version, const std::string& record) {
    return version + std::string(2 * 2080, '\0') + "\1\0"s + record + std::string(2 * 2015, '\0');
}

inline std::string level_heightmap(int stored) {
    std::string bytes(132098, static_cast<char>(stored >> 8));
    for (char* low = bytes.data() + 1; low < bytes.data() + 132098; low += 2)
        *low = static_cast<char>(stored);
    return bytes;
}

inline std::string even_splatmap(std::string slots) {
    for (slots.resize(8); slots.size() < 524288;) slots += slots;
    return slots;
}

/// A row of tiles from (0, 0) eastward, each with its materials' numbers, behind a decoy of foliage.
inline std::string hierarchy_of(const std::vector<std::vector<int>>& tiles) {
    std::string text =
        "\"Available_Instance_ID\" \"3\"\r\n\"Items\"\r\n[\r\n{ \"Type\" "
        "\"SDG.Framework.Foliage.FoliageSystem, A\" "
        "\"Item\" { \"Note\" \"a \\\" ] b\" \"Tiles\" [ { \"Coord\" { \"X\" \"9\" \"Y\" \"9\" } } ] } }\r\n"
        "{ \"Type\" \"SDG.Framework.Landscapes.Landscape, A\" \"Item\" { \"Tiles\" [\r\n";
    for (std::size_t x = 0; x < tiles.size(); ++x) {
        text += "{ \"Coord\" { \"X\" \"" + std::to_string(x) + "\" \"Y\" \"0\" } \"Materials\" [";
        for (const int number : tiles[x]) text += " { \"GUID\" \"" + guid_text(number) + "\" }";
        text += " ] }\r\n";
    }
    return text + "] } }\r\n]";
}

using Files = std::map<std::string, std::string>;

inline const std::string west_heights = "Landscape/Heightmaps/Tile_0_0_Source.heightmap";
inline const std::string west_weights = "Landscape/Splatmaps/Tile_0_0_Source.splatmap";
inline const std::string west_holes = "Landscape/Holes/Tile_0_0.bin";
inline const std::string east_weights = "Landscape/Splatmaps/Tile_1_0_Source.splatmap";

/// Two tiles at 64 and 96 m, with all that is awkward: an unequal seam, weights that sum to 300 or 0,
/// materials in other slots, thin holes, null records and a tree beyond the tiles.
inline Files awkward_map() {
    std::string weights = even_splatmap("\xc8\x64");
    weights.replace((20 * 256 + 10) * 8, 8, 8, '\0');
    weights.replace((20 * 256 + 30) * 8, 8, "\0\xff\0\0\0\0\0\0"s);
    std::string holes = '\1' + std::string(8192, '\xff');
    holes[1 + 50 * 32 + 1] = holes[1 + 51 * 32 + 1] = '\xf3';  // Columns 10 and 11.
    holes[1 + 90 * 32 + 5] = '\xfe';                           // Column 40.
    return {{"Level.dat", "\2\0\0\0\0\0\0\0\0\2\0"s},
            {"Config.json", "\xEF\xBB\xBF{ // Mine.\n \"Use_Legacy_Ground\": false, }"},
            {"Level.hierarchy", hierarchy_of({{1, 2}, {3, 1}})},
            {west_heights, level_heightmap(34815)},
            {west_weights, weights},
            {west_holes, holes},
            {"Landscape/Heightmaps/Tile_1_0_Source.heightmap", level_heightmap(35839)},
            {east_weights, even_splatmap("\x33\xcc")},
            {"Terrain/Trees.dat", '\x08' + packed(5) + tree_v8(40, 700, 64, 300) + null_tree(-0.0F) +
                                      tree_v8(41, 100, 64, 800) + tree_v8(40, -5000, 1, 2) +
                                      tree_v8(40, 1500, 96, 10)}};
}

inline std::filesystem::path write_map(const TempFolder& folder, const Files& files) {
    for (const auto& [name, bytes] : files) folder.write("map/" + name, bytes);
    return folder / "map";
}

inline Files files_in(const std::filesystem::path& folder) {
    Files files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder).generic_string()] = read_file(entry.path());
    }
    return files;
}

}  // namespace esker::test::game
