#include "net/site.hpp"

#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"

namespace esker::net {
namespace {

constexpr std::uintmax_t most_site_bytes = 256 << 20;
constexpr std::size_t most_site_files = 10'000;

std::string media_type_of(std::string_view path) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".toml", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".webp", "image/webp"},
        {".ico", "image/vnd.microsoft.icon"},
        {".woff2", "font/woff2"},
        {".gltf", "model/gltf+json"},
        {".glb", "model/gltf-binary"}};
    const std::string name = lower_case(path);
    for (const auto& [ending, type] : types) {
        if (name.ends_with(ending)) return std::string{type};
    }
    return "application/octet-stream";
}

std::optional<std::string> without_escapes(std::string_view path) {
    std::string plain;
    for (std::size_t i = 0; i < path.size(); ++i) {
        auto letter = static_cast<unsigned char>(path[i]);
        if (letter == '%') {
            if (i + 3 > path.size()) return std::nullopt;
            const char* end = path.data() + i + 3;
            if (std::from_chars(end - 2, end, letter, 16).ptr != end) return std::nullopt;
            i += 2;
        }
        plain += static_cast<char>(letter);
    }
    return plain;
}

}  // namespace

Result<Site> Site::read(const std::filesystem::path& folder, std::string_view world, bool open) {
    namespace fs = std::filesystem;
    if (std::error_code unknown; !fs::is_directory(folder, unknown))
        return bad_input("cannot host ", folder.string(), ": it is no folder");
    if (std::error_code unknown; !fs::is_regular_file(fs::symlink_status(folder / "index.html", unknown)))
        return bad_input("cannot host ", folder.string(), ": it has no file index.html");

    Site site;
    std::uintmax_t bytes = 0;
    try {
        for (fs::recursive_directory_iterator entry{folder}, end; entry != end; ++entry) {
            if (entry->path().filename().string().starts_with('.') || entry->is_symlink()) {
                entry.disable_recursion_pending();
                continue;
            }
            if (!entry->is_regular_file()) continue;
            const std::uintmax_t size = entry->file_size();
            if ((bytes += size) > most_site_bytes || site.files_.size() == most_site_files) {
                return bad_input("cannot host ", folder.string(), ": it has over ", most_site_bytes >> 20,
                                 " MB or ", most_site_files, " files");
            }
            std::string& body = site.files_["/" + entry->path().lexically_relative(folder).generic_string()];
            body.resize(size);
            if (!std::ifstream{entry->path(), std::ios::binary}.read(body.data(), std::ssize(body)))
                return io_error("cannot read ", entry->path().string());
        }
    } catch (const fs::filesystem_error& error) {
        return io_error("cannot host ", folder.string(), ": ", error.code().message());
    }
    site.files_["/server.json"] = nlohmann::ordered_json{{"world", world}, {"open", open}}.dump(
        -1, ' ', false, nlohmann::json::error_handler_t::replace);
    return site;
}

HttpReply Site::answer(std::string_view path) const {
    std::optional<std::string> name = without_escapes(path);
    if (!name) return {400, "bad request\n"};
    if (name->ends_with('/')) *name += "index.html";
    const auto file = files_.find(*name);
    if (file == files_.end()) return {404, "there is no such file\n"};
    return {.type = media_type_of(*name), .file = &file->second};
}

}  // namespace esker::net
