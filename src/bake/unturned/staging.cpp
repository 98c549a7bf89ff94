#include "bake/unturned/staging.hpp"

#include "formats/unturned/map.hpp"

namespace esker::unturned {

Staging::~Staging() {
    std::error_code gone;
    for (const Waiting& file : waiting_) std::filesystem::remove(file.hidden, gone);
    while (!folders_.empty()) folders_.pop_back();  // The innermost first.
}

Status Staging::put(const std::string& name, std::string_view bytes) {
    const std::filesystem::path place = folder_ / name;
    std::error_code unknown;
    if (bytes.empty() && !std::filesystem::exists(place, unknown)) return {};
    if (!spared_.empty() && reaches_into(place, spared_))
        return bad_input(path_text(place), " leads into the source map, which is never written to");
    if (std::filesystem::is_directory(place, unknown))
        return io_error(path_text(place), ": is a folder, not a file");
    waiting_.push_back({name});
    if (bytes.empty()) return {};
    if (!std::filesystem::is_directory(place.parent_path(), unknown))
        ESKER_TRY(folders_.emplace_back().make(place.parent_path()));
    Result<File> file = File::create_unique(place.parent_path() / ".esker-part-");
    if (!file) return at_place(path_text(place), file.error());
    waiting_.back().hidden = file->path();
    Status written = file->write_at(0, bytes_of(bytes));
    if (written) written = file->close();
    if (!written) return at_place(path_text(place), written.error());
    return {};
}

Result<std::vector<std::string>> Staging::commit() {
    std::vector<std::string> names;
    for (const auto& [name, hidden] : waiting_) {
        std::error_code failure;
        if (hidden.empty()) {
            std::filesystem::remove(folder_ / name, failure);
        } else {
            std::filesystem::rename(hidden, folder_ / name, failure);
            names.push_back(name);
        }
        if (failure) return io_error(path_text(folder_ / name), ": cannot write: ", failure.message());
    }
    waiting_.clear();
    return names;
}

}  // namespace esker::unturned
