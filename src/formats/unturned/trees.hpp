// Terrain/Trees.dat.
#pragma once

#include <vector>

#include "esker/object.hpp"
#include "formats/unturned/records.hpp"

namespace esker::unturned {

inline constexpr int oldest_trees_version = 4;  ///< The game ignores what older files hold.
inline constexpr int newest_trees_version = 8;

using Triple = std::array<float, 3>;

/// By default a null record.
struct Tree {
    Guid guid;
    std::uint16_t id = 0;  ///< Before version 7.
    Triple position{};
    Triple euler{};  ///< Degrees. The turn about z comes first, then that about x, then that about y.
    Triple scale{1, 1, 1};
    std::uint8_t generated = 1;

    bool is_null() const { return id == 0 && guid.empty(); }
};

struct Trees {
    int version = 0;
    std::vector<Tree> records;  ///< In the file's order, which gives each its id on the game's network.
};

/// Before version 8, rotation and scale are worked out from the position, as the game does.
Result<Trees> parse_trees(std::string_view bytes);
/// Version 8, which has no ids.
std::string trees_bytes(std::span<const Tree> records);

Rotation rotation_from_euler(const Triple& degrees);
Triple euler_from_rotation(const Rotation& rotation);

/// The id of the object that a record becomes.
std::uint64_t object_id(std::size_t index, const Tree& tree);

}  // namespace esker::unturned
