#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "esker/result.hpp"

namespace esker {

/// The right to write a save, which ends with this object or with the process. It is held on a file beside
/// the save: closing any descriptor of the save itself would drop SQLite's locks on it.
class WriterLock {
public:
    /// `to_replace` lets it be shared with a writer in this process, until `replace` shuts that one out. So
    /// no other process gets in between the reading of a save and its replacement.
    static Result<std::unique_ptr<WriterLock>> take(const std::filesystem::path& save, bool to_replace);

    struct Shared;
    explicit WriterLock(std::shared_ptr<Shared> shared);
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

    /// Runs `work` while no sharer does, unless this one was shut out.
    Status write(const std::function<Status()>& work);
    /// Likewise, and shuts the sharers out if it succeeds.
    Status replace(const std::function<Status()>& work);

private:
    std::shared_ptr<Shared> shared_;
};

/// Makes a change to the names in a folder durable.
Status sync_folder(const std::filesystem::path& folder);

}  // namespace esker
