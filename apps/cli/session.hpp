#pragma once

#include "arguments.hpp"
#include "base/errors.hpp"
#include "common/server_line.hpp"
#include "esker/formats.hpp"
#include "esker/store.hpp"
#include "esker/unturned.hpp"
#include "formats/world_source.hpp"
#include "terminal.hpp"

namespace esker::cli {

enum class Access { read, write };

/// "1 page" or "2 pages".
std::string counted(std::uint64_t count, std::string_view noun);

/// Without its folder, and without .esker or .toml: `island` and `saves/island.esker` are the same world, and
/// `island.v2` is another.
std::string world_name(const std::string& world);
DatabaseWorld world_in(const std::string& url, const std::string& world);

/// What every command works with.
class Session {
public:
    explicit Session(Arguments given);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// The world that the arguments name: a recipe, a save, a height file, an Unturned map or a server.
    /// A server's is one revision of it, with the edits that the command reads.
    Result<World> open_world(Access access = Access::read);
    /// Follows all of a server's world, for as long as the line is kept.
    Result<std::shared_ptr<ServerLine>> join_server(const std::string& address);
    /// Refuses to put a save in the place of a file, which may hold edits, without `--force`.
    Status check_new_save(const std::string& path) const;
    /// Whole or not at all. Its folder is made if need be.
    Status write_save(const std::string& path, const World& world, bool replace);
    /// Writes results to standard output.
    void print(std::string_view text);

    const Arguments arguments;
    Terminal terminal;
    Host host;
    std::vector<std::string> files_read;           ///< The height files.
    std::optional<SourceInfo> source;              ///< Set once a height file has been opened as the world.
    std::shared_ptr<Save> save;                    ///< Likewise for a save.
    std::optional<UnturnedInfo> map;               ///< And for an Unturned map.
    std::optional<std::uint64_t> server_revision;  ///< And for a server.

private:
    Result<World> open_map();
    Result<World> open_server();
    Result<World> open_save(Access access);
    Result<ImportedFile> import(const std::string& path, const ImportSettings& settings);
};

}  // namespace esker::cli
