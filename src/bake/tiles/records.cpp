#include "bake/tiles/records.hpp"

#include <bit>
#include <random>
#include <sstream>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "formats/file.hpp"
#include "formats/output_file.hpp"

namespace esker {
namespace {

constexpr std::string_view workshop_prefix = "work-";

/// The file's size and, for `Check::contents`, a hash.
Result<std::pair<std::uint64_t, std::uint64_t>> measure_file(const std::filesystem::path& path,
                                                             TileRecords::Check check) {
    constexpr std::size_t block = 1 << 20;
    const Result<File> file = File::open(path);
    ESKER_TRY(file);
    Hasher hasher;
    for (std::uint64_t at = 0; check == TileRecords::Check::contents && at < file->size(); at += block) {
        const Result<std::string> bytes = file->read_up_to(at, block);
        ESKER_TRY(bytes);
        hasher.add_text(*bytes);
    }
    return std::pair{file->size(), hasher.value()};
}

Status move_into_place(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code failure;
    if (to.has_parent_path()) std::filesystem::create_directories(to.parent_path(), failure);
    if (!failure) std::filesystem::rename(from, to, failure);
    if (failure) return io_error(path_text(to), ": cannot write: ", failure.message());
    return {};
}

std::string unique_workshop_name() {
    std::random_device random;
    return concat(workshop_prefix, hex_text(std::uint64_t{random()} << 32 | random()));
}

}  // namespace

TileRecords::TileRecords(const std::filesystem::path& folder, std::uint64_t fingerprint)
    : folder_(folder),
      records_(folder / folder_name),
      workshop_(records_ / unique_workshop_name()),
      fingerprint_(fingerprint) {}

TileRecords::~TileRecords() {
    std::error_code ignored;
    std::filesystem::remove_all(workshop_, ignored);
}

Result<std::filesystem::path> TileRecords::workshop() const {
    std::error_code failure;
    std::filesystem::create_directories(workshop_, failure);
    if (failure) return io_error("cannot make the folder ", path_text(workshop_), ": ", failure.message());
    return workshop_;
}

void TileRecords::clear_workshops() const {
    std::error_code failure;
    for (std::filesystem::directory_iterator entry{records_, failure}, end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code ignored;
        if (path_text(entry->path().filename()).starts_with(workshop_prefix))
            std::filesystem::remove_all(entry->path(), ignored);
    }
}

std::optional<Range> TileRecords::heights(const std::string& name) const {
    std::istringstream text{read(name + ".range").value_or("")};
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    if (!(text >> low >> high)) return {};
    return Range{std::bit_cast<double>(low), std::bit_cast<double>(high)};
}

Status TileRecords::keep_heights(const std::string& name, const Range& heights) const {
    return write(name + ".range", concat(std::bit_cast<std::uint64_t>(heights.low), ' ',
                                         std::bit_cast<std::uint64_t>(heights.high), '\n'));
}

// A line "size hash name" for each file, an empty line, and the notes.
std::optional<TileOutput> TileRecords::output(const std::string& name, Check check) const {
    const std::optional<std::string> body = read(name + ".files");
    if (!body) return {};
    std::istringstream text{*body};
    TileOutput output;
    while (text.peek() != '\n') {
        std::uint64_t size = 0;
        std::uint64_t hash = 0;
        std::string& file = output.files.emplace_back();
        if (!std::getline((text >> size >> hash).ignore(), file)) return {};
        const auto found = measure_file(folder_ / file, check);
        if (!found || found->first != size || (check == Check::contents && found->second != hash)) return {};
    }
    output.notes = body->substr(static_cast<std::size_t>(text.tellg()) + 1);
    return output;
}

void TileRecords::forget(const std::string& name) const {
    std::error_code absent;
    std::filesystem::remove(records_ / (name + ".files"), absent);
}

Status TileRecords::publish(const std::string& name, const TileOutput& output) const {
    std::string body;
    for (const std::string& file : output.files) {
        const auto found = measure_file(workshop_ / file, Check::contents);
        if (!found) return at_place(path_text(folder_ / file), found.error());
        body += concat(found->first, ' ', found->second, ' ', file, '\n');
    }
    for (const std::string& file : output.files) ESKER_TRY(move_into_place(workshop_ / file, folder_ / file));
    return write(name + ".files", concat(body, '\n', output.notes));
}

std::string TileRecords::seal(const std::string& name, std::string_view body) const {
    Hasher hasher;
    hasher.add_text(concat(fingerprint_, name));
    hasher.add_text(body);
    return hex_text(hasher.value()) + '\n';
}

std::optional<std::string> TileRecords::read(const std::string& name) const {
    constexpr std::size_t seal_bytes = 17;
    constexpr std::size_t most_bytes = 1 << 28;
    const Result<File> file = File::open(records_ / name);
    if (!file) return {};
    const Result<std::string> text = file->read_up_to(0, most_bytes);
    if (!text || text->size() < seal_bytes) return {};
    std::string body = text->substr(seal_bytes);
    if (!text->starts_with(seal(name, body))) return {};
    return body;
}

Status TileRecords::write(const std::string& name, const std::string& body) const {
    ESKER_TRY(workshop());
    ESKER_TRY(write_whole_file(workshop_ / name, seal(name, body) + body));
    return move_into_place(workshop_ / name, records_ / name);
}

}  // namespace esker
