// Which files belong to a set.
#include <algorithm>

#include "base/errors.hpp"
#include "esker/formats.hpp"
#include "formats/tiles/tile_set.hpp"

namespace esker {
namespace {

namespace fs = std::filesystem;

/// A `*` stands for any run of characters.
bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    for (std::size_t next = 0; (next = pattern.find('*')) != std::string_view::npos;) {
        const std::size_t found = name.find(pattern.substr(0, next));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + next);
        pattern.remove_prefix(next + 1);
    }
    return name.ends_with(pattern);
}

/// Goes `depth` deep into folders that are named by a number, as in 13/4095/2724.png.
Status add_files(const fs::path& folder, const std::string& lead, std::string_view pattern, int depth,
                 std::vector<SourceTile>& tiles) {
    std::error_code code;
    for (fs::directory_iterator entry{folder.empty() ? "." : folder, code}, end; !code && entry != end;
         entry.increment(code)) {
        const fs::path path = folder / entry->path().filename();
        const std::string name = path_text(path.filename());
        if (name.starts_with('.')) continue;
        if (std::error_code unknown; entry->is_directory(unknown)) {
            if (depth > 0 && name.find_first_not_of("0123456789") == std::string::npos)
                ESKER_TRY(add_files(path, concat(lead, name, "/"), pattern, depth - 1, tiles));
        } else if (is_height_file(path) && !is_mesh_file(path) && matches(pattern, name)) {
            tiles.push_back({path, lead + name});
        }
    }
    if (code) return io_error("cannot list ", lead.empty() ? "the folder" : lead, ": ", code.message());
    return {};
}

}  // namespace

bool is_tile_set(const fs::path& path) {
    std::error_code unknown;
    const fs::file_status status = fs::status(path, unknown);
    return fs::exists(status) ? fs::is_directory(status)
                              : path_text(path.filename()).find('*') != std::string::npos;
}

Result<std::vector<SourceTile>> list_tiles(const fs::path& set) {
    std::error_code unknown;
    const bool whole = fs::is_directory(set, unknown);
    std::vector<SourceTile> tiles;
    ESKER_TRY(
        add_files(whole ? set : set.parent_path(), "", whole ? "*" : path_text(set.filename()), 2, tiles));
    if (tiles.empty())
        return bad_input(whole ? "is a folder with no height files in it" : "matches no height file");
    std::sort(tiles.begin(), tiles.end(),
              [](const SourceTile& a, const SourceTile& b) { return a.name < b.name; });
    return tiles;
}

}  // namespace esker
