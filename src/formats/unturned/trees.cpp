#include "formats/unturned/trees.hpp"

#include "base/hash.hpp"
#include "base/maths.hpp"
#include "sampling/rotation.hpp"

namespace esker::unturned {
namespace {

constexpr int tree_regions = 64 * 64;
constexpr std::uint16_t birch_id = 3;
constexpr std::size_t record_bytes[] = {14, 15, 33, 31, 55};  ///< From the oldest version on.

/// The caller checks that enough is left.
struct Cursor {
    std::string_view rest;

    template <class T>
    T take() {
        const T value = load<T>(rest.data(), std::endian::little);
        rest.remove_prefix(sizeof(T));
        return value;
    }
    Triple take_triple() { return {take<float>(), take<float>(), take<float>()}; }
};

void pose_by_position(Tree& tree) {
    const double angle = 32 * (tree.position[0] + 4096.0) + 32 * (tree.position[2] + 4096.0);
    const double sine = std::isfinite(angle) ? std::sin(static_cast<double>(static_cast<float>(angle))) : 0;
    // The tilt and the scale are an asset's defaults; its own are in the game's bundles.
    tree.euler = {static_cast<float>(5 * sine), static_cast<float>(360 * sine), 0};
    tree.scale = {1.1F, 1.1F, 1.1F};
}

Status read_records(Cursor& in, std::size_t count, Trees& trees) {
    const int version = trees.version;
    if (count > in.rest.size() / record_bytes[version - oldest_trees_version])
        return bad_input("is cut short: ", count, " more trees do not fit in ", in.rest.size(), " bytes");
    for (; count > 0; --count) {
        Tree& tree = trees.records.emplace_back();
        if (version == 4) {
            in.take<std::uint8_t>();  // A type, which the game no longer looks at.
            tree.id = birch_id;
        }
        if (version == 5 || version == 6) tree.id = in.take<std::uint16_t>();
        if (version >= 6) {
            if (const auto length = in.take<std::uint16_t>(); length != tree.guid.bytes.size())
                return bad_input("tree ", trees.records.size(), " has a GUID of ", length, " bytes, not 16");
            for (std::uint8_t& byte : tree.guid.bytes) byte = in.take<std::uint8_t>();
        }
        tree.position = in.take_triple();
        if (version >= 8) {
            tree.euler = in.take_triple();
            tree.scale = in.take_triple();
        } else if (!tree.is_null()) {
            pose_by_position(tree);
        }
        tree.generated = in.take<std::uint8_t>();
    }
    return {};
}

}  // namespace

Result<Trees> parse_trees(std::string_view bytes) {
    if (bytes.empty()) return bad_input("is empty");
    Cursor in{bytes};
    Trees trees{in.take<std::uint8_t>()};
    if (trees.version < oldest_trees_version) return trees;
    if (trees.version > newest_trees_version)
        return bad_input("has version ", trees.version, ", but the newest known is ", newest_trees_version);
    if (trees.version >= 7) {
        if (in.rest.size() < 4) return bad_input("is cut short before its count of trees");
        ESKER_TRY(read_records(in, in.take<std::uint32_t>(), trees));
    }
    for (int region = 0; trees.version < 7 && region < tree_regions; ++region) {
        if (in.rest.size() < 2)
            return bad_input("is cut short after ", region, " of ", tree_regions, " regions");
        ESKER_TRY(read_records(in, in.take<std::uint16_t>(), trees));
    }
    if (!in.rest.empty()) return bad_input("has ", in.rest.size(), " bytes after its last tree");
    return trees;
}

std::string trees_bytes(std::span<const Tree> records) {
    std::string bytes(1, newest_trees_version);
    append_number(bytes, static_cast<std::uint32_t>(records.size()), std::endian::little);
    for (const Tree& tree : records) {
        append_number(bytes, static_cast<std::uint16_t>(tree.guid.bytes.size()), std::endian::little);
        append_numbers<std::uint8_t>(bytes, tree.guid.bytes, std::endian::little);
        for (const Triple* triple : {&tree.position, &tree.euler, &tree.scale})
            append_numbers<float>(bytes, *triple, std::endian::little);
        append_number(bytes, tree.generated, std::endian::little);
    }
    return bytes;
}

Rotation rotation_from_euler(const Triple& degrees) {
    const auto about = [&](std::size_t axis) {
        const double half = std::fmod(degrees[axis], 360.0) / 2;
        Triple part{};
        part[axis] = static_cast<float>(sine_of_degrees(half));
        return Rotation{part[0], part[1], part[2], static_cast<float>(cosine_of_degrees(half))};
    };
    return combined(combined(about(2), about(0)), about(1));
}

Triple euler_from_rotation(const Rotation& rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const auto degrees = [](double radians) {
        return static_cast<float>(radians * 180 / pi + (radians < 0 ? 360 : 0));
    };
    const double sine = 2 * (w * x - y * z);
    // Lying flat, the turns about y and z are one.
    if (std::abs(sine) > 1 - 1e-6)
        return {sine > 0 ? 90.0F : 270.0F, degrees(std::atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))),
                0};
    return {degrees(std::asin(sine)), degrees(std::atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))),
            degrees(std::atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)))};
}

std::uint64_t object_id(std::size_t index, const Tree& tree) {
    Hasher hasher;
    hasher.add_text(trees_file);
    hasher.add_integer(static_cast<std::int64_t>(index));
    hasher.add_floats(tree.position);
    return hasher.value();
}

}  // namespace esker::unturned
