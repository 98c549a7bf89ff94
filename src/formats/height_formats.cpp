#include "formats/height_formats.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/errors.hpp"
#include "esker/formats.hpp"

namespace esker {
namespace {

using namespace std::string_view_literals;

struct InputFormat {
    Result<Raster> (*open)(const Input& input);
    std::array<std::string_view, 8> extensions;
    std::array<std::string_view, 8> signatures;
};

/// Starts that do tell formats apart among files that must have a header.
constexpr std::pair<std::string_view, Result<Raster> (*)(const Input&)> short_signatures[] = {
    {"\xFF\xD8\xFF", open_jpeg},
    {"BM", open_picture},
    {"P5", open_netpbm},
    {"P6", open_netpbm},
};

#define ESKER_LIST_READER(name, ...) {open_##name, __VA_ARGS__},
constexpr InputFormat input_formats[] = {ESKER_READERS(ESKER_LIST_READER)};

#define ESKER_LIST_WRITER(name, ...) {__VA_ARGS__, write_##name},
constexpr OutputFormat output_formats[] = {ESKER_WRITERS(ESKER_LIST_WRITER)};

const InputFormat* format_by_extension(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    for (const InputFormat& format : input_formats) {
        for (const std::string_view known : format.extensions) {
            if (!known.empty() && known == extension) return &format;
        }
    }
    return nullptr;
}

const InputFormat* format_by_content(std::string_view start) {
    for (const InputFormat& format : input_formats) {
        for (const std::string_view signature : format.signatures) {
            if (!signature.empty() && start.starts_with(signature)) return &format;
        }
    }
    return nullptr;
}

/// Names what people often hand over by mistake: a download that is still packed, or that failed.
Status check_for_mistaken_file(std::string_view start) {
    if (start.starts_with("PK\x03\x04") || start.starts_with("\x1F\x8B\x08\0"sv) ||
        start.starts_with("\x1F\x8B\x08\x08")) {
        return bad_input("is a zip or gzip archive; unpack it first");
    }
    if (start.starts_with("version https://git-lfs")) {
        return bad_input("is a Git LFS pointer; fetch the file itself with git lfs pull");
    }
    const std::string text = lower_case(start);
    if (text.starts_with("<!doctype html") || text.starts_with("<html")) {
        return bad_input("is a web page, not a height file");
    }
    return {};
}

}  // namespace

void Input::log(LogLevel level, std::string_view message) const {
    esker::log(host, level, name_of_files(file.path(), others), ": ", message);
}

std::string name_of_files(const std::filesystem::path& first, std::span<const std::filesystem::path> others) {
    return others.empty() ? path_text(first) : concat(path_text(first), " and ", others.size(), " more");
}

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(path_text(path.extension()));
}

bool is_height_file(const std::filesystem::path& path) {
    return format_by_extension(path) != nullptr;
}

bool is_mesh_file(const std::filesystem::path& path) {
    const InputFormat* format = format_by_extension(path);
    return format != nullptr && format->open == open_mesh;
}

Result<std::string> first_bytes(const File& file) {
    Result<std::string> start = file.read_up_to(0, 32);
    ESKER_TRY(start);
    if (start->empty()) return bad_input("the file is empty");
    ESKER_TRY(check_for_mistaken_file(*start));
    return start;
}

bool starts_as_height_file(const std::filesystem::path& path) {
    const Result<File> file = File::open(path);
    const Result<std::string> start = file ? first_bytes(*file) : file.error();
    return start && format_by_content(*start) != nullptr;
}

Result<Raster> open_raster(const Input& input) {
    if (is_mesh_file(input.file.path()) || !input.others.empty()) return open_mesh(input);
    const Result<std::string> start = first_bytes(input.file);
    ESKER_TRY(start);
    if (const InputFormat* format = format_by_content(*start)) return format->open(input);

    const InputFormat* named = format_by_extension(input.file.path());
    if (named == nullptr || (named->open != open_raw && named->open != open_hgt)) {
        for (const auto& [signature, open] : short_signatures) {
            if (start->starts_with(signature)) return open(input);
        }
    }
    if (named != nullptr) return named->open(input);
    if (lower_case(*start).find("ncols") != std::string::npos) return open_ascii_grid(input);

    std::vector<std::string_view> known;
    for (const InputFormat& format : input_formats) {
        std::copy_if(format.extensions.begin(), format.extensions.end(), std::back_inserter(known),
                     [](std::string_view extension) { return !extension.empty(); });
    }
    return bad_input("is not a height file that Esker reads; those end in ", alternatives(known));
}

Result<OutputFormat> output_format(const std::filesystem::path& path) {
    std::vector<std::string_view> known;
    for (const OutputFormat& format : output_formats) {
        if (format.extension == extension_of(path)) return format;
        known.push_back(format.extension);
    }
    return bad_input(path_text(path), ": is not a height file that Esker writes; those end in ",
                     alternatives(known));
}

}  // namespace esker
