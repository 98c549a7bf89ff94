#include "formats/unturned/records.hpp"

#include <sha1.h>

#include <charconv>

#include "formats/file.hpp"

namespace esker::unturned {
namespace {

constexpr std::uint64_t most_file_bytes = std::uint64_t{256} << 20;
constexpr int smallest_map = 512;
constexpr int largest_size_code = 4;
/// Which byte each pair of a GUID's digits stands for: .NET reverses the first three groups.
constexpr std::size_t guid_order[] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};

Status check_length(std::string_view bytes, std::size_t length) {
    if (bytes.size() == length) return {};
    return bad_input(bytes.size() < length ? "is cut short" : "is too long", ": it has ", bytes.size(),
                     " bytes, not ", length);
}

}  // namespace

std::optional<Guid> Guid::parse(std::string_view text) {
    std::string digits{text};
    std::erase(digits, '-');
    Guid guid;
    if (digits.size() != 2 * guid.bytes.size()) return std::nullopt;
    const char* pair = digits.data();
    for (const std::size_t place : guid_order) {
        if (std::from_chars(pair, pair + 2, guid.bytes[place], 16).ptr != pair + 2) return std::nullopt;
        pair += 2;
    }
    return guid;
}

std::string Guid::text() const {
    std::string digits;
    for (const std::size_t place : guid_order) digits += hex_text(bytes[place]).substr(14);
    return digits;
}

std::string sha1_of(std::string_view bytes) {
    char digits[SHA1_DIGEST_STRING_LENGTH];
    return SHA1Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digits);
}

std::string TileBytes::level_heights() {
    std::string bytes;
    while (bytes.size() < heightmap_bytes) append_number(bytes, stored_height(0), std::endian::big);
    return bytes;
}

std::string TileBytes::first_slot_weights() {
    std::string bytes(splatmap_bytes, '\0');
    for (std::size_t i = 0; i < bytes.size(); i += tile_slots) bytes[i] = '\xff';
    return bytes;
}

std::string TileBytes::no_holes() {
    return '\1' + std::string(holes_bytes - 1, '\xff');
}

Status check_heightmap(std::string_view bytes) {
    return check_length(bytes, heightmap_bytes);
}

Status check_splatmap(std::string_view bytes) {
    return check_length(bytes, splatmap_bytes);
}

Status check_holes(std::string_view bytes) {
    if (!bytes.empty() && bytes[0] != 1)
        return bad_input("has version ", load<std::uint8_t>(bytes.data()), ", but only 1 is known");
    return check_length(bytes, holes_bytes);
}

Result<int> parse_level(std::string_view bytes) {
    const int version = bytes.empty() ? 2 : load<std::uint8_t>(bytes.data());
    if (version != 1 && version != 2)
        return bad_input("has version ", version, ", but only 1 and 2 are known");
    ESKER_TRY(check_length(bytes, version == 1 ? 10 : 11));
    const int code = load<std::uint8_t>(&bytes[9]);
    if (code > largest_size_code)
        return bad_input("has the size code ", code, ", but only 0 to ", largest_size_code, " are known");
    return smallest_map << code;
}

std::string level_bytes(double metres) {
    std::string bytes(11, '\0');
    bytes[0] = 2;
    while (bytes[9] < largest_size_code && (smallest_map << bytes[9]) < metres) ++bytes[9];
    return bytes;
}

Result<std::optional<std::string>> read_if_there(const std::filesystem::path& path) {
    std::error_code unknown;
    if (std::filesystem::symlink_status(path, unknown).type() == std::filesystem::file_type::not_found)
        return std::optional<std::string>{};
    const Result<File> file = File::open(path);
    if (!file) return at_place(path_text(path), file.error());
    if (file->size() > most_file_bytes)
        return bad_input(path_text(path), ": has more than ", most_file_bytes >> 20, " MB");
    Result<std::string> bytes = file->read_up_to(0, static_cast<std::size_t>(file->size()));
    if (!bytes) return at_place(path_text(path), bytes.error());
    return std::optional{*std::move(bytes)};
}

}  // namespace esker::unturned
