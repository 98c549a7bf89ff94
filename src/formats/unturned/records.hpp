// The game's small fixed layouts. Parsers take bytes, and their errors do not name the file.
#pragma once

#include <array>
#include <cmath>
#include <filesystem>
#include <optional>
#include <string>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "formats/bytes.hpp"

namespace esker::unturned {

inline constexpr int tile_cells = 256;
inline constexpr int tile_samples = tile_cells + 1;
inline constexpr int tile_slots = 8;  ///< The materials that one tile can have.
inline constexpr double cell_metres = 4;
inline constexpr double tile_metres = tile_cells * cell_metres;
inline constexpr double height_reach = 1024;  ///< Metres above and below 0.
inline constexpr int most_tiles_across = 64;
inline constexpr int farthest_tile = 4096;

inline constexpr std::size_t heightmap_bytes = std::size_t{tile_samples} * tile_samples * 2;
inline constexpr std::size_t splatmap_bytes = std::size_t{tile_cells} * tile_cells * tile_slots;
inline constexpr std::size_t holes_bytes = 1 + tile_cells * tile_cells / 8;

inline constexpr char level_file[] = "Level.dat";
inline constexpr char hierarchy_file[] = "Level.hierarchy";
inline constexpr char config_file[] = "Config.json";
inline constexpr char trees_file[] = "Terrain/Trees.dat";
inline constexpr char converted_file[] = "Terrain/TerrainWasAutoConverted.txt";

struct Guid {
    std::array<std::uint8_t, 16> bytes{};  ///< In .NET's order, as binary files hold them.

    /// 32 hexadecimal digits, with or without dashes.
    static std::optional<Guid> parse(std::string_view text);
    std::string text() const;
    bool empty() const { return *this == Guid{}; }
    bool operator==(const Guid&) const = default;
};

/// Forty hexadecimal digits.
std::string sha1_of(std::string_view bytes);

struct Coord {
    int x = 0;
    int z = 0;  ///< The game's files call it Y.
    bool operator==(const Coord&) const = default;
    bool operator<(const Coord& other) const { return std::pair{x, z} < std::pair{other.x, other.z}; }

    Area cells() const {
        return {std::int64_t{x} * tile_cells, std::int64_t{z} * tile_cells, tile_cells, tile_cells};
    }
    std::string heightmap() const {
        return concat("Landscape/Heightmaps/Tile_", x, "_", z, "_Source.heightmap");
    }
    std::string splatmap() const {
        return concat("Landscape/Splatmaps/Tile_", x, "_", z, "_Source.splatmap");
    }
    std::string holes() const { return concat("Landscape/Holes/Tile_", x, "_", z, ".bin"); }
};

inline Coord tile_of_cell(std::int64_t x, std::int64_t z) {
    return {static_cast<int>(floor_div(x, tile_cells)), static_cast<int>(floor_div(z, tile_cells))};
}

using Materials = std::array<Guid, tile_slots>;

/// The nearest stored height, or the nearest end of their range.
inline std::uint16_t stored_height(double metres) {
    return static_cast<std::uint16_t>(
        std::floor(std::clamp(metres / (2 * height_reach) + 0.5, 0.0, 1.0) * 65535 + 0.5));
}

inline float metres_of(std::uint16_t stored) {
    return static_cast<float>(stored / 65535.0 * (2 * height_reach) - height_reach);
}

/// A tile's three files. Each is empty if the tile has no such file. Indices run along x, then along z.
struct TileBytes {
    std::string heights;
    std::string weights;
    std::string holes;

    /// What the game takes a missing file for.
    static std::string level_heights();
    static std::string first_slot_weights();
    static std::string no_holes();
};

inline std::uint16_t height_in(std::string_view heights, std::size_t sample) {
    return load<std::uint16_t>(&heights[2 * sample], std::endian::big);
}

inline bool is_hole(std::string_view holes, std::size_t cell) {
    return !holes.empty() && (static_cast<std::uint8_t>(holes[1 + cell / 8]) >> cell % 8 & 1) == 0;
}

Status check_heightmap(std::string_view bytes);
Status check_splatmap(std::string_view bytes);
Status check_holes(std::string_view bytes);

/// The map's size in metres.
Result<int> parse_level(std::string_view bytes);
/// For the smallest size that is at least `metres`, or else the largest.
std::string level_bytes(double metres);

/// Nothing if there is no such file. Errors name it.
Result<std::optional<std::string>> read_if_there(const std::filesystem::path& path);

}  // namespace esker::unturned
