#include "store/sqlite/writer_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <mutex>
#include <set>

#include "base/errors.hpp"

namespace esker {

struct WriterLock::Shared {
    std::filesystem::path path;
    int descriptor = -1;
    std::mutex mutex;
    std::set<const WriterLock*> holders;  ///< The last to leave removes the file.
};

namespace {

Error lock_failure(std::string_view action, int code) {
    return io_error("cannot ", action, ": ", std::generic_category().message(code));
}

Result<int> lock_file(const std::filesystem::path& path) {
    while (true) {
        const int descriptor =
            ::open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
        if (descriptor < 0) return lock_failure("write in its folder", errno);
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
            const int code = errno;
            ::close(descriptor);
            if (code != EWOULDBLOCK) return lock_failure("lock it", code);
            return io_error("another writer has it open; close that one, or open it read-only");
        }
        // The writer before may have removed the file between the opening and the locking.
        struct stat held {};
        struct stat named {};
        if (fstat(descriptor, &held) != 0 || (stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino))
            return descriptor;
        ::close(descriptor);
    }
}

Error shut_out() {
    return io_error("another save has replaced it; save to another file");
}

}  // namespace

WriterLock::WriterLock(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {
    shared_->holders.insert(this);
}

Result<std::unique_ptr<WriterLock>> WriterLock::take(const std::filesystem::path& save, bool to_replace) {
    // The system does not say which process holds a lock, so this one remembers its own.
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::weak_ptr<Shared>> taken;

    std::shared_ptr<Shared> shared;
    if (to_replace) {
        const std::lock_guard lock{mutex};
        if (const auto found = taken.find(save); found != taken.end()) shared = found->second.lock();
    }
    if (shared) {
        const std::lock_guard lock{shared->mutex};
        if (!shared->holders.empty()) return std::make_unique<WriterLock>(shared);
    }
    shared = std::make_shared<Shared>();
    shared->path = save;
    shared->path += "-lock";
    const Result<int> descriptor = lock_file(shared->path);
    ESKER_TRY(descriptor);
    shared->descriptor = *descriptor;
    auto writer = std::make_unique<WriterLock>(shared);
    const std::lock_guard lock{mutex};
    std::erase_if(taken, [](const auto& entry) { return entry.second.expired(); });
    taken[save] = shared;
    return writer;
}

WriterLock::~WriterLock() {
    const std::lock_guard lock{shared_->mutex};
    if (shared_->holders.erase(this) == 0 || !shared_->holders.empty()) return;
    unlink(shared_->path.c_str());
    ::close(shared_->descriptor);
}

Status WriterLock::write(const std::function<Status()>& work) {
    const std::lock_guard lock{shared_->mutex};
    return shared_->holders.contains(this) ? work() : shut_out();
}

Status WriterLock::replace(const std::function<Status()>& work) {
    return write([&]() -> Status {
        ESKER_TRY(work());
        shared_->holders = {this};
        return {};
    });
}

Status sync_folder(const std::filesystem::path& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor < 0) return lock_failure("open its folder", errno);
    const int code = fsync(descriptor) == 0 ? 0 : errno;
    ::close(descriptor);
    // Some file systems cannot sync a folder.
    if (code != 0 && code != EINVAL && code != ENOTSUP) return lock_failure("write its folder", code);
    return {};
}

}  // namespace esker
