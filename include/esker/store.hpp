// Saved worlds: the recipe, its grids and the edits, in one `.esker` file or in PostgreSQL. The component
// esker::store.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "esker/migrate.hpp"
#include "esker/world.hpp"

namespace esker {

class Keeper;
class Save;

/// One of the worlds in a PostgreSQL database.
struct DatabaseWorld {
    std::string url;   ///< Such as `postgresql://user@host/game`, or any other connection string of libpq's.
    std::string name;  ///< Up to 255 bytes of UTF-8.
    /// How long to wait for another writer. A silent database is given up after three times as long, and a
    /// writer that stalls is thrown out after four times.
    std::chrono::milliseconds patience{5000};
};

struct CreateSaveOptions {
    bool replace = false;  ///< Whether a save that is there may be replaced.
    bool backup =
        false;  ///< The world goes on reading its pages from where it did, and never from this file.
    /// The save that the world came from. What it remembers of clients' requests is taken along.
    const Save* origin = nullptr;
};

struct OpenSaveOptions {
    /// Works beside a writer, and shows the world as it was saved when it was opened. A page that the writer
    /// changes before it is read gives an error, unless it is in a database.
    bool read_only = false;
};

/// A world and its file. Only one at a time may write a file. Every member may be called from any thread.
class Save {
public:
    /// Writes a world as it stands, and from then on reads its pages from there. The file appears whole or
    /// not at all. A save of this process whose file is replaced keeps its world, but saves no more.
    static Result<Save> create(const std::filesystem::path& path, const World& world,
                               const CreateSaveOptions& options = {});
    /// Pages are read when they are visited. The host's `load_grid` is not used.
    static Result<Save> open(const std::filesystem::path& path, const Host& host = {},
                             const OpenSaveOptions& options = {});

    /// The same in a database, whose tables are made or brought up to date first. Any number of writers may
    /// have a world open there; `save` fails, and changes nothing, once another has written.
    static Result<Save> create(const DatabaseWorld& place, const World& world,
                               const CreateSaveOptions& options = {});
    static Result<Save> open(const DatabaseWorld& place, const Host& host = {},
                             const OpenSaveOptions& options = {});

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

    /// For the one authority over `world()`, which then does the saving. It keeps the save open while it
    /// lives.
    std::shared_ptr<Keeper> keeper();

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
Result<SaveReport> check_save(const DatabaseWorld& place, const Progress& progress = {});

/// The names of a database's worlds, in order. It changes nothing.
Result<std::vector<std::string>> database_worlds(const std::string& url);

/// Moves a world in a database onto a changed recipe, as `migrate` does. Servers cannot commit meanwhile, so
/// no edit is lost, and afterwards they start over with the new world.
Status migrate_save(const DatabaseWorld& place, const Recipe& recipe, const Host& host = {},
                    const MigrateOptions& options = {}, const Progress& progress = {});

}  // namespace esker
