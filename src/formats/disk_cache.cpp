// A folder of named entries. A file's time of last change is the time of its last use.
#include <algorithm>
#include <chrono>
#include <mutex>
#include <tuple>

#include "base/errors.hpp"
#include "esker/formats.hpp"
#include "formats/file.hpp"

namespace esker {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_extension = ".esker-cache";
/// Followed by a unique ending. `OutputFile`'s names would not tell the cache's leftovers from a bake's work.
constexpr std::string_view unfinished_extension = ".esker-cache-part-";
constexpr std::chrono::hours abandoned_after{1};

bool is_entry_name(std::string_view name) {
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
               c == '_';
    };
    return !name.empty() && std::all_of(name.begin(), name.end(), allowed);
}

/// A small file still takes a block of the disk.
std::uint64_t room_on_disk(std::uint64_t bytes) {
    return std::max<std::uint64_t>(bytes, 4096);
}

void mark_as_used(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

class CacheFolder {
public:
    CacheFolder(fs::path folder, std::uint64_t most_bytes)
        : folder_(std::move(folder)), most_bytes_(most_bytes) {
        make_room(0);
    }

    std::vector<std::uint8_t> load(const std::string& name) const {
        if (!is_entry_name(name)) return {};
        const Result<File> file = File::open(folder_ / concat(name, entry_extension));
        if (!file || file->size() > most_bytes_) return {};
        std::vector<std::uint8_t> bytes(static_cast<std::size_t>(file->size()));
        if (!file->read_at(0, std::as_writable_bytes(std::span{bytes}))) return {};
        mark_as_used(file->path());
        return bytes;
    }

    void store(const std::string& name, std::span<const std::uint8_t> bytes) {
        const std::uint64_t needed = room_on_disk(bytes.size());
        if (!is_entry_name(name) || needed > most_bytes_) return;
        // Held while writing, so that a count of the folder misses nothing that is on its way.
        const std::lock_guard lock{mutex_};
        if (needed > room_) make_room(needed);
        if (write(name, bytes)) room_ -= needed;
    }

private:
    struct OwnFile {
        fs::file_time_type used;
        fs::path path;
        std::uint64_t bytes = 0;
    };

    bool write(const std::string& name, std::span<const std::uint8_t> bytes) const {
        std::error_code failure;
        fs::create_directories(folder_, failure);  // It may have been deleted.
        Result<File> file = File::create_unique(folder_ / concat(name, unfinished_extension));
        if (!file) return false;
        if (file->write_at(0, std::as_bytes(bytes)) && file->close()) {
            mark_as_used(file->path());  // The system's own stamp is coarser, and could predate a load's.
            fs::rename(file->path(), folder_ / concat(name, entry_extension), failure);
            if (!failure) return true;
        }
        fs::remove(file->path(), failure);
        return false;
    }

    /// Lists the cache's files, and removes those that a writer abandoned.
    std::vector<OwnFile> sweep() const {
        std::vector<OwnFile> files;
        const fs::file_time_type long_ago = fs::file_time_type::clock::now() - abandoned_after;
        std::error_code listing;
        for (fs::directory_iterator entry{folder_, listing}; !listing && entry != fs::directory_iterator{};
             entry.increment(listing)) {
            const std::string extension = path_text(entry->path().extension());
            const bool unfinished = extension.starts_with(unfinished_extension);
            if (!unfinished && extension != entry_extension) continue;
            std::error_code gone;
            if (entry->is_symlink(gone)) continue;
            const std::uint64_t bytes = entry->file_size(gone);  // Fails for all but regular files.
            if (gone) continue;
            const fs::file_time_type used = entry->last_write_time(gone);
            if (gone || (unfinished && used < long_ago && fs::remove(entry->path(), gone))) continue;
            files.push_back({used, entry->path(), room_on_disk(bytes)});
        }
        return files;
    }

    /// Frees an eighth of the budget, or `needed` if that is more. The folder is counted again once that much
    /// is stored, even if there was more room, since other processes may be filling it too.
    void make_room(std::uint64_t needed) {
        room_ = std::max(most_bytes_ / 8, needed);
        std::vector<OwnFile> files = sweep();
        std::uint64_t total = 0;
        for (const OwnFile& file : files) total += file.bytes;
        std::sort(files.begin(), files.end(), [](const OwnFile& a, const OwnFile& b) {
            return std::tie(a.used, a.path) < std::tie(b.used, b.path);
        });
        for (const OwnFile& file : files) {
            if (total <= most_bytes_ - room_) break;
            std::error_code failure;
            fs::remove(file.path, failure);
            if (!failure) total -= file.bytes;
        }
    }

    const fs::path folder_;
    const std::uint64_t most_bytes_;
    std::mutex mutex_;
    std::uint64_t room_ = 0;  ///< Bytes that may be stored before the next count.
};

}  // namespace

Result<Cache> disk_cache(const std::filesystem::path& folder, std::uint64_t most_bytes) {
    if (folder.empty()) return bad_input("the cache's folder has no name");
    if (most_bytes < room_on_disk(0)) {
        return bad_input("the cache's most_bytes must be at least ", room_on_disk(0), ", not ", most_bytes);
    }
    std::error_code failure;
    fs::path place = fs::absolute(folder, failure);  // The program may change its working folder later.
    if (!failure) fs::create_directories(place, failure);
    if (failure) return io_error(path_text(folder), ": cannot make the cache's folder: ", failure.message());
    const auto files = std::make_shared<CacheFolder>(std::move(place), most_bytes);
    return Cache{.load = [files](const std::string& name) { return files->load(name); },
                 .store = [files](const std::string& name,
                                  std::span<const std::uint8_t> bytes) { files->store(name, bytes); }};
}

}  // namespace esker
