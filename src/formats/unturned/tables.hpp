// The names of the game's materials and trees, whose assets Esker cannot read.
#pragma once

#include <vector>

#include "formats/unturned/records.hpp"

namespace esker::unturned {

/// Tables that a map brings with it.
inline constexpr char tables_file[] = "esker-tables.toml";

struct Tables {
    struct Row {
        std::string name;  ///< Of a layer, or of a kind of object.
        Guid guid;
        std::uint16_t id = 0;  ///< A tree's, in files before version 7.
        std::string color;     ///< A material's, as "#rrggbb", or empty.
    };
    struct Bundle {
        std::string sha1;
        std::vector<std::string> materials;  ///< In the order of the slots.
    };

    // The first row that fits counts.
    std::vector<Row> materials;
    std::vector<Row> trees{{.name = "birch", .id = 3}};
    std::vector<Bundle> bundles;

    /// Puts the rows of a TOML text in front of those that it has.
    Status extend(std::string_view text);
    /// The same from a file. An empty path adds nothing.
    Status extend_from(const std::filesystem::path& path);
};

// Each is null if no row fits.
const Tables::Row* row_with_guid(std::span<const Tables::Row> rows, const Guid& guid);
const Tables::Row* row_with_id(std::span<const Tables::Row> rows, int id);
const Tables::Row* row_with_name(std::span<const Tables::Row> rows, std::string_view name);
/// From the first row of that name that has one; else empty.
Guid guid_of_name(std::span<const Tables::Row> rows, std::string_view name);

}  // namespace esker::unturned
