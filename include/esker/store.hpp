// Saved worlds: one `.esker` file with the recipe, its grids and the edits. The component esker::store.
#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "esker/world.hpp"

namespace esker {

struct CreateOptions {
    bool replace = false;  ///< Whether a file that is there may be replaced.
    bool backup =
        false;  ///< The world goes on reading its pages from where it did, and never from this file.
};

struct OpenOptions {
    /// Works beside a writer, and shows the world as it was saved when it was opened. A page that the writer
    /// changes before it is read gives an error.
    bool read_only = false;
};

/// A world and its file. Only one at a time may write a file. Every member may be called from any thread.
class Save {
public:
    /// Writes a world as it stands, and from then on reads its pages from there. The file appears whole or
    /// not at all. A save of this process whose file is replaced keeps its world, but saves no more.
    static Result<Save> create(const std::filesystem::path& path, const World& world,
                               const CreateOptions& options = {});
    /// Pages are read when they are visited. The host's `load_grid` is not used.
    static Result<Save> open(const std::filesystem::path& path, const Host& host = {},
                             const OpenOptions& options = {});

    Save(Save&& other) noexcept;
    Save& operator=(Save&& other) noexcept;
    /// Waits for a save in progress, and lets go of the file. It does not save.
    ~Save();

    /// Copies stay usable after the save ends.
    World& world();
    const World& world() const;

    /// Writes the pages that changed, all or none, and returns once they are durable. Edits and queries go on
    /// meanwhile. After a failure the edits stay in memory, and a later call may succeed.
    Status save();
    /// The same in one of the host's jobs, or at once if it has none. The future may be dropped.
    std::future<Status> save_in_background();
    bool has_unsaved_edits() const;

private:
    struct State;
    explicit Save(std::shared_ptr<State> state);
    std::shared_ptr<State> state_;
};

struct SaveReport {
    int format = 0;  ///< Its version.
    std::uint64_t revision = 0;
    std::uint64_t edits_hash = 0;
    std::uint64_t grids = 0;
    std::uint64_t pages = 0;            ///< Of level 0.
    std::uint64_t coarse_pages = 0;     ///< Of the levels above.
    std::uint64_t page_bytes = 0;       ///< Of both, as stored.
    std::uint64_t object_changes = 0;   ///< Objects that were added or removed.
    std::vector<std::string> problems;  ///< Empty if the save is sound.
};

/// Verifies every row, grid and hash, also beside a writer. An error means that the file could not be read as
/// a save at all.
Result<SaveReport> check_save(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace esker
