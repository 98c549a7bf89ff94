#include "lua/folders.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker::scripting {

namespace fs = std::filesystem;

Result<fs::path> file_within(const fs::path& folder, std::string name) {
    if (folder.empty()) return bad_input("this script has no folder for ", in_quotes(name));
    const Error outside = bad_input(in_quotes(name), " is outside the script's folder");
    std::replace(name.begin(), name.end(), '\\', '/');
    const fs::path written{std::u8string{name.begin(), name.end()}};
    if (name.empty() || name.find('\0') != std::string::npos)
        return bad_input(in_quotes(name), " is not the name of a file");
    if (written.has_root_path() || (name.size() > 1 && name[1] == ':')) return outside;
    if (std::find(written.begin(), written.end(), "..") != written.end()) return outside;

    std::error_code failure;
    const fs::path root = fs::canonical(folder, failure);
    fs::path real = failure ? root : fs::weakly_canonical(root / written, failure);
    if (failure) return io_error(in_quotes(name), ": ", failure.message());
    // A link that is still unresolved leads to nothing yet, and a write would follow it.
    if (fs::is_symlink(real, failure)) return outside;
    if (std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first != root.end()) return outside;
    return real;
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

Result<std::string> read_source(const fs::path& path) {
    constexpr std::size_t longest = std::size_t{64} << 20;
    const Result<File> file = File::open(path);
    if (!file) return at_place(path_text(path), file.error());
    if (file->size() > longest) return bad_input(path_text(path), ": a script may have at most 64 MB");
    Result<std::string> text = file->read_up_to(0, static_cast<std::size_t>(file->size()));
    if (!text) return at_place(path_text(path), text.error());
    if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    if (text->starts_with('#')) text->insert(0, "--");
    return text;
}

}  // namespace esker::scripting
