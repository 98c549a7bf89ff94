// A server as WORLD. Nothing else in the commands and the editor needs esker::net to reach one.
#pragma once

#include "esker/sync.hpp"

namespace esker {

struct ServerAccess {
    std::string address;
    std::string token;
    Host host;
};

/// What `ESKER_TOKEN` holds, without the blanks that pasting leaves around it.
std::string token_from_environment();

/// As `Remote`, but there also in a program that was built without it, where `open` says so.
class ServerLine {
public:
    /// Returns once the world is there, with the edits in the areas.
    static Result<std::shared_ptr<ServerLine>> open(const ServerAccess& server, std::span<const Rect> areas,
                                                    const Progress& progress = {});
    /// Brings the coarse pages of every level, as far out as that level is drawn.
    static constexpr double horizon = 1e12;

    virtual ~ServerLine() = default;
    virtual Client& client() = 0;
    virtual World world() const = 0;
    virtual std::vector<ClientEvent> update() = 0;
    virtual Status wait(const Progress& progress) = 0;
    virtual bool connected() const = 0;
};

/// A server's world at one revision. It no longer follows the server, and edits to it stay here.
struct FetchedWorld {
    World world;
    std::uint64_t revision = 0;  ///< The server's.
};

/// With all edits, or with those that a read or a bake of `area` can show.
Result<FetchedWorld> fetch_world(const ServerAccess& server, const std::optional<Rect>& area,
                                 const Progress& progress = {});

}  // namespace esker
